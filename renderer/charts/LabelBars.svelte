<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { hueOf } from '../common/label-colours.ts';
  import { count } from '../common/words.ts';
  import { axis } from './axis.ts';
  import Canvas, { type Colours } from './Canvas.svelte';

  let { counts }: { counts: { label: string; count: number }[] } = $props();
  const captions = $derived(counts.map((row) => `${row.label}: ${count(row.count)}`));

  function bars(colour: Colours): ChartConfiguration {
    return {
      type: 'bar',
      data: {
        labels: captions,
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
          x: axis(colour, true, { precision: 0, maxTicksLimit: 4, maxRotation: 0 }),
          y: axis(colour, false, { color: colour('text'), autoSkip: false }),
        },
      },
    };
  }
</script>

<Canvas label="Entities by label. {captions.join(', ')}" height={36 + 26 * counts.length} configure={bars} />
