<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { criteriaIn, type CohortDefinition } from '../../electron/contract/cohorts/definition.ts';
  import { findNamed, isSameName } from '../../electron/contract/names.ts';
  import type { Corpus, Layer } from '../../electron/contract/records.ts';
  import { layerName } from '../common/words.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Notice from '../components/Notice.svelte';
  import CorpusSelect from '../records/CorpusSelect.svelte';
  import { reviewedIn } from '../review/session.svelte.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { cohortLayers, draftIn, hasChanges, layerOfModel, modelOf } from './draft.ts';
  import ExportDialog from './ExportDialog.svelte';
  import { confirmDeleting, openCohort, openFile, save, saveAs, saveToFile } from './saved-cohorts.ts';

  interface Props {
    corpus: Corpus;
    layer: Layer;
    cohort: CohortDefinition;
    /** Whether it has been run without a refusal. */
    works: boolean;
  }
  let { corpus, layer, cohort, works }: Props = $props();
  const app = getApp();
  const draft = draftIn(app.place);
  const action = new Action();
  const list = new Query('cohorts.list', () => ({}));
  const saved = $derived(list.latest ?? []);
  const current = $derived(findNamed(saved, draft.savedName ?? undefined));
  const layers = $derived(cohortLayers(corpus.layers));
  const isReady = $derived(works && criteriaIn(cohort).length > 0);
  const isElsewhere = $derived(
    draft.cohort.corpus !== undefined && !isSameName(draft.cohort.corpus, corpus.name),
  );
  const isSaved = $derived(
    current !== undefined &&
      !hasChanges(draft) &&
      !isElsewhere &&
      layerOfModel(corpus.layers, current.definition.model) === layer,
  );
  const lacksRun = $derived(
    draft.cohort.corpus !== undefined && !layerOfModel(corpus.layers, draft.cohort.model),
  );
  let writtenTo = $derived<string | undefined>(void cohort);

  function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    const chosen = findNamed(saved, select.value);
    // The choice shows only once any question about unsaved changes has been answered.
    select.value = current?.name ?? '';
    openCohort(app, chosen?.definition, chosen?.name);
  }

  const saveUnderName = (): void => saveAs(app, cohort, saved, () => list.askAgain());

  function saveNow(): void {
    if (!current) return saveUnderName();
    void action.run(() => save(app, cohort, current.name, true).then(() => list.askAgain()));
  }

  /** Decisions belong to a saved cohort, so it is saved first. */
  function review(): void {
    const open = (): void => void (reviewedIn(app.place).name = draft.savedName!);
    if (isSaved) open();
    else if (current) void action.run(() => save(app, cohort, current.name, true).then(open));
    else saveAs(app, cohort, saved, open);
  }

  const items = $derived([
    { text: 'New cohort', run: () => openCohort(app) },
    { text: 'Open from a file…', run: () => action.run(() => openFile(app)) },
    ...(isReady
      ? [
          {
            text: 'Save the criteria to a file…',
            run: () => action.run(async () => (writtenTo = await saveToFile(app, cohort))),
          },
        ]
      : []),
    ...(isReady && current ? [{ text: 'Save under another name…', run: saveUnderName }] : []),
    ...(current ? [{ text: 'Delete this cohort…', run: () => confirmDeleting(app, current.name) }] : []),
  ]);
</script>

<div class="toolbar">
  <h1>Cohorts</h1>
  <select aria-label="Cohort" value={current?.name ?? ''} onchange={choose}>
    <option value="">New cohort</option>
    {#each saved as { name } (name)}<option>{name}</option>{/each}
  </select>
  <CorpusSelect />
  <select aria-label="Layer" bind:value={() => modelOf(layer), (model) => (draft.cohort.model = model)}>
    {#each layers as own (own.id)}<option value={modelOf(own)}>{layerName(own)}</option>{/each}
  </select>
  <span class="grow"></span>
  <button disabled={!isReady || isSaved || action.busy} onclick={saveNow}>
    {isSaved ? 'Saved' : current ? 'Save' : 'Save…'}
  </button>
  <button disabled={!isReady || action.busy} onclick={review}>
    {isSaved ? 'Review' : current ? 'Save and review' : 'Review…'}
  </button>
  <button
    class="primary"
    disabled={!isReady}
    onclick={() => app.dialogs.show(ExportDialog, { cohort, isReviewed: current ? false : undefined })}
  >
    <Download size={15} />Export…
  </button>
  <MoreMenu label="More for this cohort" {items} />
</div>
{#if action.error ?? list.error ?? writtenTo ?? (isElsewhere || lacksRun)}
  <div class="notice-bar stack tight">
    <Notice text={action.error ?? list.error} />
    <Notice kind="info" text={writtenTo && `The criteria were saved to ${writtenTo}.`} />
    {#if isElsewhere}
      <Notice
        kind="info"
        text="This cohort was made for the corpus “{draft.cohort
          .corpus}”. It is shown here for “{corpus.name}”."
      />
    {/if}
    {#if lacksRun}
      <Notice
        kind="warning"
        text="This corpus lacks the layer that the cohort was made for, so it is shown for “{layerName(
          layer,
        )}”."
      />
    {/if}
  </div>
{/if}

<style>
  select {
    max-width: 220px;
  }
  .notice-bar.stack > :global(p.notice) {
    flex: none;
  }
</style>
