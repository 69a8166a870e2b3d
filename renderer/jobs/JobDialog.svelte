<script lang="ts">
  import Modal from '../components/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import EvaluationReport from './EvaluationReport.svelte';
  import ExportReport from './ExportReport.svelte';
  import ImportReport from './ImportReport.svelte';
  import JobLine from './JobLine.svelte';
  import { isActive, statusLine } from './status.ts';

  let { id }: { id: number } = $props();
  const app = getApp();
  const job = $derived(app.jobs.find((other) => other.id === id));
</script>

{#if job}
  <Modal
    title={job.title}
    wide={job.kind === 'import' || job.kind === 'evaluate'}
    onclose={() => app.dialogs.close()}
  >
    {#if job.status !== 'done' || !job.result}
      <JobLine {job} />
    {:else}
      {#each job.warnings as text, index (index)}<Notice kind="warning" {text} />{/each}
      {#if job.kind === 'import'}
        <ImportReport jobId={id} roots={job.request.paths} summary={job.result} />
      {:else if job.kind === 'evaluate'}
        <EvaluationReport evaluation={job.result} />
      {:else if job.kind === 'export' || job.kind === 'tag'}
        <ExportReport summary={job.result} />
      {:else}
        <p>{statusLine(job)}</p>
      {/if}
    {/if}
    {#snippet footer()}
      <button class="primary" data-focus-first>
        {isActive(job) ? 'Keep working' : 'Done'}
      </button>
    {/snippet}
  </Modal>
{/if}
