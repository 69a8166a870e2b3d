<script lang="ts">
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import NoRecords from '../records/NoRecords.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Steps from './Steps.svelte';

  const app = getApp();
</script>

<div class="toolbar">
  <h1>Teach it your labels</h1>
  {#if app.corpus}<CorpusSelect />{/if}
</div>

{#if app.corpus}
  {#key app.corpus.name}<Steps corpus={app.corpus.name} />{/key}
{:else}
  <NoRecords />
{/if}
