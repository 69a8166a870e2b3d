<!-- A new arm, grid, source model or embedding for a plan. -->
<script lang="ts">
  import type { ExperimentPlan } from '../../electron/contract/learning/experiment-plan.ts';
  import {
    embeddingMethods,
    kindFacts,
    methodFacts,
    type EmbeddingMethod,
  } from '../../electron/contract/learning/embedding-kinds.ts';
  import { NO_SOURCE } from '../../electron/contract/learning/settings.ts';
  import { namesOf } from '../common/choices.ts';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import CorporaField from '../embeddings/CorporaField.svelte';
  import StrategyFields, { type Choices } from '../models/StrategyFields.svelte';
  import { withItem, type PlanList } from './draft.ts';
  import GridFields from './GridFields.svelte';

  let { list, plan, choices }: { list: PlanList; plan: ExperimentPlan; choices: Choices } = $props();
  let name = $state('');
  let notes = $state<number>();
  let corpus = $derived(choices.corpora[0]);
  let method = $state<EmbeddingMethod>('word2vec');
  const { kind } = $derived(methodFacts[method]);
  let tune = $derived<string | undefined>(void method);
  let corpora = $state<string[]>([]);
  let size = $state<{ width?: number; epochs?: number }>({});
  let fields = $state<StrategyFields>();
  let grid = $state<GridFields>();

  /** The plan with the new item in it. */
  export function added(): ExperimentPlan {
    if (list === 'embeddings') {
      if (corpora.length === 0) throw new Error('Tick at least one corpus to learn from.');
      return withItem(plan, list, {
        name,
        method,
        tune,
        corpora: [...corpora],
        settings: { epochs: size.epochs, width: tune ? undefined : size.width },
      });
    }
    const strategy = { name, ...fields!.strategy() };
    if (list === 'sources') return withItem(plan, list, { ...strategy, corpus });
    if (list === 'arms') return withItem(plan, list, { ...strategy, notes });
    const vary = grid!.vary();
    // A model brings its own embedding, so what the grid varies decides the other.
    const tied =
      'from' in vary
        ? { embedding: undefined, layers: undefined }
        : 'embedding' in vary
          ? { from: NO_SOURCE, layers: undefined }
          : {};
    return withItem(plan, list, { ...strategy, ...tied, notes, vary });
  }
</script>

<TextField label="Name" maxlength={100} {@attach (input) => input.focus()} bind:value={name} />
{#if list === 'embeddings'}
  <div class="columns">
    <SelectField label="Method" options={embeddingMethods.map((key) => [key, key])} bind:value={method} />
    {#if kindFacts[kind].tunable}
      <SelectField
        label="{kindFacts[kind].title} to tune"
        options={[
          [undefined, 'None: train a new one'],
          ...namesOf(choices.embeddings.filter((other) => other.kind === kind)),
        ]}
        bind:value={tune}
      />
    {/if}
    {#if !tune}<NumberField label="Width" placeholder="256" bind:value={size.width} />{/if}
    <NumberField label="Epochs" placeholder="The usual" bind:value={size.epochs} />
  </div>
  <CorporaField bind:chosen={corpora} />
{:else}
  {#if list === 'grids'}
    <GridFields {choices} bind:this={grid} />
    <h3>Whatever is not varied</h3>
  {:else if list === 'sources'}
    <SelectField
      label="Corpus to learn from"
      options={choices.corpora.map((other) => [other, other])}
      bind:value={corpus}
    />
  {/if}
  <StrategyFields {choices} defaults={plan.defaults} hidden={['seed']} bind:this={fields}>
    {#if list !== 'sources'}
      <NumberField
        label="Training notes"
        hint="To see what fewer would give. Each seed draws its own."
        placeholder="All"
        bind:value={notes}
      />
    {/if}
  </StrategyFields>
{/if}
