<script lang="ts">
  import type { ChartConfiguration, Scale } from 'chart.js';
  import { hueOf } from '../common/label-colours.ts';
  import { count } from '../common/words.ts';
  import { axis } from './axis.ts';
  import Canvas, { type Colours } from './Canvas.svelte';

  const LONGEST_NAME = 22;

  let { counts }: { counts: { label: string; count: number }[] } = $props();
  const captions = $derived(counts.map((row) => `${row.label}: ${count(row.count)}`));

  /** Left to itself, the chart gives an axis a fixed share of its width and cuts off what is longer. */
  function fitNames(scale: Scale): void {
    scale.ctx.font = `12px ${getComputedStyle(scale.chart.canvas).fontFamily}`;
    scale.width = 14 + Math.max(0, ...scale.getLabels().map((name) => scale.ctx.measureText(name).width));
  }

  function bars(colour: Colours): ChartConfiguration {
    return {
      type: 'bar',
      data: {
        labels: counts.map(({ label }) =>
          label.length > LONGEST_NAME ? `${label.slice(0, LONGEST_NAME - 1)}…` : label,
        ),
        datasets: [
          {
            data: counts.map((row) => row.count),
            backgroundColor: counts.map(({ label }) => `hsl(${hueOf(label)} ${colour('label-line')})`),
            borderRadius: 3,
            maxBarThickness: 16,
          },
        ],
      },
      options: {
        indexAxis: 'y',
        events: [],
        scales: {
          x: axis(colour, true, { precision: 0, maxTicksLimit: 3, maxRotation: 0 }),
          y: { ...axis(colour, false, { color: colour('text'), autoSkip: false }), afterFit: fitNames },
          totals: {
            ...axis(colour, false, { autoSkip: false, crossAlign: 'far' }),
            axis: 'y',
            type: 'category',
            position: 'right',
            offset: true,
            border: { display: false },
            labels: counts.map((row) => count(row.count)),
          },
        },
      },
    };
  }
</script>

<Canvas label="Entities by label. {captions.join(', ')}" height={36 + 26 * counts.length} configure={bars} />
