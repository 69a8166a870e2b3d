<script lang="ts">
  import type { Estimate } from '../../electron/contract/learning/settings.ts';
  import Chart from '../charts/Chart.svelte';
  import ChartData from '../charts/ChartData.svelte';
  import { lineChart } from '../charts/line.ts';
  import { count, plural } from '../common/words.ts';
  import ScoreTable from './ScoreTable.svelte';

  let { estimate }: { estimate: Estimate } = $props();
  const { folds, scores, curve } = $derived(estimate);
  const points = $derived(curve.map(({ notes, f1 }) => ({ x: notes, y: f1 })));
  const spoken = $derived(curve.map(({ notes, f1 }) => `${f1.toFixed(1)} from ${plural(notes, 'note')}`));
</script>

<section class="stack tight" aria-label="Estimate">
  <h3>Estimate for notes that it has not seen</h3>
  <p>
    Expect it to find about <strong>{Math.round(scores.recall)}%</strong> of the entities exactly, and about
    <strong>{Math.round(scores.precision)}%</strong> of what it marks to be exactly right.
  </p>
  <p class="muted small">
    The notes were dealt into {folds} groups, and each group was tagged by a model that was trained on the others.
    With few notes, this is a rough guide.
  </p>
  <div class="sides">
    <ScoreTable title="Estimate by label" {scores} />
    {#if curve.length > 1}
      <figure class="stack tight">
        <figcaption>
          <strong>Learning curve</strong>
          <span class="muted small">F1; while it climbs, more notes will help</span>
        </figcaption>
        <Chart
          label="Learning curve. F1: {spoken.join(', ')}"
          height={190}
          configure={(colour) => lineChart(points, 'Notes trained on', colour, { min: 0, max: 100 })}
        />
        <ChartData
          label="Learning curve"
          table={[['Notes trained on', 'F1'], ...curve.map(({ notes, f1 }) => [count(notes), f1.toFixed(1)])]}
        />
      </figure>
    {/if}
  </div>
</section>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    align-items: start;
    gap: 14px 24px;
  }
</style>
