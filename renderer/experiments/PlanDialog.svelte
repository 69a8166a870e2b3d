<!-- Puts a plan together, says what it will take, and runs it. -->
<script lang="ts">
  import {
    experimentPlan,
    MOST_FOLDS,
    MOST_SEEDS,
    templateFacts,
    templates,
    type Design,
    type ExperimentPlan,
    type TemplateRequest,
  } from '../../electron/contract/learning/experiment-plan.ts';
  import { forecastText } from '../../electron/contract/learning/experiments.ts';
  import { defaultSettings } from '../../electron/contract/learning/training-defaults.ts';
  import { namesOf } from '../common/choices.ts';
  import { freeName, plural } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import SettingsFields from '../models/SettingsFields.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { keepChoices } from '../state/keep-choices.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { carriedOver, type EditedPlan } from './carry-over.ts';
  import { additionTo, choicesFor, type PlanList } from './draft.ts';
  import ItemFields from './ItemFields.svelte';
  import PlanItems from './PlanItems.svelte';
  import TemplateFields from './TemplateFields.svelte';

  const USUAL = { seeds: 3, folds: 5 };
  const itemTitles: Record<PlanList, string> = {
    arms: 'Add an arm',
    grids: 'Add a grid',
    embeddings: 'Add an embedding to train',
    sources: 'Add a source model to train',
  };

  /** `earlier` is an experiment to add to, and `opened` a plan from a file. */
  const { earlier, opened }: { earlier?: Design; opened?: ExperimentPlan } = $props();
  const app = getApp();
  const action = new Action();
  const annotated = app.corpora.filter((corpus) => corpus.annotated > 0);
  const given = $derived(opened ?? (earlier && additionTo(earlier)));
  let usesTemplate = $derived(!given);
  let request = $state.raw<TemplateRequest>({
    template: 'quick',
    corpus: (annotated.find(({ name }) => name === app.corpus?.name) ?? annotated[0])?.name,
    sources: [],
  });
  let edited = $state.raw<EditedPlan>();
  // Escape and a lock leave the plan to come back to. Only Cancel and Run end it.
  const key = $derived(opened ? `plan ${JSON.stringify(opened)}` : `plan for ${earlier?.name ?? ''}`);
  keepChoices(
    () => key,
    () => ({ usesTemplate, request, edited }),
    (kept) => {
      if (kept.edited && app.corpusNamed(kept.edited.plan.corpus)) ({ usesTemplate, request, edited } = kept);
    },
  );
  const template = new Query('experiments.template', () => (usesTemplate ? request : null), {
    lasting: true,
  });

  function startingPlan(): ExperimentPlan {
    const { corpus } = request;
    const folds = app.corpusNamed(corpus)?.splits.test ? undefined : USUAL.folds;
    const fresh = template.latest ?? { name: `${corpus}-experiment`, corpus, seeds: USUAL.seeds, folds };
    return given ?? { ...fresh, name: freeName(fresh.name, app.experiments) };
  }
  const base = $derived(startingPlan());
  const plan = $derived(edited ? carriedOver(edited, base) : base);
  const edit = (next: ExperimentPlan): void => void (edited = { base, plan: next });
  let adding = $state<PlanList | null>(null);
  let item = $state<ItemFields>();

  const hasArms = $derived(Boolean(earlier ?? (plan.arms?.length || plan.grids?.length)));
  const forecast = new Query('experiments.forecast', () => (hasArms ? { plan } : null), {
    delayMs: 400,
    lasting: true,
  });
  const choices = $derived(choicesFor(app, plan, earlier));
  const testNotes = $derived(app.corpusNamed(plan.corpus)?.splits.test);
  const change = (fields: Partial<ExperimentPlan>): void => edit({ ...plan, ...fields });
  const canRun = $derived(Boolean(forecast.value?.runsLeft) && !template.loading && !template.error);

  function chooseTemplate(chosen: TemplateRequest['template'] | undefined): void {
    usesTemplate = chosen !== undefined;
    request = { ...request, template: chosen ?? request.template };
  }

  function finish(): void {
    app.place.choices.delete(key);
    app.dialogs.close();
  }

  async function submit(): Promise<void> {
    if (item) {
      edit(item.added());
      adding = null;
      return;
    }
    await app.startJob({ kind: 'experiment', plan: experimentPlan.parse(plan) });
    app.place.experiment = plan.name.trim();
    finish();
  }

  async function save(): Promise<void> {
    const out = await app.dialogs.pickToSave('Save the plan', `${plan.name}.json`);
    if (out) await app.call('experiments.writePlan', { plan, out });
  }

  function goBackOr(close: () => void): void {
    action.error = null;
    if (adding) adding = null;
    else close();
  }
</script>

<Modal
  wide
  title={adding ? itemTitles[adding] : earlier ? `Add to ${earlier.name}` : 'New experiment'}
  onclose={() => goBackOr(() => app.dialogs.close())}
  onsubmit={() => action.run(submit)}
>
  {#if adding}
    <ItemFields list={adding} {plan} {choices} bind:this={item} />
  {:else}
    {#if earlier}
      <p>
        It has {plural(earlier.arms.length, 'arm')} and {plural(earlier.seeds.length, 'seed')}. Only the runs
        that are missing or have failed will be done.
      </p>
    {:else if !opened}
      <div class="columns">
        <SelectField
          label="Annotated corpus"
          options={namesOf(annotated)}
          bind:value={
            () => request.corpus, (corpus) => (request = { template: request.template, corpus, sources: [] })
          }
        />
        <SelectField
          label="Template"
          hint={usesTemplate ? templateFacts[request.template].asks : undefined}
          options={[
            ...templates.map((key) => [key, templateFacts[key].title] as const),
            [undefined, 'None: my own arms'],
          ]}
          bind:value={() => (usesTemplate ? request.template : undefined), chooseTemplate}
        />
      </div>
      {#if usesTemplate}<TemplateFields
          {request}
          onchange={(parts) => (request = { ...request, ...parts })}
        />{/if}
    {/if}
    <div class="settings-grid">
      {#if !earlier}<TextField
          label="Name"
          maxlength={100}
          bind:value={() => plan.name, (name) => change({ name })}
        />{/if}
      <NumberField
        label="Seeds"
        hint="How many times each arm is trained."
        required
        min={earlier?.seeds.length ?? 1}
        max={MOST_SEEDS}
        bind:value={
          () => (Array.isArray(plan.seeds) ? plan.seeds.length : plan.seeds), (seeds) => change({ seeds })
        }
      />
      {#if !earlier}
        <NumberField
          label="Folds"
          hint={testNotes
            ? 'To cross-validate instead of using the test split.'
            : 'There is no test split, so it cross-validates.'}
          placeholder={testNotes ? 'None' : undefined}
          min={2}
          max={MOST_FOLDS}
          bind:value={() => plan.folds, (folds) => change({ folds })}
        />
      {/if}
    </div>
    <PlanItems
      bind:plan={() => plan, edit}
      hasOtherCorpora={choices.corpora.length > 0}
      onadd={(list) => (adding = list)}
    />
    <details>
      <summary>Settings for every {earlier ? 'new ' : ''}arm</summary>
      <div class="stack">
        <SettingsFields
          defaults={defaultSettings(plan.defaults?.recipe ?? 'auto')}
          fixed={[]}
          hidden={['seed']}
          bind:changed={
            () => plan.defaults?.settings ?? {},
            (settings) => change({ defaults: { ...plan.defaults, settings } })
          }
        />
      </div>
    </details>
  {/if}
  {#snippet footer()}
    <Notice text={action.error ?? (adding ? null : (template.error ?? forecast.error))} />
    {#if !adding}
      <p class="grow" role="status">
        {#if forecast.value}{forecastText(forecast.value)}{:else if template.loading || forecast.loading}
          <span class="muted">Checking the plan, and timing a short trial…</span>
        {/if}
      </p>
      {#if !earlier}<button type="button" disabled={!hasArms} onclick={() => action.run(save)}>
          Save plan…
        </button>{/if}
    {/if}
    <button type="button" onclick={() => goBackOr(finish)}>{adding ? 'Back' : 'Cancel'}</button>
    <button class="primary" disabled={action.busy || (!adding && !canRun)}>
      {adding ? 'Add' : 'Run'}
    </button>
  {/snippet}
</Modal>
