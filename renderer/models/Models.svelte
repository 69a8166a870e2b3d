<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { plural } from '../common/words.ts';
  import NamedList from '../components/NamedList.svelte';
  import { pendingJobs } from '../jobs/pending.ts';
  import PendingJob from '../jobs/PendingJob.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import ImportDialog from './ImportDialog.svelte';
  import ModelDetails from './ModelDetails.svelte';
  import TrainDialog from './TrainDialog.svelte';

  const app = getApp();
  const rows = $derived([
    ...app.models.map((model) => ({
      name: model.name,
      badge: model.builtIn ? 'built in' : undefined,
      detail: model.labels.length > 4 ? plural(model.labels.length, 'label') : model.labels.join(', '),
      model,
    })),
    ...pendingJobs(app.jobs, 'model', app.models),
  ]);
  const row = $derived(rows.find(({ name }) => name === app.place.model) ?? rows.at(0));
</script>

<div class="toolbar">
  <h1>Models</h1>
  <span class="grow clip muted">A model finds the kinds of entity that it was trained on.</span>
  <button onclick={() => app.dialogs.show(ImportDialog, {})}>Import…</button>
  <button class="primary" onclick={() => app.dialogs.show(TrainDialog, {})}>
    <Plus size={15} />Train a model…
  </button>
</div>

{#if row}
  <NamedList label="Models" {rows} selected={row} onselect={(name) => (app.place.model = name)}>
    {#if 'model' in row}<ModelDetails model={row.model} />{:else}<PendingJob job={row.job} />{/if}
  </NamedList>
{/if}
