<script lang="ts">
  import Users from '@lucide/svelte/icons/users';
  import Empty from '../components/Empty.svelte';
  import { isExtracting } from '../jobs/status.ts';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import NoRecords from '../records/NoRecords.svelte';
  import Review from '../review/Review.svelte';
  import { reviewedIn } from '../review/session.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import CohortBuilder from './CohortBuilder.svelte';
  import { draftIn, layerFor } from './draft.ts';

  const app = getApp();
  const draft = draftIn(app.place);
  const reviewed = reviewedIn(app.place);
  const corpus = $derived(app.corpus);
  const layer = $derived(corpus && layerFor(corpus.layers, draft.cohort.model));
</script>

{#if reviewed.name}
  {#key reviewed.name}<Review name={reviewed.name} />{/key}
{:else if corpus && layer}
  <CohortBuilder {corpus} {layer} />
{:else}
  <div class="toolbar">
    <h1>Cohorts</h1>
    {#if corpus}<CorpusSelect />{/if}
  </div>
  {#if !corpus}
    <NoRecords />
  {:else if isExtracting(app.jobs, corpus.name)}
    <Empty
      icon={Users}
      title="Extracting entities"
      text="You can build a cohort here when the extraction ends."
    />
  {:else}
    <Empty
      icon={Users}
      title="No entities yet"
      text="A cohort is built from the problems, drugs and tests that a model finds. Have one read this corpus first."
    >
      <button class="primary" onclick={() => app.dialogs.show(ExtractDialog, {})}>Extract entities…</button>
    </Empty>
  {/if}
{/if}
