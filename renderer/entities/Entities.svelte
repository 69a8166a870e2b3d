<script lang="ts">
  import Tags from '@lucide/svelte/icons/tags';
  import { shownLayer } from '../common/layers.ts';
  import Empty from '../components/Empty.svelte';
  import { isExtracting } from '../jobs/status.ts';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import NoRecords from '../records/NoRecords.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import LayerEntities from './LayerEntities.svelte';

  const app = getApp();
  const corpus = $derived(app.corpus);
  const layer = $derived(corpus && shownLayer(corpus.layers, app.place.layerId));
</script>

{#if corpus && layer}
  <LayerEntities {corpus} {layer} />
{:else}
  <div class="toolbar">
    <h1>Entities</h1>
    {#if corpus}<CorpusSelect />{/if}
  </div>
  {#if !corpus}
    <NoRecords />
  {:else if isExtracting(app.jobs, corpus.name)}
    <Empty icon={Tags} title="Extracting entities" text="They will appear here when the extraction ends." />
  {:else}
    <Empty
      icon={Tags}
      title="No entities yet"
      text="Have a model read this corpus. What it finds is listed and counted here."
    >
      <button class="primary" onclick={() => app.dialogs.show(ExtractDialog, {})}>Extract entities…</button>
    </Empty>
  {/if}
{/if}
