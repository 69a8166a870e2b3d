<script lang="ts">
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import { Tabs } from 'bits-ui';
  import type { Split } from '../../electron/contract/records.ts';
  import FigureView from '../charts/FigureView.svelte';
  import { splitChoices } from '../common/choices.ts';
  import { scrollsByKeys } from '../common/focus.ts';
  import { plural } from '../common/words.ts';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import TableView from '../components/TableView.svelte';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import NoRecords from '../records/NoRecords.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Mistakes from './Mistakes.svelte';
  import { sourcesFor } from './sources.ts';
  import SourceSelect from './SourceSelect.svelte';
  import TabRow from '../components/TabRow.svelte';

  const app = getApp();
  const { corpus } = $derived(app);
  const corpusName = $derived(corpus?.name);
  const sources = $derived(corpus ? sourcesFor(app, corpus) : []);
  const own = $derived(sources.slice(0, corpus?.layers.length).filter(({ isScorable }) => isScorable));
  /** A split of null stands for all records. */
  type Choices = { referenceKey?: string; split?: Split | null; tab: string };
  const kept = $derived(app.place.remember<Choices>(`errors of ${corpusName}`, { tab: 'Summary' }));
  const reference = $derived(own.find(({ key }) => key === kept.referenceKey) ?? own.at(0));
  const others = $derived(sources.filter((source) => source !== reference && source.isScorable));
  const overlaps = new Query('comparison.overlaps', () =>
    reference
      ? { ...(reference.source as { layerId: number }), candidates: others.map(({ source }) => source) }
      : null,
  );
  /** Only those that have a note in common with the reference. */
  const candidates = $derived(
    overlaps.value
      ?.map((overlap, at) => ({ ...others[at], ...overlap }))
      .filter(({ splits }) => splits.length > 0) ?? [],
  );
  const candidate = $derived(
    candidates.find(({ key }) => key === JSON.stringify(app.place.candidate)) ??
      candidates.find(({ sharesLabels }) => sharesLabels) ??
      candidates.at(0),
  );
  const splits = $derived(splitChoices(corpus).filter(([name]) => !name || candidate?.splits.includes(name)));
  const split = $derived.by(() => {
    const usual = candidate && 'layerId' in candidate.source ? 'test' : undefined;
    const wanted = kept.split === undefined ? usual : kept.split;
    return splits.find(([name]) => name === wanted)?.[0];
  });
  const request = $derived(
    reference && candidate ? { reference: reference.source, candidate: candidate.source, split } : null,
  );
  const query = new Query('comparison.get', () => request);
</script>

<div class="toolbar">
  <h1>Errors</h1>
  {#if corpus}<CorpusSelect />{/if}
  {#if candidate}
    <SourceSelect
      label="Candidate"
      sources={candidates}
      chosen={candidate}
      onchoose={({ source }) => (app.place.candidate = source)}
    />
    <span class="muted">against</span>
  {/if}
  {#if reference && (candidate || own.length > 1)}
    <SourceSelect
      label="Reference"
      sources={own}
      chosen={reference}
      onchoose={({ key }) => (kept.referenceKey = key)}
    />
    {#if splits.length > 1}
      <select aria-label="Records" bind:value={() => split, (name) => (kept.split = name ?? null)}>
        {#each splits as [value, text] (text)}<option {value}>{text}</option>{/each}
      </select>
    {/if}
  {/if}
</div>

{#if !corpus}
  <NoRecords />
{:else if overlaps.loading || overlaps.error}
  {@render waiting(overlaps.error)}
{:else if !reference || !candidate || !request}
  <Empty
    icon={GitCompare}
    title="Nothing to compare yet"
    text="Extract from an annotated corpus to see where the model goes wrong. To measure two people’s agreement, import each one’s annotations of the same notes as a corpus."
  >
    <button class="primary" onclick={() => app.dialogs.show(ExtractDialog, {})}>Extract entities…</button>
  </Empty>
{:else if query.value}
  {const { comparison, tables, figures } = $derived(query.value)}
  <Tabs.Root class="pane" bind:value={kept.tab}>
    <TabRow tabs={['Summary', 'In the notes']} />
    <Tabs.Content class="pane" value={kept.tab} tabindex={-1}>
      {#if kept.tab === 'Summary'}
        <div class="sheet" {@attach scrollsByKeys}>
          <div class="stack">
            <h2 class="unseen">Summary</h2>
            <p class="muted">Over the {plural(comparison.scores.documents, 'note')} that both cover.</p>
            {#each comparison.warnings as text (text)}<Notice kind="warning" {text} />{/each}
            {#each tables as table (table.id)}<TableView {table} />{/each}
            <div class="columns">
              {#each figures as figure (figure.id)}<FigureView {figure} />{/each}
            </div>
          </div>
        </div>
      {:else}
        <Mistakes {request} labels={comparison.confusion.labels} {sources} {reference} {candidate} />
      {/if}
    </Tabs.Content>
  </Tabs.Root>
{:else}
  {@render waiting(query.error)}
{/if}

{#snippet waiting(error: string | undefined)}
  <div class="sheet">
    {#if error}<Notice kind="info" text={error} />{:else}<p class="muted" role="status">Comparing…</p>{/if}
  </div>
{/snippet}
