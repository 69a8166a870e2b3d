<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Highlighter from '@lucide/svelte/icons/highlighter';
  import Plus from '@lucide/svelte/icons/plus';
  import { shownLayer } from '../common/layers.ts';
  import { count, plural } from '../common/words.ts';
  import ConfirmDialog from '../components/ConfirmDialog.svelte';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Reader from '../reader/Reader.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import type { Corpus } from '../../electron/contract/records.ts';
  import CorpusSelect from './CorpusSelect.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import ExtractDialog from './ExtractDialog.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import NoRecords from './NoRecords.svelte';
  import PastImports from './PastImports.svelte';
  import RecordList from './RecordList.svelte';

  const app = getApp();
  const { dialogs, place } = app;
  const corpus = $derived(app.corpus);
  const extracted = $derived(corpus?.layers.some(({ kind }) => kind === 'run'));

  const documentId = $derived(place.record?.corpus === corpus?.name ? place.record?.id : undefined);

  function confirmDelete({ name, documents }: Corpus): void {
    dialogs.show(ConfirmDialog, {
      title: `Delete the corpus “${name}”?`,
      text: `Its ${plural(documents, 'record')}, their annotations and every entity found in them will be deleted from this workspace. This cannot be undone. The files that you imported are not touched.`,
      verb: 'Delete corpus',
      async onconfirm() {
        await app.call('corpora.delete', { name });
        place.record = null;
        await app.refresh();
      },
    });
  }
</script>

<div class="toolbar">
  <h1>Records</h1>
  {#if corpus}
    <CorpusSelect />
    <span class="grow clip muted">
      {plural(corpus.documents, 'record')}{corpus.annotated ? `, ${count(corpus.annotated)} annotated` : ''}
    </span>
    <button onclick={() => dialogs.show(ImportDialog, {})}><Plus size={15} />Import…</button>
    <button class={{ primary: !extracted }} onclick={() => dialogs.show(ExtractDialog, {})}>
      <Highlighter size={15} />Extract…
    </button>
    <button
      disabled={corpus.layers.length === 0}
      onclick={() =>
        dialogs.show(ExportDialog, { corpus, layerId: shownLayer(corpus.layers, place.layerId)?.id })}
    >
      <Download size={15} />Export…
    </button>
    <MoreMenu
      label="More for this corpus"
      items={[
        { text: 'Import reports…', run: () => dialogs.show(PastImports, { corpus: corpus.name }) },
        { text: 'Delete corpus…', run: () => confirmDelete(corpus) },
      ]}
    />
  {/if}
</div>

{#if corpus}
  <div class="panes">
    {#key corpus.name}<RecordList
        {corpus}
        {documentId}
        onselect={(id) => (place.record = { corpus: corpus.name, id })}
      />{/key}
    {#if documentId !== undefined}
      <Reader {documentId} layerId={place.layerId} onlayer={(id) => (place.layerId = id)} />
    {/if}
  </div>
{:else}
  <NoRecords />
{/if}
