<script lang="ts" module>
  import type { EChartsOption } from 'echarts';
  import { BarChart, LineChart, ScatterChart } from 'echarts/charts';
  import { GridComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components';
  import { init, use } from 'echarts/core';
  import { LabelLayout } from 'echarts/features';
  import { CanvasRenderer } from 'echarts/renderers';

  use([
    BarChart,
    LineChart,
    ScatterChart,
    GridComponent,
    LegendPlainComponent,
    TooltipComponent,
    LabelLayout,
    CanvasRenderer,
  ]);

  /** Reads one of the theme's CSS variables. */
  export type Colours = (name: string) => string;
</script>

<script lang="ts">
  import { chartTheme } from '../../electron/contract/learning/tables-and-figures.ts';
  import { getApp } from '../state/app.svelte.ts';

  interface Props {
    /** What the chart shows, for a screen reader. */
    label: string;
    height: number;
    configure: (colour: Colours) => EChartsOption;
    /** For a click on a point, with its series and its place in that. */
    onpoint?: (series: number, point: number) => void;
  }
  let { label, height, configure, onpoint }: Props = $props();
  const app = getApp();

  function draw(frame: HTMLElement): () => void {
    void app.theme;
    const style = getComputedStyle(frame);
    const colour: Colours = (name) => style.getPropertyValue(`--${name}`).trim();
    const chart = init(
      frame,
      chartTheme({ text: colour('text'), muted: colour('muted'), line: colour('line') }, style.fontFamily),
    );
    // Drawn on the canvas, so that a name is never read as HTML.
    const tooltip = {
      renderMode: 'richText',
      confine: true,
      backgroundColor: colour('surface'),
      textStyle: { color: colour('text') },
    } as const;
    $effect(() => chart.setOption({ tooltip, ...configure(colour) }, { notMerge: true }));
    chart.on('click', 'series', ({ seriesIndex, dataIndex }) => onpoint?.(seriesIndex!, dataIndex));
    const sizes = new ResizeObserver(() => chart.resize());
    sizes.observe(frame);
    return () => {
      sizes.disconnect();
      chart.dispose();
    };
  }
</script>

<div class="fixed" role="img" aria-label={label} style:height="{height}px" {@attach draw}></div>

<style>
  div {
    min-width: 0;
    overflow: hidden;
  }
</style>
