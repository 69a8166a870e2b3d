<!-- How a tagger is to be trained: all that `train` takes but its corpus and its name. -->
<script lang="ts" module>
  import type { EmbeddingSummary, ModelSummary } from '../../electron/contract/learning/settings.ts';

  /** What can be chosen, whether it is in the workspace or yet to be trained. */
  export interface Choices {
    models: (Pick<ModelSummary, 'name'> & Partial<Pick<ModelSummary, 'settings' | 'embedding'>>)[];
    embeddings: Pick<EmbeddingSummary, 'name' | 'kind'>[];
    /** The other annotated corpora. */
    corpora: string[];
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TrainingStrategy } from '../../electron/contract/learning/experiment-plan.ts';
  import {
    inheritedSettings,
    NO_SOURCE,
    recipes,
    type Recipe,
    type TaggerSettings,
    type TransferMode,
  } from '../../electron/contract/learning/settings.ts';
  import { transferNames } from '../../electron/contract/learning/model-facts.ts';
  import type { SettingKey } from '../../electron/contract/learning/setting-names.ts';
  import { defaultSettings, defaultSource } from '../../electron/contract/learning/training-defaults.ts';
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import EmbeddingPicker from './EmbeddingPicker.svelte';
  import OtherCorpora from './OtherCorpora.svelte';
  import SettingsFields from './SettingsFields.svelte';

  const recipeHints: Record<Recipe, string> = {
    auto: 'For any number of notes. Start with this.',
    'stacked-crf': 'Three BiLSTM layers and a CRF. Slower, and needs many notes.',
    'char-cnn': 'Reads spelling and words with one BiLSTM, and has no CRF.',
  };

  interface Props {
    choices: Choices;
    /** What applies unless it is changed here. */
    defaults?: Pick<TrainingStrategy, 'recipe' | 'settings'>;
    hidden?: SettingKey[];
    /** Shown above the advanced settings. */
    children?: Snippet;
  }
  let { choices, defaults = {}, hidden, children }: Props = $props();
  let recipe = $derived(defaults.recipe ?? 'auto');
  let from = $derived(defaultSource(recipe));
  let layers = $state<TransferMode>('all');
  let chosen = $state({ pretrain: [] as string[], alongside: [] as string[] });
  let changed = $state<Partial<TaggerSettings>>({});
  let picker = $state<EmbeddingPicker>();

  const source = $derived(choices.models.find((model) => model.name === from));
  const fixed = $derived(source ? inheritedSettings : []);
  const pretrain = $derived(chosen.pretrain.filter((name) => choices.corpora.includes(name)));
  const alongside = $derived(chosen.alongside.filter((name) => choices.corpora.includes(name)));
  const copiesLayers = $derived(source !== undefined || pretrain.length > 0);
  const addable = $derived(
    choices.embeddings.some(({ name }) => name === source?.embedding)
      ? choices.embeddings.filter(({ name }) => name !== source?.embedding)
      : [],
  );
  let added = $derived<string | undefined>(void from);

  const besideSource = (own?: string): string | undefined =>
    added && (added === own ? own : `concat(${own},${added})`);

  export function strategy(): TrainingStrategy {
    return {
      recipe,
      from,
      pretrain,
      alongside,
      layers: copiesLayers ? layers : undefined,
      embedding: source ? besideSource(source.embedding) : picker?.expression(),
      settings: { ...changed, ...Object.fromEntries(fixed.map((key) => [key, undefined])) },
    };
  }
</script>

<div class="columns">
  <SelectField
    label="Recipe"
    hint={recipeHints[recipe]}
    options={recipes.map((key) => [key, key])}
    bind:value={recipe}
  />
  <SelectField
    label="Start from"
    hint={source
      ? `It builds on what ${source.name} knows, even for other labels. For an embedding or sizes of your own, start from nothing.`
      : 'It learns from random weights, which takes more notes.'}
    options={[...namesOf(choices.models), [NO_SOURCE, 'Nothing']]}
    bind:value={from}
  />
</div>
{#if !source}
  <EmbeddingPicker embeddings={choices.embeddings} bind:this={picker} />
{:else if addable.length > 0}
  <SelectField
    label="Also read words with"
    hint="Beside the embedding of {source.name}. An ELMo can help, and makes tagging slower; auto adds one for a large corpus."
    options={[[undefined, 'Automatic'], [source.embedding, 'Nothing else'], ...namesOf(addable)]}
    bind:value={added}
  />
{/if}
{@render children?.()}
<details>
  <summary>Advanced settings</summary>
  <div class="stack">
    <OtherCorpora
      names={choices.corpora}
      bind:pretrain={() => pretrain, (names) => (chosen.pretrain = names)}
      bind:alongside={() => alongside, (names) => (chosen.alongside = names)}
    />
    {#if copiesLayers}
      <SelectField
        label="Layers to copy"
        hint="From {source?.name ?? `the training on ${pretrain.at(-1)}`}. The others start afresh."
        options={transferNames}
        bind:value={layers}
      />
    {/if}
    <SettingsFields
      defaults={{ ...defaultSettings(recipe, source?.settings, changed.optimiser), ...defaults.settings }}
      {fixed}
      {hidden}
      bind:changed
    />
  </div>
</details>
