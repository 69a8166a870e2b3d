<script lang="ts">
  import { count, fileSize, plural } from '../common/words.ts';
  import Facts from '../components/Facts.svelte';
  import Figures from '../components/Figures.svelte';
  import Modal from '../components/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import CheckReport from './CheckReport.svelte';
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
    wide={['import', 'ingest', 'evaluate', 'check'].includes(job.kind)}
    onclose={() => app.dialogs.close()}
  >
    {#if job.status !== 'done' || !job.result}
      <JobLine {job} />
    {:else}
      {#each job.warnings as text, index (index)}<Notice kind="warning" {text} />{/each}
      {#if job.kind === 'import'}
        <ImportReport jobId={id} roots={job.request.paths} summary={job.result} />
      {:else if job.kind === 'ingest'}
        {const { files, extracted } = $derived(job.result)}
        <Facts
          facts={{
            Files: `${count(files.read)} new or changed, ${count(files.known)} read before`,
            ...Object.fromEntries(
              extracted.map(({ model, documents, entities }) => [
                `Found by ${model}`,
                `${plural(entities, 'entity', 'entities')} in ${plural(documents, 'record')}`,
              ]),
            ),
          }}
        />
        {#if files.read > 0}<ImportReport jobId={id} roots={job.request.paths} summary={job.result} />{/if}
      {:else if job.kind === 'results-export'}
        <Figures figures={{ Records: count(job.result.documents), Entities: count(job.result.entities) }} />
        <Facts facts={{ 'Saved to': job.result.path }} />
      {:else if job.kind === 'results-merge'}
        {const { model, merged, alreadyDone, missing, skippedAsDeleted } = $derived(job.result)}
        <Figures
          figures={{
            'Records merged': count(merged),
            'Done before': count(alreadyDone),
            'Still without results': count(missing),
            ...(skippedAsDeleted > 0 && { 'Skipped as deleted': count(skippedAsDeleted) }),
          }}
        />
        <Facts facts={{ Model: model }} />
      {:else if job.kind === 'backup'}
        {const { path, bytes, encrypted } = $derived(job.result)}
        <Facts facts={{ 'Saved to': path, Size: fileSize(bytes), Encrypted: encrypted ? 'Yes' : 'No' }} />
      {:else if job.kind === 'check'}
        <CheckReport summary={job.result} />
      {:else if job.kind === 'audit-export'}
        {const { path, entries, lastHash } = $derived(job.result)}
        <Facts facts={{ 'Saved to': path, Entries: count(entries), 'Last hash': lastHash }} />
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
