<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import { Tabs } from 'bits-ui';
  import type { EntityFilter, EntityRow } from '../../electron/contract/entities.ts';
  import type { Corpus, ExportRows, Layer } from '../../electron/contract/records.ts';
  import { byLabel } from '../common/count-labels.ts';
  import { count, layerName, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import Legend from '../reader/Legend.svelte';
  import Reader from '../reader/Reader.svelte';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExportDialog from '../records/ExportDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { keepThroughLock } from '../state/keep-through-lock.ts';
  import { Query } from '../state/query.svelte.ts';
  import EntityCounts from './EntityCounts.svelte';
  import EntityTable from './EntityTable.svelte';
  import Filters from './Filters.svelte';
  import MedicationTable from './MedicationTable.svelte';
  import Patients from './Patients.svelte';
  import type { Evidence } from './Timeline.svelte';

  const views: Record<ExportRows, string> = {
    entities: 'Entities',
    medications: 'Medications',
    patients: 'Patients',
  };

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  const layerId = $derived(layer.id);
  const scored = $derived(layer.kind === 'run');
  let view = $state<ExportRows>('entities');
  // These start afresh in each layer, which may lack a section or a type that was chosen.
  let chosen = $derived<EntityFilter>((void layerId, {}));
  let hidden = $derived<string[]>((void layerId, []));
  let opened = $derived<EntityRow | undefined>((void layerId, void view, undefined));
  let evidence = $derived<Evidence | undefined>((void layerId, void view, undefined));
  keepThroughLock(
    'entities',
    () => ({ view, chosen, hidden }),
    (kept) => ({ view, chosen, hidden } = kept),
  );
  const read = $derived(opened ?? evidence);

  const facets = new Query('entities.facets', () => ({ layerId }));
  const whole = new Query('entities.counts', () => ({ layerId }));
  const labels = $derived(whole.value?.labels.toSorted(byLabel) ?? []);
  const longestLabel = $derived(Math.max(0, ...labels.map(({ label }) => label.length)));
  const filter: EntityFilter = $derived({
    ...chosen,
    labels:
      hidden.length > 0
        ? labels.map(({ label }) => label).filter((label) => !hidden.includes(label))
        : undefined,
    text: String(chosen.text ?? '').trim() || undefined,
  });
  const narrowed = $derived(Object.values(filter).some(Boolean));
  const noLabels = $derived(filter.labels?.length === 0);
  const part = new Query('entities.counts', () => (narrowed && !noLabels ? { layerId, filter } : null), {
    delayMs: 200,
  });
  const counts = $derived(noLabels ? { total: 0, labels: [], mentions: [] } : (part.latest ?? whole.value));

  function clearFilters(): void {
    [chosen, hidden] = [{}, []];
  }
</script>

<div class="toolbar">
  <h1>Entities</h1>
  <CorpusSelect />
  <select
    aria-label="Layer"
    value={layerId}
    onchange={({ currentTarget }) => app.place.chooseCorpus(corpus.name, Number(currentTarget.value))}
  >
    {#each corpus.layers as option (option.id)}<option value={option.id}>{layerName(option)}</option>{/each}
  </select>
  <span class="grow clip muted" role="status">
    {#if counts && whole.value}
      {narrowed ? `${count(counts.total)} of ` : ''}{plural(whole.value.total, 'entity', 'entities')} in {plural(
        layer.documents,
        'record',
      )}
    {/if}
  </span>
  <button
    disabled={noLabels}
    onclick={() => app.dialogs.show(ExportDialog, { corpus, layerId, filter, rows: view })}
  >
    <Download size={15} />Export…
  </button>
</div>

<div class="panes">
  <Tabs.Root class="pane" bind:value={view}>
    <h2 class="unseen">{views[view]} of {corpus.name}</h2>
    <div class="filters stack tight">
      <Filters
        bind:filter={chosen}
        facets={facets.value}
        {scored}
        onclear={narrowed ? clearFilters : undefined}
      />
      <Legend counts={labels} bind:hidden />
      <Notice text={whole.error ?? part.error ?? facets.error} />
    </div>
    <div class="tab-row">
      <Tabs.List class="tabs">
        {#each Object.entries(views) as [value, title] (value)}<Tabs.Trigger {value}>
            {title}
          </Tabs.Trigger>{/each}
      </Tabs.List>
    </div>
    <Tabs.Content class="pane" value={view} tabindex={-1}>
      {#key layerId}
        {#if view === 'medications' && facets.value?.hasDrugs === false}
          <p class="sheet muted">
            This layer has no drugs. Extract with starter or, under Rules, say which of your labels stand for
            drugs.
          </p>
        {:else if view === 'patients' && facets.value?.hasPatients === false}
          <p class="sheet muted">
            These records have no patient ids. Tables, HL7, FHIR and CDA can bring them.
          </p>
        {:else if counts?.total === 0}
          <p class="sheet muted">
            {narrowed
              ? 'No entity passes these filters.'
              : 'This layer has no entities. Choose another, or extract with another model.'}
          </p>
        {:else if view === 'entities'}
          <EntityTable {layerId} {filter} {scored} {longestLabel} bind:opened />
        {:else if view === 'medications'}
          <MedicationTable {layerId} {filter} bind:opened />
        {:else}
          <Patients {layerId} {filter} {narrowed} onopen={(own) => (evidence = own)} />
        {/if}
      {/key}
    </Tabs.Content>
  </Tabs.Root>
  {#if read}
    <aside class="pane reading" aria-label="Its place in the note">
      <Reader documentId={read.documentId} {layerId} target={read}>
        {#snippet actions()}
          <button
            class="icon"
            aria-label="Close the record"
            title="Close the record"
            onclick={() => (opened = evidence = undefined)}
          >
            <X size={16} />
          </button>
        {/snippet}
      </Reader>
    </aside>
  {:else if view === 'entities' && counts?.total}
    <aside class="pane" aria-label="Counts">
      <EntityCounts {counts} onmention={(text) => (chosen = { ...chosen, text })} />
    </aside>
  {/if}
</div>

<style>
  .filters {
    padding: 10px 16px 0;
  }
  aside.pane {
    flex: 0 0 clamp(290px, 30%, 400px);
    border-left: 1px solid var(--line);
    background: var(--panel);
  }
  aside.reading {
    flex-basis: 46%;
    background: none;
  }
</style>
