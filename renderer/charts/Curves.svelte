<!-- One small chart for each measure that the curve has. -->
<script lang="ts">
  import type { CurvePoint } from '../../electron/contract/learning/settings.ts';
  import Chart from './Chart.svelte';
  import ChartData from './ChartData.svelte';
  import { lineChart } from './line.ts';

  const measures = [
    { key: 'loss', title: 'Training loss', better: 'lower', digits: 3 },
    { key: 'f1', title: 'Validation F1', better: 'higher', digits: 1 },
    { key: 'perplexity', title: 'Held-out perplexity', better: 'lower', digits: 1 },
  ] as const;

  let { curve }: { curve: CurvePoint[] } = $props();
  const series = $derived(
    measures
      .map((measure) => ({
        ...measure,
        points: curve.flatMap(({ epoch: x, [measure.key]: y }) => (typeof y === 'number' ? [{ x, y }] : [])),
      }))
      .filter(({ points }) => points.length > 0),
  );
</script>

{#if series.length > 0}
  <div class="columns">
    {#each series as { key, title, better, digits, points } (key)}
      {const last = $derived(points[points.length - 1].y.toFixed(digits))}
      <figure class="stack tight">
        <figcaption>
          <strong>{title}</strong> <span class="muted small">last {last}; {better} is better</span>
        </figcaption>
        <Chart
          label="{title} by epoch, last {last}"
          height={190}
          configure={(colour) => lineChart(points, 'Epoch', colour)}
        />
        <ChartData
          label="{title} by epoch"
          table={[['Epoch', title], ...points.map(({ x, y }) => [`${x}`, y.toFixed(digits)])]}
        />
      </figure>
    {/each}
  </div>
{/if}
