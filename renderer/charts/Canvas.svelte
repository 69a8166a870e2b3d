<script lang="ts" module>
  import {
    BarController,
    BarElement,
    CategoryScale,
    Chart,
    LinearScale,
    LineController,
    LineElement,
    PointElement,
    Tooltip,
    type ChartConfiguration,
  } from 'chart.js';

  Chart.register(
    BarController,
    BarElement,
    CategoryScale,
    LinearScale,
    LineController,
    LineElement,
    PointElement,
    Tooltip,
  );
  Chart.defaults.animation = false;
  Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.locale = 'en';

  /** Reads one of the theme's CSS variables. */
  export type Colours = (name: string) => string;
</script>

<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';

  interface Props {
    /** What the chart shows, for a screen reader. */
    label: string;
    height: number;
    configure: (colour: Colours) => ChartConfiguration;
  }
  let { label, height, configure }: Props = $props();
  const app = getApp();

  function draw(canvas: HTMLCanvasElement): () => void {
    let chart: Chart | undefined;
    $effect(() => {
      void app.theme;
      const style = getComputedStyle(canvas);
      const colour: Colours = (name) => style.getPropertyValue(`--${name}`).trim();
      Chart.defaults.font.family = style.fontFamily;
      const configuration = configure(colour);
      if (!chart) return void (chart = new Chart(canvas, configuration));
      chart.data = configuration.data;
      chart.options = configuration.options ?? {};
      chart.update();
    });
    return () => chart?.destroy();
  }
</script>

<div role="img" aria-label={label} style:height="{height}px"><canvas {@attach draw}></canvas></div>

<style>
  div {
    position: relative;
    flex: none;
    min-width: 0;
  }
</style>
