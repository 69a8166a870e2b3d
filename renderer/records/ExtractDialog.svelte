<script lang="ts">
  import type { Split } from '../../electron/contract/records.ts';
  import { namesOf, splitChoices } from '../common/choices.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import LinkingChoice from '../linking/LinkingChoice.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const props: { model?: string } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  let model = $state(props.model ?? app.models[0]?.name);
  let corpus = $state(app.corpus?.name ?? '');
  let split = $derived<Split | undefined>(void corpus);
  let index = $state<number>();
  let of = $state<number>();
  let linking = $state<LinkingChoice>();
  const labels = $derived(app.models.find(({ name }) => name === model)?.labels.join(', '));

  async function start(): Promise<void> {
    await app.startJob({
      kind: 'extract',
      corpus,
      model,
      split,
      ...linking?.chosen(),
      shard: index && of ? { index, of } : undefined,
    });
    app.place.chooseCorpus(corpus);
  }
</script>

<FormDialog
  title="Extract entities"
  description="What the model finds is kept as its own layer. Annotations are never changed."
  verb="Extract"
  onsubmit={start}
>
  <SelectField
    label="Model"
    hint={labels && `Finds: ${labels}.`}
    options={namesOf(app.models)}
    bind:value={model}
  />
  <div class="columns">
    <SelectField label="Corpus" options={namesOf(app.corpora)} bind:value={corpus} />
    <SelectField label="Records" options={splitChoices(app.corpusNamed(corpus))} bind:value={split} />
  </div>
  <LinkingChoice bind:this={linking} />
  <details>
    <summary>Share the work between computers</summary>
    <div class="columns">
      <NumberField
        label="Shard"
        hint="The part that this computer does."
        max={of}
        required={of !== undefined}
        bind:value={index}
      />
      <NumberField label="Number of shards" required={index !== undefined} bind:value={of} />
    </div>
    <p class="muted">
      Import the same records on each computer. Afterwards, the ⋯ menu on Records saves a shard’s results, and
      merges them.
    </p>
  </details>
</FormDialog>

<style>
  p {
    margin-top: 10px;
  }
</style>
