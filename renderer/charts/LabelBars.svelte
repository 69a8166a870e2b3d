<script lang="ts">
  import type { EChartsOption } from 'echarts';
  import { hueOf } from '../common/label-colours.ts';
  import { count } from '../common/words.ts';
  import Chart, { type Colours } from './Chart.svelte';

  let { counts }: { counts: { label: string; count: number }[] } = $props();
  const captions = $derived(counts.map((row) => `${row.label}: ${count(row.count)}`));

  function bars(colour: Colours): EChartsOption {
    const rows = { type: 'category', inverse: true, axisLine: { show: false } } as const;
    return {
      grid: { top: 2, right: 2, bottom: 2, left: 2, outerBoundsMode: 'same' },
      xAxis: { type: 'value', show: false, max: 'dataMax' },
      yAxis: [
        {
          ...rows,
          data: counts.map(({ label }) => label),
          axisLabel: { interval: 0, width: 130, overflow: 'truncate' },
        },
        {
          ...rows,
          data: counts.map((row) => count(row.count)),
          axisLabel: { interval: 0, color: colour('muted') },
        },
      ],
      series: [
        {
          type: 'bar',
          silent: true,
          barMaxWidth: 16,
          data: counts.map((row) => ({
            value: row.count,
            itemStyle: { color: `hsl(${hueOf(row.label)} ${colour('label-line')})`, borderRadius: 3 },
          })),
        },
      ],
    };
  }
</script>

<Chart label="Entities by label. {captions.join(', ')}" height={4 + 26 * counts.length} configure={bars} />
