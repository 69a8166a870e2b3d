<!-- A job's progress or ending, with Cancel or Resume, its warnings and its error. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Job } from '../../electron/contract/jobs.ts';
  import Notice from '../components/Notice.svelte';
  import RemoveButton from '../components/RemoveButton.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { presentationOf } from './presentation.ts';
  import { isActive, statusLine } from './status.ts';

  let {
    job,
    dismissible = false,
    before,
    after,
  }: { job: Job; dismissible?: boolean; before?: Snippet; after?: Snippet } = $props();
  const app = getApp();
  const action = new Action();
  const line = $derived(statusLine(job));

  const failure = $derived.by(() => {
    if (job.status !== 'failed' || !job.error) return null;
    return presentationOf(job).explainFailure?.(job.request, job.error.message) ?? job.error.message;
  });

  function ask(name: 'jobs.cancel' | 'jobs.resume' | 'jobs.dismiss'): void {
    void action.run(() => app.call(name, { id: job.id }));
  }

  /** A file that is in the way in a folder is found only as the export is written. */
  async function replace(): Promise<void> {
    const { id, request } = job;
    const refusal = `Every file that is in the way will be replaced. ${failure}`;
    if (!('out' in request) || !(await app.dialogs.askToReplace(refusal))) return;
    const started = await app.startJob({ ...request, overwrite: true });
    const { open } = app.dialogs;
    if (open?.props.id === id) app.dialogs.show(open.component, { id: started.id });
    await app.call('jobs.dismiss', { id });
  }
</script>

<div class="stack tight">
  <div class="row">
    {@render before?.()}
    <span class="grow clip muted" title={line}>{line}</span>
    {#if job.status === 'running'}
      <span class="bar">
        {#if job.progress?.total}
          <progress aria-label="Progress" max={job.progress.total} value={job.progress.done}></progress>
        {:else}
          <progress aria-label="Progress"></progress>
        {/if}
      </span>
    {/if}
    {#if isActive(job)}
      <button type="button" class="quiet" disabled={job.cancelRequested} onclick={() => ask('jobs.cancel')}>
        Cancel
      </button>
    {:else if job.error?.code === 'already-exists' && 'out' in job.request}
      <button type="button" class="quiet" onclick={() => action.run(replace)}>Replace…</button>
    {:else if job.status !== 'done'}
      <button type="button" class="quiet" onclick={() => ask('jobs.resume')}>
        {job.status === 'failed' ? 'Try again' : 'Resume'}
      </button>
    {/if}
    {@render after?.()}
    {#if dismissible && !isActive(job)}
      <RemoveButton label="Dismiss" title="Dismiss" onclick={() => ask('jobs.dismiss')} />
    {/if}
  </div>
  {#each job.warnings as text, index (index)}<Notice kind="warning" {text} />{/each}
  <Notice text={action.error ?? failure} />
</div>

<style>
  .bar {
    display: flex;
    flex: 0 0 150px;
  }
</style>
