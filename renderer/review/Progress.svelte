<!-- How far a review has come, and the precision that it shows. -->
<script lang="ts">
  import { precisionText, type ReviewSummary } from '../../electron/contract/cohorts/review.ts';
  import { scrollsByKeys } from '../common/focus.ts';
  import { count, plural } from '../common/words.ts';

  let { summary }: { summary: ReviewSummary } = $props();
  const { found, sampled, reviewed, warnings } = $derived(summary);
  const done = $derived(sampled.included + sampled.excluded + sampled.unsure);
</script>

<section class="notice-bar" aria-label="Progress">
  <div class="row wrap">
    <strong>{precisionText(summary)}</strong>
    {#if summary.precision?.isRandom === false}<span class="badge warn">Not a random sample</span>{/if}
    <span class="grow"></span>
    <span>
      {count(done)} of {count(sampled.patients)} reviewed{sampled.patients < found
        ? `, in a random sample of the ${count(found)} found`
        : ''}.
    </span>
    <span class="muted">
      Reviewed cohort: {plural(reviewed.patients, 'patient')} ({count(reviewed.excluded)} excluded, {count(
        reviewed.added,
      )} added).
    </span>
  </div>
  {#if warnings.length > 0}
    <ul class="small warn" {@attach scrollsByKeys}>
      {#each warnings as warning (warning)}<li>{warning}</li>{/each}
    </ul>
  {/if}
</section>

<style>
  .row {
    gap: 2px 10px;
  }
  .warn {
    color: var(--warning);
  }
  .badge {
    background: var(--warning-ground);
  }
  ul {
    max-height: 54px;
    margin-top: 2px;
    padding-left: 16px;
    overflow-y: auto;
  }
</style>
