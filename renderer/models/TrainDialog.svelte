<script lang="ts">
  import {
    inheritedSettings,
    NO_SOURCE,
    recipes,
    transferModes,
    type Recipe,
    type TaggerSettings,
    type TransferMode,
  } from '../../electron/contract/learning.ts';
  import { transferNames } from '../../electron/contract/model-facts.ts';
  import { defaultSettings, defaultSource } from '../../electron/contract/training-defaults.ts';
  import { namesOf } from '../common/choices.ts';
  import { freeName, plural } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import EmbeddingPicker from './EmbeddingPicker.svelte';
  import NeedsAnnotations from './NeedsAnnotations.svelte';
  import OtherCorpora from './OtherCorpora.svelte';
  import SettingsFields from './SettingsFields.svelte';

  const recipeHints: Record<Recipe, string> = {
    auto: 'For any number of notes. Start with this.',
    'stacked-crf': 'Three BiLSTM layers and a CRF. Slower, and needs many notes.',
    'char-cnn': 'Reads spelling and words with one BiLSTM, and has no CRF.',
  };

  const app = getApp();
  const annotated = app.corpora.filter((corpus) => corpus.annotated > 0);
  let corpus = $state(annotated.find(({ name }) => name === app.corpus?.name) ?? annotated[0]);
  let typedName = $state<string>();
  let recipe = $state<Recipe>('auto');
  let from = $derived(defaultSource(recipe));
  let layers = $state<TransferMode>('all');
  let chosen = $state({ pretrain: [] as string[], alongside: [] as string[] });
  let estimate = $state(false);
  let changed = $state<Partial<TaggerSettings>>({});
  let picker = $state<EmbeddingPicker>();

  const name = $derived(typedName ?? freeName(`${corpus?.name}-model`, app.models));
  const source = $derived(app.models.find((model) => model.name === from));
  const fixed = $derived(source ? inheritedSettings : []);
  const isOther = (other: string): boolean => other !== corpus.name;
  const pretrain = $derived(chosen.pretrain.filter(isOther));
  const alongside = $derived(chosen.alongside.filter(isOther));
  const copiesLayers = $derived(source !== undefined || pretrain.length > 0);
  const material = $derived(
    corpus?.splits.train
      ? `The train split: ${plural(corpus.splits.train, 'record')}.`
      : 'Its annotated records, except any test split.',
  );

  async function start(): Promise<void> {
    await app.startJob({
      ...{ kind: 'train', name, corpus: corpus.name, recipe, from, pretrain, alongside, estimate },
      layers: copiesLayers ? layers : undefined,
      embedding: picker?.expression(),
      settings: { ...changed, ...Object.fromEntries(fixed.map((key) => [key, undefined])) },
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
          () => corpus.name, (picked) => (corpus = annotated.find((other) => other.name === picked) ?? corpus)
        }
      />
      <SelectField
        label="Recipe"
        hint={recipeHints[recipe]}
        options={recipes.map((key) => [key, key])}
        bind:value={recipe}
      />
    </div>
    <SelectField
      label="Start from"
      hint={source
        ? `It builds on what ${source.name} knows, even for other labels. For an embedding or sizes of your own, start from nothing.`
        : 'It learns from random weights, which takes more notes.'}
      options={[...namesOf(app.models), [NO_SOURCE, 'Nothing']]}
      bind:value={from}
    />
    {#if !source}<EmbeddingPicker bind:this={picker} />{/if}
    <TextField label="Name" maxlength={100} bind:value={() => name, (typed) => (typedName = typed)} />
    <label class="check">
      <input type="checkbox" bind:checked={estimate} />
      <div>
        Estimate its score on new notes
        <div class="muted small">Takes several times as long.</div>
      </div>
    </label>
    <details>
      <summary>Advanced settings</summary>
      <div class="stack">
        <OtherCorpora
          names={annotated.map((other) => other.name).filter(isOther)}
          bind:pretrain={() => pretrain, (names) => (chosen.pretrain = names)}
          bind:alongside={() => alongside, (names) => (chosen.alongside = names)}
        />
        {#if copiesLayers}
          <SelectField
            label="Layers to copy"
            hint="From {source?.name ?? `the training on ${pretrain.at(-1)}`}. The others start afresh."
            options={transferModes.map((mode) => [mode, transferNames[mode]])}
            bind:value={layers}
          />
        {/if}
        <SettingsFields
          defaults={defaultSettings(recipe, source?.settings, changed.optimiser)}
          {fixed}
          bind:changed
        />
      </div>
    </details>
  </FormDialog>
{/if}
