<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Search from '@lucide/svelte/icons/search';
  import { onMount } from 'svelte';
  import { ENOUGH_NOTES } from '../../electron/contract/learning/teaching.ts';
  import { plural } from '../common/words.ts';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import Annotator from '../editor/Annotator.svelte';
  import { isActive } from '../jobs/status.ts';
  import ImportDialog from '../records/ImportDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import type { StepProps } from './session.svelte.ts';

  let { session, teaching }: StepProps = $props();
  const app = getApp();
  const { documentId } = $derived(session);
  const { finished, draft, revisitable, skipped } = $derived(teaching);
  const isRevisit = $derived(revisitable.some(({ id }) => id === documentId));
  const activity = $derived.by(() => {
    const job = session.openJobs.find(isActive);
    if (job) return job.request.estimate ? 'Estimating…' : 'Learning…';
    return session.openJobs.some(({ status }) => status === 'failed') ? 'Training failed' : null;
  });

  onMount(() => {
    if (!documentId) void session.offerNext();
  });
</script>

<div class="row strip small pane-head fixed">
  {#if finished < ENOUGH_NOTES}
    <progress aria-label="Finished notes" max={ENOUGH_NOTES} value={finished}></progress>
    <strong>{finished} of {ENOUGH_NOTES} notes finished</strong>
  {:else}
    <strong>{plural(finished, 'note')} finished</strong>
    <button class="link" onclick={() => session.train()}>Train and estimate</button>
  {/if}
  {#if draft}<span class="clip muted">It has learned from {plural(draft.notes, 'note')}.</span>{/if}
  {#if activity}<button class="link" onclick={() => (session.step = 'train')}>{activity}</button>{/if}
  <span class="grow"></span>
  <label class="check muted" title="Trains in the background as you finish notes, for better suggestions.">
    <input
      type="checkbox"
      checked={teaching.retrains}
      onchange={({ currentTarget }) => session.set({ retrains: currentTarget.checked })}
    />Learn as I go
  </label>
  {#if revisitable.length > 0}
    <select
      aria-label="Go back to a finished note"
      bind:value={() => (isRevisit ? documentId : null), (id) => id && (session.documentId = id)}
    >
      <option value={null} disabled>Go back to…</option>
      {#each revisitable as { id, recordId } (id)}<option value={id}>{recordId}</option>{/each}
    </select>
  {/if}
</div>
{#if session.suggestionError}
  <div class="row trouble">
    <div class="grow"><Notice text="Suggestions could not be made. {session.suggestionError}" /></div>
    <button onclick={() => session.suggest()}>Try again</button>
  </div>
{/if}

{#if documentId}
  <Annotator
    {documentId}
    suggestionLayerId={teaching.suggestionLayerId}
    onfinished={() => session.offerNext()}
  >
    {#snippet actions()}
      {#if isRevisit}
        <button onclick={() => session.offerNext()}>Next note</button>
      {:else}
        <button title="Pass over this note" onclick={() => session.offerNext({ skip: documentId })}>
          Skip
        </button>
      {/if}
    {/snippet}
  </Annotator>
{:else if documentId === null}
  <Empty
    icon={CircleCheck}
    title="No note is waiting"
    text="Every note that training would read is finished{skipped > 0
      ? ' or skipped'
      : ''}. To teach it more, import more notes into this corpus."
  >
    {#if finished > 0}<button class="primary" onclick={() => session.train()}>Train and estimate</button>{/if}
    {#if skipped > 0}
      <button class="link" onclick={() => session.offerNext({ unskip: true })}>
        Bring back {plural(skipped, 'skipped note')}
      </button>
    {/if}
    <button class="link" onclick={() => app.dialogs.show(ImportDialog, { corpus: session.corpus })}>
      Import records…
    </button>
  </Empty>
{:else if !session.error}
  <Empty
    icon={Search}
    title="Choosing a note"
    text="Chartmark is looking for the one that it would learn most from."
  />
{/if}

<style>
  /* One height whatever it holds, so that the note below never moves. */
  .strip {
    gap: 12px;
    height: 36px;
    padding: 0 16px 0 24px;
    background: var(--panel);
    white-space: nowrap;
  }
  progress {
    flex: 0 1 100px;
  }
  select[aria-label] {
    width: 120px;
    height: 24px;
  }
  .trouble {
    padding: 8px 16px 0 24px;
  }
</style>
