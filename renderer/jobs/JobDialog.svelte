<script lang="ts">
  import Facts from '../components/Facts.svelte';
  import Figures from '../components/Figures.svelte';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import CheckReport from './CheckReport.svelte';
  import EvaluationReport from './EvaluationReport.svelte';
  import ExportReport from './ExportReport.svelte';
  import ImportReport from './ImportReport.svelte';
  import JobLine from './JobLine.svelte';
  import { presentationOf } from './presentation.ts';
  import { isActive, statusLine } from './status.ts';

  let { id }: { id: number } = $props();
  const app = getApp();
  const job = $derived(app.jobs.find((other) => other.id === id));
</script>

{#if job}
  <Modal title={job.title} wide={presentationOf(job).wide} onclose={() => app.dialogs.close()}>
    {#if job.status !== 'done' || !job.result}
      <JobLine {job} />
    {:else}
      {#each job.warnings as text, index (index)}<Notice kind="warning" {text} />{/each}
      {const report = $derived(presentationOf(job).report?.(job.result, job.request))}
      {#if report}
        {#if report.figures}<Figures figures={report.figures} />{/if}
        {#if report.facts}<Facts facts={report.facts} />{/if}
        {#if report.imported}<ImportReport jobId={id} {...report.imported} />{/if}
        {#if report.exported}<ExportReport summary={report.exported} />{/if}
        {#if report.evaluation}<EvaluationReport evaluation={report.evaluation} />{/if}
        {#if report.checked}<CheckReport summary={report.checked} />{/if}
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
