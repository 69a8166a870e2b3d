<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import { Tabs } from 'bits-ui';
  import type { EntityFilter, EntityRow, MissedNote } from '../../electron/contract/entities.ts';
  import type { Corpus, ExportRows, Layer } from '../../electron/contract/records.ts';
  import { byLabel } from '../common/count-labels.ts';
  import { count, layerName, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import Queue from '../linking/Queue.svelte';
  import MeasurementTable from '../measurements/MeasurementTable.svelte';
  import Legend from '../reader/Legend.svelte';
  import Reader from '../reader/Reader.svelte';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExportDialog from '../records/ExportDialog.svelte';
  import LayerNotices from '../records/LayerNotices.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { keepChoices } from '../state/keep-choices.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import ConceptTable from './ConceptTable.svelte';
  import Coverage from './Coverage.svelte';
  import EntityCounts from './EntityCounts.svelte';
  import EntityTable from './EntityTable.svelte';
  import Filters from './Filters.svelte';
  import MedicationTable from './MedicationTable.svelte';
  import MissedNotes from './MissedNotes.svelte';
  import OtherNames from './OtherNames.svelte';
  import Patients from './Patients.svelte';
  import type { Evidence } from './Timeline.svelte';
  import { asksForUnaffirmed, filterOf, typedFor, type TypedFilter } from './typed-filter.ts';
  import TabRow from '../components/TabRow.svelte';

  const views: Record<ExportRows | 'concepts' | 'queue' | 'missed', string> = {
    entities: 'Entities',
    concepts: 'Concepts',
    medications: 'Medications',
    measurements: 'Measurements',
    patients: 'Patients',
    queue: 'To link',
    missed: 'Missed notes',
  };

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  const layerId = $derived(layer.id);
  const scored = $derived(layer.kind === 'run');
  let view = $state<keyof typeof views>('entities');
  // These start afresh in each layer, which may lack a section or a type that was chosen.
  let chosen = $derived<TypedFilter>((void layerId, {}));
  let hidden = $derived<string[]>((void layerId, []));
  let opened = $derived<EntityRow | undefined>((void layerId, void view, undefined));
  let evidence = $derived<Evidence | undefined>((void layerId, void view, undefined));
  let openedMiss = $derived<MissedNote | undefined>((void layerId, void view, undefined));
  let countsOnlyAffirmed = $state(true);
  keepChoices(
    () => `entities of ${layerId}`,
    () => ({ view, chosen, hidden, countsOnlyAffirmed }),
    (kept) => ({ view, chosen, hidden, countsOnlyAffirmed } = kept),
  );
  const read = $derived(opened ?? evidence ?? (openedMiss && { ...openedMiss, label: '' }));

  const facets = new Query('entities.facets', () => ({ layerId }));
  const whole = new Query('entities.counts', () => ({ layerId }));
  const labels = $derived(whole.value?.labels.toSorted(byLabel) ?? []);
  const longestLabel = $derived(Math.max(0, ...labels.map(({ label }) => label.length)));
  const filter: EntityFilter = $derived({
    ...filterOf(chosen),
    labels:
      hidden.length > 0
        ? labels.map(({ label }) => label).filter((label) => !hidden.includes(label))
        : undefined,
  });
  const narrowed = $derived(Object.values(filter).some((value) => value !== undefined));
  /** A list of patients is read as those who have something, so a denial or a stopped drug must not put one on it. */
  const affirmed = $derived(
    view === 'patients' && !asksForUnaffirmed(filter) ? countsOnlyAffirmed : undefined,
  );
  const noLabels = $derived(filter.labels?.length === 0);
  const part = new Query('entities.counts', () => (narrowed && !noLabels ? { layerId, filter } : null), {
    delayMs: 200,
  });
  /** A drug's dose may be doubtful where no entity is. */
  const seeksDoubtfulFields = $derived(view === 'medications' && filter.doubtful);
  const counts = $derived(noLabels ? { total: 0, labels: [], mentions: [] } : (part.latest ?? whole.value));
  const missed = new Query(
    'entities.missed',
    () => {
      const { text, exactText, types, from, to, patient } = filter;
      return text ? { layerId, filter: { text, exactText, types, from, to, patient } } : null;
    },
    { delayMs: 500 },
  );
  const misses = $derived(missed.value?.total ? missed.value : undefined);
  const tabs = $derived(Object.entries(views).filter(([own]) => own !== 'missed' || misses || view === own));

  function showExport(): void {
    const rows = view === 'missed' || view === 'concepts' || view === 'queue' ? 'entities' : view;
    app.dialogs.show(ExportDialog, { corpus, layerId, filter: { ...filter, affirmed }, rows });
  }

  function clearFilters(): void {
    chosen = {};
    hidden = [];
  }
</script>

<div class="toolbar">
  <h1>Entities</h1>
  <CorpusSelect />
  <select aria-label="Layer" bind:value={() => layerId, (id) => app.place.chooseCorpus(corpus.name, id)}>
    {#each corpus.layers as option (option.id)}<option value={option.id}>{layerName(option)}</option>{/each}
  </select>
  <span class="grow clip muted" role="status">
    {#if counts && whole.value}
      {narrowed && !seeksDoubtfulFields ? `${count(counts.total)} of ` : ''}{plural(
        whole.value.total,
        'entity',
        'entities',
      )} in {plural(layer.documents, 'record')}
    {/if}
  </span>
  <button disabled={noLabels} onclick={showExport}>
    <Download size={15} />Export…
  </button>
</div>
<LayerNotices {corpus} {layer} />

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
      <OtherNames
        {layerId}
        text={filter.text}
        bind:exactText={() => chosen.exactText, (exactText) => (chosen = { ...chosen, exactText })}
      />
      <Legend counts={labels} bind:hidden />
      <Notice text={whole.error ?? part.error ?? facets.error ?? missed.error} />
      <Coverage {corpus} {layer} />
      {#if misses}
        <Notice
          kind="warning"
          text="{misses.atLeast ? 'At least ' : ''}{plural(
            misses.total,
            'note holds',
            'notes hold',
          )} these words, but not in any entity."
        >
          {#if view !== 'missed'}<button class="link" onclick={() => (view = 'missed')}>
              Show the notes
            </button>{/if}
        </Notice>
      {/if}
    </div>
    <TabRow {tabs} />
    <Tabs.Content class="pane" value={view} tabindex={-1}>
      {#key layerId}
        {#if view === 'missed' && misses}
          <MissedNotes missed={misses} bind:opened={openedMiss} />
        {:else if view === 'missed'}
          <p class="sheet muted">
            {missed.loading
              ? 'Looking through the notes…'
              : 'No note was found that has the filter’s words only outside its entities.'}
          </p>
        {:else if view === 'medications' && facets.value?.hasDrugs === false}
          <p class="sheet muted">
            This layer has no drugs. Extract with starter or, under Rules, say which of your labels stand for
            drugs.
          </p>
        {:else if view === 'patients' && facets.value?.hasPatients === false}
          <p class="sheet muted">
            These records have no patient ids. Tables, HL7, FHIR and CDA can bring them.
          </p>
        {:else if counts?.total === 0 && (noLabels || !seeksDoubtfulFields)}
          <p class="sheet muted">
            {narrowed
              ? `No entity passes these filters.${filter.text ? ' Words must be whole: type diabet* to find any ending.' : ''}`
              : 'This layer has no entities. Choose another, or extract with another model.'}
          </p>
        {:else if view === 'entities'}
          <EntityTable {layerId} {filter} {scored} {longestLabel} bind:opened />
        {:else if view === 'concepts'}
          <ConceptTable
            {layerId}
            {filter}
            hasPatients={facets.value?.hasPatients ?? false}
            onshow={({ vocabulary, code, name }, shown) => {
              chosen = { ...chosen, concept: { vocabulary, code, name } };
              view = shown;
            }}
          />
        {:else if view === 'queue'}
          <Queue {layerId} {filter} {narrowed} onopen={(example) => (opened = example)} />
        {:else if view === 'medications'}
          <MedicationTable {layerId} {filter} bind:opened />
        {:else if view === 'measurements'}
          <MeasurementTable {layerId} {filter} bind:opened />
        {:else}
          <Patients
            {layerId}
            {filter}
            {narrowed}
            bind:affirmed={() => affirmed, (own) => (countsOnlyAffirmed = own ?? true)}
            onopen={(own) => (evidence = own)}
          />
        {/if}
      {/key}
    </Tabs.Content>
  </Tabs.Root>
  {#if read}
    <aside class="pane reading" aria-label="Its place in the note">
      <Reader documentId={read.documentId} {layerId} target={read}>
        {#snippet actions()}
          <button
            class="quiet"
            onclick={() => app.place.showEntity(corpus.name, layerId, read.documentId, read)}
          >
            Open in Records
          </button>
          <button
            class="icon"
            aria-label="Close the record"
            title="Close the record"
            onclick={() => (opened = evidence = openedMiss = undefined)}
          >
            <X size={16} />
          </button>
        {/snippet}
      </Reader>
    </aside>
  {:else if view === 'entities' && counts?.total}
    <aside class="pane" aria-label="Counts">
      <EntityCounts {counts} onmention={(text) => (chosen = { ...chosen, text: typedFor(text) })} />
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
