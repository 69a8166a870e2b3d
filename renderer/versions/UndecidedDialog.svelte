<script lang="ts">
  import type { NoteVersion } from '../../electron/contract/versions.ts';
  import { count } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import VersionCard from './VersionCard.svelte';

  let { corpus }: { corpus: string } = $props();
  const app = getApp();
  const action = new Action();
  let offset = $state(0);
  let outcome = $state('');
  /** The pair just decided, which stays on screen until the next one comes. */
  let decided = $state<string>();

  const pairs = new Query('versions.undecided', () => ({ corpus, offset, limit: 1 }));
  const total = $derived(pairs.latest?.total);
  const pair = $derived(pairs.latest?.rows.at(0));
  const key = $derived(`${pair?.first.documentId} ${pair?.second.documentId}`);
  const first = new Query('documents.get', () => (pair ? { id: pair.first.documentId } : null));
  const second = new Query('documents.get', () => (pair ? { id: pair.second.documentId } : null));
  const isWaiting = $derived(action.busy || key === decided || !first.value || !second.value);

  $effect(() => {
    if (total !== undefined && offset >= total) offset = 0;
  });

  const decide = (work: () => Promise<string>): Promise<void> =>
    action.run(async () => {
      const own = key;
      await app.outbox.flush();
      outcome = await work();
      decided = own;
      await app.refresh();
    });

  const link = (newer: NoteVersion, earlier: NoteVersion): Promise<void> =>
    decide(async () => {
      const remarks = await app.call('versions.link', {
        documentId: newer.documentId,
        earlierId: earlier.documentId,
      });
      if (app.place.record?.id === earlier.documentId) app.place.record = { corpus, id: newer.documentId };
      return remarks.join(' ');
    });

  const keepBoth = (): Promise<void> =>
    decide(async () => {
      const { first, second } = pair!;
      await app.call('versions.separate', { documentId: second.documentId });
      return `"${first.recordId}" and "${second.recordId}" are kept as two records.`;
    });

  const keepAll = (): Promise<void> =>
    decide(
      async () =>
        `Both records are kept of all ${count(await app.call('versions.separateAll', { corpus }))} pairs.`,
    );
</script>

<Modal
  title="Are these versions of one record?"
  description="A record that is replaced no longer counts, and its annotations are carried over. Nothing is deleted."
  wide
>
  <div role="status"><Notice kind="info" text={outcome} /></div>
  {#if pair}
    <div class="columns">
      {#each [[pair.first, pair.second], [pair.second, pair.first]] as [own, other], side (side)}
        <VersionCard
          version={own}
          text={[first, second][side].value?.text}
          otherText={[second, first][side].value?.text}
        >
          <button type="button" disabled={isWaiting} onclick={() => link(own, other)}>
            This one replaces the other
          </button>
        </VersionCard>
      {/each}
    </div>
    {#if pair.first.patient && pair.second.patient && pair.first.patient !== pair.second.patient}
      <Notice kind="warning" text="They are filed under different patients." />
    {/if}
  {:else if total === 0}
    <p>Nothing is left to decide.</p>
  {/if}
  <Notice text={action.error ?? pairs.error ?? first.error ?? second.error} />
  {#snippet footer()}
    {#if pair && total}
      <span class="grow muted">Pair {count(offset + 1)} of {count(total)}</span>
      {#if total > 1}
        <button type="button" data-repeats onclick={() => offset++}>Skip</button>
        <button type="button" disabled={isWaiting} onclick={() => keepAll()}>Keep both of every pair</button>
      {/if}
      <button type="button" disabled={isWaiting} onclick={() => keepBoth()}>Keep both</button>
    {/if}
    <button class="primary" data-focus-first>Done</button>
  {/snippet}
</Modal>
