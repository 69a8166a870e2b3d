<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { plural } from '../common/words.ts';
  import NamedList from '../components/NamedList.svelte';
  import { pendingJobs } from '../jobs/pending.ts';
  import PendingJob from '../jobs/PendingJob.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import EmbeddingDetails from './EmbeddingDetails.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import { methodName } from './methods.ts';
  import TrainDialog from './TrainDialog.svelte';

  const app = getApp();
  const rows = $derived([
    ...app.embeddings.map((embedding) => ({
      name: embedding.name,
      badge: embedding.builtIn ? 'built in' : undefined,
      detail: [
        methodName(embedding),
        `${embedding.width} wide`,
        embedding.words && plural(embedding.words, 'word'),
      ]
        .filter(Boolean)
        .join(' · '),
      embedding,
    })),
    ...pendingJobs(app.jobs, 'embedding', app.embeddings),
  ]);
  const row = $derived(rows.find(({ name }) => name === app.place.embedding) ?? rows.at(0));
</script>

<div class="toolbar">
  <h1>Embeddings</h1>
  <span class="grow clip muted">
    What words mean, learnt from notes with no annotation. Models build on them.
  </span>
  <button onclick={() => app.dialogs.show(ImportDialog, {})}>Import…</button>
  <button class="primary" onclick={() => app.dialogs.show(TrainDialog, {})}>
    <Plus size={15} />Train an embedding…
  </button>
</div>

{#if row}
  <NamedList label="Embeddings" {rows} selected={row} onselect={(name) => (app.place.embedding = name)}>
    {#if 'embedding' in row}
      <EmbeddingDetails embedding={row.embedding} />
    {:else}<PendingJob job={row.job} />{/if}
  </NamedList>
{/if}
