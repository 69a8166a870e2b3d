<script lang="ts">
  import { valuesText } from '../../electron/contract/concepts/values.ts';
  import type { EntityFilter, EntityRow, MeasurementRow } from '../../electron/contract/entities.ts';
  import { plural } from '../common/words.ts';
  import FactBadges from '../components/FactBadges.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import Context from '../entities/Context.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';

  let {
    layerId,
    filter,
    opened = $bindable(),
  }: { layerId: number; filter: EntityFilter; opened: EntityRow | undefined } = $props();
  const input = $derived({ layerId, filter });
  const measurements = new PagedQuery('entities.measurements', () => input);

  function whyUnconverted({ values = [] }: MeasurementRow): string {
    if (values.some(({ test, specimen }) => !test || specimen)) return '';
    return values.some(({ unit }) => !unit) ? 'Unit unclear' : 'Cannot be converted';
  }
</script>

<Notice text={measurements.error} />
{#if measurements.total === 0}
  <p class="sheet muted">No entity that passes these filters has a number for its result.</p>
{:else}
  <div class="pane table">
    <div class="cells headings muted small pane-head fixed">
      <span class="clip">Test</span>
      <span class="clip">Result</span>
      <span class="clip">In the usual unit</span>
      <span class="clip wide">Patient</span>
      <span class="clip wide">Date</span>
      <span class="clip">Record</span>
    </div>
    {#key input}
      <ListBox
        label="Measurements"
        rows={measurements.rows}
        isSelected={({ id }) => id === opened?.id}
        onselect={(row) => (opened = row)}
        onnearend={() => measurements.loadMore()}
      >
        {#snippet children(row)}
          <div class="cells">
            <span class="clip" title={row.name}>{row.name}</span>
            <strong class={{ doubtful: row.doubtful }}>{valuesText(row.values)}</strong>
            {#if row.converted}
              <span>{valuesText(row.converted)}</span>
            {:else}
              <span class="muted">{whyUnconverted(row)}</span>
            {/if}
            <span class="clip muted wide" title={row.patient}>{row.patient}</span>
            <span class="clip muted wide">{row.date}</span>
            <span class="clip muted" title={row.recordId}>{row.recordId}</span>
            <span class="below">
              <span class="row wrap badges"><FactBadges span={row} /></span>
              <Context before={row.before} text={row.text} after={row.after} />
            </span>
          </div>
        {/snippet}
      </ListBox>
    {/key}
    {#if measurements.total !== undefined}
      <p class="pane-foot muted small" role="status">
        {measurements.atLeast ? 'At least ' : ''}{plural(measurements.total, 'measurement')}
      </p>
    {/if}
  </div>
{/if}

<style>
  .table {
    container-type: inline-size;
  }
  .cells {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 3fr)) minmax(0, 2fr);
    align-items: center;
    gap: 2px 12px;
    padding: 5px 16px;
    overflow-wrap: anywhere;
  }
  .headings {
    overflow: hidden;
    font-weight: 600;
    scrollbar-gutter: stable;
  }
  .table :global([role='listbox']) {
    scrollbar-gutter: stable;
  }
  .below {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: minmax(0, 1fr) minmax(0, 4fr);
    gap: 12px;
  }
  .badges {
    gap: 2px 5px;
  }
  .wide {
    display: none;
  }
  @container (min-width: 680px) {
    .cells {
      grid-template-columns: minmax(0, 4fr) repeat(2, minmax(0, 3fr)) minmax(0, 2fr) 84px minmax(0, 3fr);
    }
    .wide {
      display: block;
    }
  }
</style>
