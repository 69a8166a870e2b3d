<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { plural } from '../common/words.ts';
  import NamedList from '../components/NamedList.svelte';
  import { pendingJobs } from '../jobs/pending.ts';
  import PendingJob from '../jobs/PendingJob.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import ImportDialog from './ImportDialog.svelte';
  import VocabularyDetails from './VocabularyDetails.svelte';

  const app = getApp();
  const rows = $derived([
    ...app.vocabularies.map((vocabulary) => ({
      name: vocabulary.name,
      badge: vocabulary.builtIn ? 'built in' : undefined,
      detail: plural(vocabulary.concepts, 'concept'),
      vocabulary,
    })),
    ...pendingJobs(app.jobs, 'vocabulary', app.vocabularies),
  ]);
  const row = $derived(rows.find(({ name }) => name === app.place.vocabulary) ?? rows.at(0));
</script>

<div class="toolbar">
  <h1>Vocabularies</h1>
  <span class="grow clip muted">The concepts and codes that entities are linked to.</span>
  <button class="primary" onclick={() => app.dialogs.show(ImportDialog, {})}>
    <Plus size={15} />Import a vocabulary…
  </button>
</div>

{#if row}
  <NamedList
    label="Vocabularies"
    {rows}
    selected={row}
    onselect={(name) => (app.place.vocabulary = name)}
    wide
  >
    {#if 'vocabulary' in row}
      <VocabularyDetails vocabulary={row.vocabulary} />
    {:else}<PendingJob job={row.job} />{/if}
  </NamedList>
{/if}
