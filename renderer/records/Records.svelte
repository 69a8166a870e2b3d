<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Highlighter from '@lucide/svelte/icons/highlighter';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import Plus from '@lucide/svelte/icons/plus';
  import { shownLayer } from '../common/layers.ts';
  import { count, messageOf, plural } from '../common/words.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Annotator from '../editor/Annotator.svelte';
  import LabelsDialog from '../editor/LabelsDialog.svelte';
  import LinkDialog from '../linking/LinkDialog.svelte';
  import Reader from '../reader/Reader.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import RetiredDialog from '../versions/RetiredDialog.svelte';
  import UndecidedNotice from '../versions/UndecidedNotice.svelte';
  import VersionBar from '../versions/VersionBar.svelte';
  import { confirmErasure } from '../workspace/deletion/confirm-erasure.ts';
  import AuthoritiesDialog from './AuthoritiesDialog.svelte';
  import CorpusSelect from './CorpusSelect.svelte';
  import DeleteRunDialog from './DeleteRunDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import ExtractDialog from './ExtractDialog.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import LayerNotices from './LayerNotices.svelte';
  import MergeResultsDialog from './MergeResultsDialog.svelte';
  import NoRecords from './NoRecords.svelte';
  import PastImports from './PastImports.svelte';
  import RecordList from './RecordList.svelte';
  import RecordMenu from './RecordMenu.svelte';
  import SaveResultsDialog from './SaveResultsDialog.svelte';

  const app = getApp();
  const { dialogs, place } = app;
  const corpus = $derived(app.corpus);
  const extracted = $derived(corpus?.layers.some(({ kind }) => kind === 'run'));
  const layer = $derived(corpus && shownLayer(corpus.layers, place.layerId));

  const documentId = $derived(place.record?.corpus === corpus?.name ? place.record?.id : undefined);

  let list = $state<RecordList>();
  /** Undefined until the user chooses, and so follows the newest run. */
  let chosenSource = $state<number | null>();
  const suggestionLayerId = $derived.by(() => {
    const layers = corpus?.layers ?? [];
    const source = layers.find(({ id }) => id === chosenSource) ?? layers.find(({ kind }) => kind === 'run');
    return chosenSource === null ? null : (source?.id ?? null);
  });

  /** The reader then shows the work just done, not a model's. */
  async function stopAnnotating(): Promise<void> {
    await app.outbox.flush();
    const layers =
      documentId === undefined
        ? []
        : (await app.call('documents.get', { id: documentId }).catch(() => null))?.layers;
    const own = layers?.find(({ kind }) => kind === 'annotations' || kind === 'unfinished');
    if (own) place.layerId = own.id;
    place.annotating = false;
  }

  function confirmDelete(name: string): void {
    confirmErasure(app, { kind: 'corpus', name }).catch((error) => (app.trouble = messageOf(error)));
  }
</script>

<div class="toolbar">
  <h1>Records</h1>
  {#if corpus}
    <CorpusSelect />
    <span class="grow clip muted">
      {plural(corpus.documents, 'record')}{corpus.annotated
        ? `, ${count(corpus.annotated)} annotated`
        : ''}{corpus.unfinished ? `, ${count(corpus.unfinished)} unfinished` : ''}
    </span>
    <button onclick={() => (place.annotating ? stopAnnotating() : (place.annotating = true))}>
      <PenLine size={15} />{place.annotating ? 'Stop annotating' : 'Annotate'}
    </button>
    <button onclick={() => dialogs.show(ImportDialog, {})}><Plus size={15} />Import…</button>
    <button
      class={{ primary: !extracted && !place.annotating }}
      onclick={() => dialogs.show(ExtractDialog, {})}
    >
      <Highlighter size={15} />Extract…
    </button>
    <button
      disabled={corpus.layers.length === 0}
      onclick={() => dialogs.show(ExportDialog, { corpus, layerId: layer?.id })}
    >
      <Download size={15} />Export…
    </button>
    <MoreMenu
      label="More for this corpus"
      items={[
        { text: 'Labels…', run: () => dialogs.show(LabelsDialog, { corpus: corpus.name }) },
        { text: 'Link to concepts…', run: () => dialogs.show(LinkDialog, { corpus, layerId: layer?.id }) },
        { text: 'Import reports…', run: () => dialogs.show(PastImports, { corpus: corpus.name }) },
        {
          text: 'Replaced and withdrawn records…',
          run: () => dialogs.show(RetiredDialog, { corpus: corpus.name }),
        },
        { text: 'Authorities of patients’ ids…', run: () => dialogs.show(AuthoritiesDialog, {}) },
        { text: 'Save results for merging…', run: () => dialogs.show(SaveResultsDialog, { corpus }) },
        { text: 'Merge results…', run: () => dialogs.show(MergeResultsDialog, {}) },
        { text: 'Delete a run…', run: () => dialogs.show(DeleteRunDialog, { corpus }) },
        { text: 'Delete corpus…', run: () => confirmDelete(corpus.name) },
      ]}
    />
  {/if}
</div>

{#if corpus}
  {#if layer && !place.annotating}<LayerNotices {corpus} {layer} />{/if}
  <UndecidedNotice corpus={corpus.name} />
  <div class="panes">
    {#key corpus.name}<RecordList
        bind:this={list}
        {corpus}
        {documentId}
        onselect={(id) => (place.record = { corpus: corpus.name, id })}
      />{/key}
    {#if documentId !== undefined}<div class="pane">
        <VersionBar corpus={corpus.name} {documentId} />
        {#if place.annotating}
          <Annotator
            {documentId}
            {suggestionLayerId}
            onlayer={(id) => (chosenSource = id)}
            onfinished={() => list?.selectNextToAnnotate()}
          />
        {:else}
          <Reader
            {documentId}
            layerId={place.layerId}
            target={place.record?.target}
            onlayer={(id) => (place.layerId = id)}
          >
            {#snippet actions()}<RecordMenu {documentId} />{/snippet}
          </Reader>
        {/if}
      </div>{/if}
  </div>
{:else}
  <NoRecords />
{/if}
