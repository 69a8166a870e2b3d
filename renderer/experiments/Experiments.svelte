<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Plus from '@lucide/svelte/icons/plus';
  import { findNamed } from '../../electron/contract/names.ts';
  import Empty from '../components/Empty.svelte';
  import NamedList from '../components/NamedList.svelte';
  import Notice from '../components/Notice.svelte';
  import { pendingJobs } from '../jobs/pending.ts';
  import PendingJob from '../jobs/PendingJob.svelte';
  import NeedsAnnotations from '../models/NeedsAnnotations.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import Dashboard from './Dashboard.svelte';
  import PlanDialog from './PlanDialog.svelte';

  const app = getApp();
  const action = new Action();
  const rows = $derived([
    ...pendingJobs(app.jobs, 'experiment', app.experiments),
    ...app.experiments.map((experiment) => ({
      name: experiment.name,
      badge: experiment.failed > 0 ? `${experiment.failed} failed` : undefined,
      detail: `${experiment.done} of ${experiment.runs} runs, on ${experiment.corpus}`,
      experiment,
    })),
  ]);
  const row = $derived(findNamed(rows, app.place.experiment ?? undefined) ?? rows.at(0));

  function create(): void {
    if (app.corpora.some(({ annotated }) => annotated > 0)) app.dialogs.show(PlanDialog, {});
    else app.dialogs.show(NeedsAnnotations, { title: 'New experiment' });
  }

  async function open(): Promise<void> {
    const [path] = await app.dialogs.pick({ mode: 'file', title: 'Open a plan' });
    if (path) app.dialogs.show(PlanDialog, { opened: await app.call('experiments.readPlan', { path }) });
  }
</script>

<div class="toolbar">
  <h1>Experiments</h1>
  <span class="grow clip muted">Which way of training works best on your notes?</span>
  <button onclick={() => action.run(open)}>Open a plan…</button>
  <button class="primary" onclick={create}><Plus size={15} />New experiment…</button>
</div>
{#if action.error}<div class="notice-bar"><Notice text={action.error} /></div>{/if}

{#if row}
  <NamedList
    wide
    label="Experiments"
    {rows}
    selected={row}
    onselect={(name) => (app.place.experiment = name)}
  >
    {#if 'experiment' in row}<Dashboard experiment={row.experiment} />{:else}<PendingJob job={row.job} />{/if}
  </NamedList>
{:else}
  <Empty
    icon={FlaskConical}
    title="No experiments yet"
    text="An experiment trains several kinds of tagger on your annotated notes, a few times each, and says which differences are real. Start with the quick comparison."
  />
{/if}
