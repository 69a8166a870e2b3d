<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { outcomeOfReview } from '../../electron/contract/cohorts/review.ts';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { listNames, type ReviewSession } from './session.svelte.ts';

  const OUTCOMES = {
    included: { text: 'Included', Icon: Check },
    added: { text: 'Added', Icon: Plus },
    excluded: { text: 'Excluded', Icon: X },
    unsure: { text: 'Unsure', Icon: CircleQuestionMark },
  };

  let { session }: { session: ReviewSession } = $props();
  const misses = $derived(session.list === 'missed' ? session.misses.latest : undefined);
</script>

<ListBox
  label={listNames[session.list]}
  rows={session.rows}
  isSelected={(row) => row === session.current}
  onselect={(row) => session.choose(row)}
  onnearend={() => session.listMore()}
  followsSelection
>
  {#snippet children(row)}
    {const outcome = $derived(outcomeOfReview(row))}
    <div class="row patient">
      <span class="clip grow" title={row.id}>{row.id}</span>
      {#if outcome}
        {const { text, Icon } = $derived(OUTCOMES[outcome])}
        <span class="row fixed small outcome"><Icon size={14} />{text}</span>
      {:else if row.words}
        <span class="fixed small muted">
          {row.isDecisive ? (row.isFound ? 'Would leave' : 'Would join') : 'Not enough alone'}
        </span>
      {/if}
    </div>
  {/snippet}
</ListBox>
{#each misses?.warnings ?? [] as text (text)}<Notice kind="warning" {text} />{/each}
{#if misses?.isComplete === false}
  <p class="row small more">
    <span class="muted">There may be more.</span>
    <button class="link" disabled={session.misses.loading} onclick={() => session.seekMore()}>
      Look further
    </button>
  </p>
{/if}

<style>
  .patient,
  .more {
    padding: 4px 16px;
  }
  .outcome {
    gap: 3px;
  }
</style>
