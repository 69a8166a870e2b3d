<script lang="ts">
  import { namesOf } from '../common/choices.ts';
  import { freeName, plural } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import NeedsAnnotations from './NeedsAnnotations.svelte';
  import StrategyFields from './StrategyFields.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  const app = getApp();
  const { models, embeddings } = app;
  const annotated = app.corpora.filter((corpus) => corpus.annotated > 0);
  let corpus = $state(annotated.find(({ name }) => name === app.corpus?.name) ?? annotated[0]);
  let typedName = $state<string>();
  let estimate = $state(false);
  let fields = $state<StrategyFields>();

  const name = $derived(typedName ?? freeName(`${corpus?.name}-model`, app.models));
  const corpora = $derived(annotated.map((other) => other.name).filter((other) => other !== corpus.name));
  const material = $derived(
    corpus?.splits.train
      ? `The train split: ${plural(corpus.splits.train, 'record')}.`
      : 'Its annotated records, except any test split.',
  );

  async function start(): Promise<void> {
    await app.startJob({ kind: 'train', name, corpus: corpus.name, estimate, ...fields?.strategy() });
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
    <SelectField
      label="Corpus"
      hint={material}
      options={namesOf(annotated)}
      bind:value={
        () => corpus.name, (picked) => (corpus = annotated.find((other) => other.name === picked) ?? corpus)
      }
    />
    <StrategyFields choices={{ models, embeddings, corpora }} bind:this={fields}>
      <TextField label="Name" maxlength={100} bind:value={() => name, (typed) => (typedName = typed)} />
      <Checkbox
        label="Estimate its score on new notes"
        hint="Takes several times as long."
        bind:checked={estimate}
      />
    </StrategyFields>
  </FormDialog>
{/if}
