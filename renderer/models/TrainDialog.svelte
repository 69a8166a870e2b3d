<script lang="ts">
  import { recipes, recipeSettings, type Recipe } from '../../electron/contract/learning.ts';
  import { namesOf } from '../common/choices.ts';
  import { freeName, plural } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import NumberField from '../components/NumberField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import EmbeddingPicker from './EmbeddingPicker.svelte';
  import NeedsAnnotations from './NeedsAnnotations.svelte';
  import { numberSettings } from './setting-names.ts';

  const recipeHints: Record<Recipe, string> = {
    auto: 'A small, quick network. Start with this.',
    'stacked-crf': 'Three BiLSTM layers and a CRF. Slower.',
  };

  const app = getApp();
  const annotated = app.corpora.filter((corpus) => corpus.annotated > 0);
  let corpus = $state(annotated.find(({ name }) => name === app.corpus?.name) ?? annotated[0]);
  let typedName = $state<string>();
  let recipe = $state<Recipe>('auto');
  let numbers = $state<Partial<Record<(typeof numberSettings)[number]['key'], number>>>({});
  let tuneVectors = $derived(recipeSettings[recipe].tuneVectors);
  let averageWeights = $derived(recipeSettings[recipe].averageWeights);
  let picker = $state<EmbeddingPicker>();

  const name = $derived(typedName ?? freeName(`${corpus?.name}-model`, app.models));
  const material = $derived(
    corpus?.splits.train
      ? `The train split: ${plural(corpus.splits.train, 'record')}.`
      : 'Its annotated records, except any test split.',
  );

  async function start(): Promise<void> {
    const settings = { ...numbers, tuneVectors, averageWeights };
    await app.startJob({
      kind: 'train',
      name,
      corpus: corpus.name,
      recipe,
      embedding: picker?.expression(),
      settings,
    });
    app.place.model = name.trim();
  }
</script>

{#if annotated.length === 0}
  <NeedsAnnotations title="Train a model" />
{:else}
  <FormDialog
    title="Train a model"
    description="It learns the labels of an annotated corpus."
    verb="Train"
    onsubmit={start}
  >
    <div class="columns">
      <SelectField
        label="Corpus"
        hint={material}
        options={namesOf(annotated)}
        bind:value={
          () => corpus.name, (chosen) => (corpus = annotated.find((other) => other.name === chosen) ?? corpus)
        }
      />
      <SelectField
        label="Recipe"
        hint={recipeHints[recipe]}
        options={recipes.map((key) => [key, key])}
        bind:value={recipe}
      />
    </div>
    <EmbeddingPicker bind:this={picker} />
    <TextField label="Name" maxlength={100} bind:value={() => name, (typed) => (typedName = typed)} />
    <details>
      <summary>Advanced settings</summary>
      <div class="stack">
        <div class="settings-grid">
          {#each numberSettings as { key, ...field } (key)}
            <NumberField
              {...field}
              placeholder={String(recipeSettings[recipe][key] ?? 'Automatic')}
              bind:value={numbers[key]}
            />
          {/each}
        </div>
        <label class="check">
          <input type="checkbox" bind:checked={tuneVectors} />Adjust frequent words’ vectors while training
        </label>
        <label class="check">
          <input type="checkbox" bind:checked={averageWeights} />Keep a running average of the weights
        </label>
      </div>
    </details>
  </FormDialog>
{/if}
