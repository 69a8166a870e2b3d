<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import type { EntityFilter } from '../../electron/contract/jobs.ts';
  import type { Corpus, EntityRow, Layer } from '../../electron/contract/records.ts';
  import { byLabel } from '../common/count-labels.ts';
  import { count, layerName, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import SearchBox from '../components/SearchBox.svelte';
  import Legend from '../reader/Legend.svelte';
  import Reader from '../reader/Reader.svelte';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExportDialog from '../records/ExportDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import EntityCounts from './EntityCounts.svelte';
  import EntityTable from './EntityTable.svelte';

  const confidenceSteps = [0.5, 0.7, 0.8, 0.9, 0.95, 0.99];

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  const layerId = $derived(layer.id);
  const scored = $derived(layer.kind === 'run');
  let text = $state('');
  let minConfidence = $state(0);
  // These two start afresh in each layer.
  let hidden = $derived<string[]>((void layerId, []));
  let opened = $derived<EntityRow | undefined>(void layerId);

  const whole = new Query('entities.counts', () => ({ layerId }));
  const labels = $derived(whole.value?.labels.toSorted(byLabel) ?? []);
  const longestLabel = $derived(Math.max(0, ...labels.map(({ label }) => label.length)));
  const filter: EntityFilter = $derived({
    labels:
      hidden.length > 0
        ? labels.map(({ label }) => label).filter((label) => !hidden.includes(label))
        : undefined,
    text: text.trim() || undefined,
    minConfidence: (scored && minConfidence) || undefined,
  });
  const narrowed = $derived(Object.values(filter).some(Boolean));
  const noLabels = $derived(filter.labels?.length === 0);
  const part = new Query('entities.counts', () => (narrowed && !noLabels ? { layerId, filter } : null), {
    delayMs: 200,
  });
  const counts = $derived(noLabels ? { total: 0, labels: [], mentions: [] } : (part.latest ?? whole.value));

  function clearFilters(): void {
    [text, minConfidence, hidden] = ['', 0, []];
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
  <button disabled={noLabels} onclick={() => app.dialogs.show(ExportDialog, { corpus, layerId, filter })}>
    <Download size={15} />Export…
  </button>
</div>

<div class="panes">
  <div class="pane">
    <div class="filters stack tight">
      <div class="row">
        <SearchBox label="Filter by text" bind:value={text} />
        {#if scored}
          <select aria-label="Confidence" bind:value={minConfidence}>
            <option value={0}>Any confidence</option>
            {#each confidenceSteps as share (share)}<option value={share}>
                At least {Math.round(share * 100)}%
              </option>{/each}
          </select>
        {/if}
        {#if narrowed}<button class="quiet" onclick={clearFilters}>Clear filters</button>{/if}
      </div>
      <Legend counts={labels} bind:hidden />
      <Notice text={whole.error ?? part.error} />
    </div>
    {#if counts?.total === 0}
      <p class="sheet muted">
        {narrowed
          ? 'No entity passes these filters.'
          : 'This layer has no entities. Choose another, or extract with another model.'}
      </p>
    {:else}
      {#key layerId}<EntityTable {layerId} {filter} {scored} {longestLabel} bind:opened />{/key}
    {/if}
  </div>
  <aside class={['pane', { reading: opened }]}>
    {#if opened}
      <Reader documentId={opened.documentId} {layerId} target={opened}>
        {#snippet actions()}
          <button
            class="icon"
            aria-label="Close the record"
            title="Back to the counts"
            onclick={() => (opened = undefined)}
          >
            <X size={16} />
          </button>
        {/snippet}
      </Reader>
    {:else if counts?.total}
      <EntityCounts {counts} onmention={(mention) => (text = mention)} />
    {/if}
  </aside>
</div>

<style>
  .filters {
    padding: 10px 16px;
    border-bottom: 1px solid var(--line);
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
