<!-- One patient's results of a test over time. -->
<script lang="ts">
  import type { TrendPoint } from '../../electron/contract/concepts/trends.ts';
  import Chart from '../charts/Chart.svelte';
  import { dayAndTime } from '../common/dates.ts';
  import { plural } from '../common/words.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { linesOf, omissionsText, pointText, trendChart } from './trend-chart.ts';

  interface Props {
    layerId: number;
    patient: string;
    /** The test that the filter has found, which is shown until another is chosen. */
    sought?: string;
    onopen: (point: TrendPoint) => void;
  }
  let { layerId, patient, sought, onopen }: Props = $props();
  const { place } = getApp();
  const trends = new Query('entities.trends', () => ({ layerId, filter: { patient } }));
  const all = $derived(trends.value ?? []);
  const chosen = $derived(place.remember<{ name?: string }>(`test of ${layerId}`, {}));
  const trend = $derived(
    all.find(({ name }) => name === chosen.name) ??
      all.find(({ tests }) => tests.includes(sought ?? '')) ??
      all.at(0),
  );
  const lines = $derived(trend ? linesOf(trend) : []);
  let showsNumbers = $state(false);
</script>

<Notice text={trends.error} />
{#if trend}
  <section class="stack tight" aria-label="Measurements over time">
    <SelectField
      label="Measurements over time"
      options={all.map(
        (own) => [own.name, `${own.name} (${plural(linesOf(own).at(0)?.length ?? 0, 'value')})`] as const,
      )}
      bind:value={() => trend.name, (name) => (chosen.name = name)}
    />
    {#if trend.points.length > 0}
      <Chart
        label="{trend.name} over time. The latest is {pointText(lines[0].at(-1)!)}."
        height={200}
        configure={(colour) => trendChart(trend, colour)}
        onpoint={(line, point) => onopen(lines[line][point])}
      />
    {/if}
    {#if omissionsText(trend)}<p class="muted small">{omissionsText(trend)}</p>{/if}
    {#if trend.points.length > 0}
      <details bind:open={showsNumbers}>
        <summary class="small">Show the numbers</summary>
        {#if showsNumbers}
          <table aria-label="{trend.name} over time">
            <thead>
              <tr>
                <th>Date</th>
                {#if lines.length > 1}<th>Of</th>{/if}
                <th>Value</th>
                <th>Note</th>
              </tr>
            </thead>
            <tbody>
              {#each trend.points as point (point)}
                <tr>
                  <td>{dayAndTime(point)}</td>
                  {#if lines.length > 1}<td>{point.line}</td>{/if}
                  <td>{pointText(point)}</td>
                  <td><button class="link" onclick={() => onopen(point)}>{point.recordId}</button></td>
                </tr>
              {/each}
            </tbody>
          </table>
        {/if}
      </details>
    {/if}
  </section>
{/if}

<style>
  summary {
    font-weight: 400;
  }
</style>
