<!-- One small chart for each measure that the curve has. -->
<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import type { CurvePoint } from '../../electron/contract/learning.ts';
  import { axis } from './axis.ts';
  import Canvas, { type Colours } from './Canvas.svelte';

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

  function line(points: { x: number; y: number }[], colour: Colours): ChartConfiguration {
    const accent = colour('accent');
    return {
      type: 'line',
      data: {
        datasets: [
          {
            data: points,
            borderColor: accent,
            backgroundColor: accent,
            borderWidth: 2,
            pointRadius: points.length > 40 ? 0 : 2.5,
          },
        ],
      },
      options: {
        interaction: { mode: 'nearest', axis: 'x', intersect: false },
        plugins: {
          tooltip: { displayColors: false, callbacks: { title: ([{ label }]) => `Epoch ${label}` } },
        },
        scales: {
          x: {
            ...axis(colour, false, { maxTicksLimit: 8, precision: 0 }),
            type: 'linear',
            min: 0,
            title: { display: true, text: 'Epoch', color: colour('muted') },
          },
          y: { ...axis(colour, true, { maxTicksLimit: 6 }), beginAtZero: points.some(({ y }) => y === 0) },
        },
      },
    };
  }
</script>

{#if series.length > 0}
  <div class="columns">
    {#each series as { key, title, better, digits, points } (key)}
      {const last = $derived(points[points.length - 1].y.toFixed(digits))}
      <figure class="stack tight">
        <figcaption>
          <strong>{title}</strong> <span class="muted small">last {last}; {better} is better</span>
        </figcaption>
        <Canvas
          label="{title} by epoch, last {last}"
          height={190}
          configure={(colour) => line(points, colour)}
        />
      </figure>
    {/each}
  </div>
{/if}
