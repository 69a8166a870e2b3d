<script lang="ts">
  import { dateAndTime } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import { showJob } from '../jobs/results.ts';
  import { statusLine } from '../jobs/status.ts';
  import { getApp } from '../state/app.svelte.ts';

  let { corpus }: { corpus: string } = $props();
  const app = getApp();
  const imports = $derived(
    app.jobs.filter(
      (job) => (job.kind === 'import' || job.kind === 'ingest') && job.request.corpus === corpus,
    ),
  );
</script>

<Modal title="Imports into {corpus}">
  {#each imports as job (job.id)}
    <div class="row">
      <span class="grow">{dateAndTime(job.createdAt)}<br /><span class="muted">{statusLine(job)}</span></span>
      <button type="button" onclick={() => showJob(app, job)}>Show report</button>
    </div>
  {:else}
    <p class="muted">There is no report for this corpus.</p>
  {/each}
</Modal>
