<script lang="ts">
  import type { Deletion } from '../../../electron/contract/safekeeping/deletion.ts';
  import { count, dateAndTime } from '../../common/words.ts';
  import Modal from '../../components/dialogs/Modal.svelte';
  import Notice from '../../components/Notice.svelte';
  import SearchBox from '../../components/fields/SearchBox.svelte';
  import { Action } from '../../state/action.svelte.ts';
  import { getApp } from '../../state/app.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';

  const MOST_SHOWN = 50;

  const app = getApp();
  const action = new Action();
  let search = $state('');
  let allowed = $state<string>();
  let finder: HTMLElement;
  const deletions = new Query('deletions.list', () => ({ search, offset: 0, limit: MOST_SHOWN }), {
    delayMs: 120,
  });
  const { rows, total } = $derived(deletions.latest ?? { rows: [], total: undefined });

  const titleOf = ({ kind, name, corpus }: Deletion): string =>
    kind === 'patient' ? `Patient ${name}` : `Record ${name}${corpus ? ` of ${corpus}` : ''}`;

  async function allow(deletion: Deletion): Promise<void> {
    await app.call('deletions.lift', { id: deletion.id });
    allowed = `${titleOf(deletion)} is no longer skipped.`;
    finder.querySelector('input')?.focus();
    deletions.askAgain();
  }
</script>

<Modal
  title="Deleted patients and records"
  description="Imports and watched folders skip these, until you allow them again."
>
  <div class="row" bind:this={finder}><SearchBox label="Find an id" bind:value={search} /></div>
  {#each rows as deletion (deletion.id)}
    <div class="row break" role="group" aria-label={titleOf(deletion)}>
      <div class="grow">
        <strong>{titleOf(deletion)}</strong>
        <p class="muted small">Deleted on {dateAndTime(deletion.at)}</p>
      </div>
      <button type="button" disabled={action.busy} onclick={() => action.run(() => allow(deletion))}>
        Allow again
      </button>
    </div>
  {/each}
  {#if total === 0}
    <p class="muted">{search.trim() ? 'None has that id.' : 'Nothing is being skipped.'}</p>
  {:else if total && total > rows.length}
    <p class="muted">These are the newest {rows.length} of {count(total)}.</p>
  {/if}
  <Notice kind="info" text={allowed} />
  {#snippet footer()}
    <Notice text={deletions.error ?? action.error} />
    <button class="primary">Done</button>
  {/snippet}
</Modal>
