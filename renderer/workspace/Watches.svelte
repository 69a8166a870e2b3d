<script lang="ts">
  import { SCAN_EVERY_SECONDS } from '../../electron/contract/safekeeping/ingest.ts';
  import { dateAndTime } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import IngestDialog from './IngestDialog.svelte';

  const app = getApp();
  const action = new Action();
  // A scan that finds nothing starts no job, so there is no event to wait for.
  const watches = new Query('watches.list', () => ({}), { pollMs: 2000 });
  let adder: HTMLElement;

  function ask(name: 'watches.look' | 'watches.remove', id: number): void {
    if (name === 'watches.remove') adder.focus();
    void action.run(() => app.call(name, { id }).then(() => watches.askAgain()));
  }
</script>

<div class="sheet">
  <div class="stack">
    <p class="muted">
      Every {SCAN_EVERY_SECONDS} seconds, while this workspace is open or locked, the new files in a watched folder
      are imported and extracted.
    </p>
    <div class="row">
      <button
        class="primary"
        bind:this={adder}
        onclick={() => app.dialogs.show(IngestDialog, { onwatch: () => watches.askAgain() })}
      >
        Watch a folder…
      </button>
      <button onclick={() => app.dialogs.show(IngestDialog, {})}>Import what is new, once…</button>
    </div>
    <Notice text={watches.error ?? action.error} />
    {#each watches.value ?? [] as { id, request, lookedAt, problem } (id)}
      <div class="watch break stack tight" role="group" aria-label={request.paths.join(', ')}>
        <div class="row">
          <div class="grow">
            <strong>{request.paths.join(', ')}</strong>
            <p class="muted">
              Into {request.corpus}, with {request.models.join(' and ')}.
              {lookedAt ? `Last looked at on ${dateAndTime(lookedAt)}.` : 'Not looked at yet.'}
            </p>
          </div>
          <button onclick={() => ask('watches.look', id)}>Look now</button>
          <button onclick={() => ask('watches.remove', id)}>Stop watching</button>
        </div>
        <Notice text={problem} />
      </div>
    {:else}
      {#if watches.value}<p class="watch break muted">No folder is watched.</p>{/if}
    {/each}
  </div>
</div>

<style>
  .watch {
    padding: 10px 14px;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
</style>
