<script lang="ts">
  import type { Figure } from '../../electron/contract/learning/tables-and-figures.ts';
  import Chart from './Chart.svelte';
  import ChartData from './ChartData.svelte';
  import { pointsOf } from './points.ts';

  let { figure }: { figure: Figure } = $props();
</script>

<figure class="stack tight">
  <figcaption>
    <h3>{figure.title}</h3>
    <p class="muted small">{figure.note}</p>
  </figcaption>
  <Chart label={figure.title} height={figure.height} configure={() => figure.option} />
  <ChartData label={figure.title} table={pointsOf(figure.option)} />
</figure>
