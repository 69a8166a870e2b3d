<script lang="ts">
  import { designText, type ExperimentSummary } from '../../electron/contract/learning/experiments.ts';
  import { isSameName } from '../../electron/contract/names.ts';
  import { confirmDeletion } from '../components/dialogs/confirm-deletion.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Notice from '../components/Notice.svelte';
  import JobLine from '../jobs/JobLine.svelte';
  import { isActive } from '../jobs/status.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import PlanDialog from './PlanDialog.svelte';
  import ReportDialog from './ReportDialog.svelte';
  import Results from './Results.svelte';

  let { experiment }: { experiment: ExperimentSummary } = $props();
  const app = getApp();
  const action = new Action();
  const { name, runs, done, failed } = $derived(experiment);
  const kept = $derived(app.place.remember<{ baseline?: string }>(`baseline of ${experiment.createdAt}`, {}));
  const query = new Query('experiments.get', () => ({ name, ...kept, revision: [runs, done, failed] }), {
    lasting: true,
  });
  const results = $derived(query.latest?.results);
  const job = $derived(
    app.jobs.find((other) => other.kind === 'experiment' && isSameName(other.request.plan.name, name)),
  );
  const isRunning = $derived(job !== undefined && isActive(job));

  async function savePlan(): Promise<void> {
    const out = await app.dialogs.pickToSave('Save the plan', `${name}.json`);
    if (out) await app.call('experiments.writePlan', { plan: results?.plan, out });
  }

  const ON_DELETING =
    'Its results will be deleted. Its embeddings and source models stay, and so does any model that you chose to use.';
  const confirmDelete = (): void => confirmDeletion(app, 'experiment', name, ON_DELETING);
</script>

<div class="stack tight">
  <div class="row">
    <h2 class="grow clip">{name}</h2>
    {#if results}
      {#if results.arms.length > 1}
        <label class="check muted">
          Test against
          <select bind:value={() => kept.baseline ?? results.baseline, (arm) => (kept.baseline = arm)}>
            {#each results.arms as arm (arm.name)}<option>{arm.name}</option>{/each}
          </select>
        </label>
      {/if}
      <button onclick={() => app.dialogs.show(PlanDialog, { earlier: results.plan })}>
        {done < runs && !isRunning ? 'Finish or add…' : 'Add arms or seeds…'}
      </button>
      <button
        disabled={done === 0}
        onclick={() => app.dialogs.show(ReportDialog, { experiment: name, baseline: results.baseline })}
      >
        Save report…
      </button>
    {/if}
    <MoreMenu
      label="More actions"
      items={[
        { text: 'Save plan…', run: () => action.run(savePlan) },
        { text: 'Delete…', run: confirmDelete },
      ]}
    />
  </div>
  {#if results}<p class="muted">
      {results.plan.description ? `${results.plan.description}. ` : ''}{designText(results)}
    </p>{/if}
  {#if job && job.status !== 'done' && !job.dismissed}<JobLine job={{ ...job, warnings: [] }} />{/if}
  <Notice text={action.error ?? query.error} />
</div>
{#if query.latest}<Results dashboard={query.latest} />{/if}

<style>
  select {
    max-width: 170px;
    color: var(--text);
  }
  label {
    white-space: nowrap;
  }
</style>
