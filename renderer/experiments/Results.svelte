<!-- An experiment's findings, tables and charts. -->
<script lang="ts">
  import { Tabs } from 'bits-ui';
  import {
    ANNOTATIONS_CHANGED,
    leakText,
    type Dashboard,
  } from '../../electron/contract/learning/experiments.ts';
  import FigureView from '../charts/FigureView.svelte';
  import { freeName } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import TableView from '../components/TableView.svelte';
  import JobLine from '../jobs/JobLine.svelte';
  import { isActive } from '../jobs/status.ts';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';

  const LONGEST_NAME = 90;
  /** The rest are under Details. */
  const MAIN_FIGURES = ['ladder', 'learning-curve', 'seeds', 'settings'];

  let { dashboard }: { dashboard: Dashboard } = $props();
  const app = getApp();
  const action = new Action();
  const { results, tables, figures } = $derived(dashboard);
  const { name: experiment, arms } = $derived(results);
  const layouts = $derived(tables.filter(({ id }) => id.startsWith('table-')));
  const armTable = $derived(tables.find(({ id }) => id === 'arms')!);
  const kept = $derived(
    app.place.remember(`results of ${results.createdAt}`, { tab: 'Results', adoptionId: 0 }),
  );
  const adoption = $derived(
    app.jobs.filter((job) => job.kind === 'experiment-adopt').find(({ id }) => id === kept.adoptionId),
  );

  function adopt(arm: string): void {
    const name = freeName(`${experiment} ${arm}`.slice(0, LONGEST_NAME).trim(), app.models);
    void action.run(
      async () =>
        (kept.adoptionId = (await app.startJob({ kind: 'experiment-adopt', experiment, arm, name })).id),
    );
  }

  function showErrors(arm: string): void {
    app.place.chooseCorpus(results.corpus);
    Object.assign(app.place, { screen: 'errors', candidate: { experiment, arm } });
  }
</script>

<Notice kind="warning" text={results.annotationsChanged ? ANNOTATIONS_CHANGED : null} />
{#each results.leaks as leak (leak.message)}<Notice
    kind="warning"
    text={leakText(leak, arms.length)}
  />{/each}
{#each arms.filter(({ failures }) => failures.length > 0) as { name, failures } (name)}
  <Notice text="“{name}” failed, in {failures.length} of its runs. {failures[0].message}" />
{/each}
{#if results.findings.length > 0}
  <ul class="stack tight" aria-label="Findings">
    {#each results.findings as finding (finding)}<li>{finding}</li>{/each}
  </ul>
{/if}

<Tabs.Root class="stack" bind:value={kept.tab}>
  <Tabs.List class="tabs">
    {#each ['Results', 'Details'] as value (value)}<Tabs.Trigger {value}>{value}</Tabs.Trigger>{/each}
  </Tabs.List>
  <Tabs.Content value={kept.tab} tabindex={-1}>
    <div class="stack results">
      {#if kept.tab === 'Results'}
        {#if layouts.length > 0}
          <div class="layouts">
            {#each layouts as table (table.id)}<TableView {table} />{/each}
          </div>
        {/if}
        <TableView table={armTable}>
          {#snippet actions(row)}
            {const { name, done } = $derived(arms[row])}
            {#if done > 0}
              <div class="row">
                <button class="link" aria-label="Errors of {name}" onclick={() => showErrors(name)}>
                  Errors
                </button>
                <button
                  class="link"
                  aria-label="Use {name}"
                  title={results.plan.folds
                    ? 'Train this arm on all of the notes, to extract with'
                    : 'Extract with this arm’s best model'}
                  disabled={adoption && isActive(adoption)}
                  onclick={() => adopt(name)}
                >
                  Use
                </button>
              </div>
            {/if}
          {/snippet}
        </TableView>
        <Notice text={action.error} />
        {#if adoption && adoption.status !== 'done' && !adoption.dismissed}
          <JobLine job={adoption}>
            {#snippet before()}<strong>
                {results.plan.folds ? 'Training on all of the notes' : 'Keeping the model'}
              </strong>{/snippet}
          </JobLine>
        {:else if adoption?.result && adoption.result.name === app.models[0]?.name}
          {const model = $derived(adoption.result.name)}
          <div class="row" {@attach (row) => row.scrollIntoView({ block: 'nearest' })}>
            <div class="grow">
              <Notice kind="info" text="“{model}” is now the model that Extract offers first." />
            </div>
            <button class="primary" onclick={() => app.dialogs.show(ExtractDialog, { model })}>
              Extract entities…
            </button>
          </div>
        {/if}
      {:else}
        {#each tables.filter((table) => table !== armTable && !layouts.includes(table)) as table (table.id)}<TableView
            {table}
          />{:else}
          <p class="muted">Details appear when the first run ends.</p>
        {/each}
        {#each new Set(arms.flatMap(({ warnings }) => warnings)) as text (text)}<Notice
            kind="info"
            {text}
          />{/each}
      {/if}
      {#each figures.filter(({ id }) => MAIN_FIGURES.includes(id) === (kept.tab === 'Results')) as figure (figure.id)}<FigureView
          {figure}
        />{/each}
    </div>
  </Tabs.Content>
</Tabs.Root>

<style>
  ul {
    padding-left: 18px;
  }
  .results {
    gap: 26px;
  }
  .layouts {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(400px, 100%), 1fr));
    gap: 22px 32px;
  }
</style>
