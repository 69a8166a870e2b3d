<script lang="ts">
  import {
    embeddingMethods,
    methodFacts,
    type EmbeddingMethod,
    type StaticSettings,
  } from '../../electron/contract/learning/embedding-kinds.ts';
  import { freeName } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import CorporaField from './CorporaField.svelte';
  import Estimate from './Estimate.svelte';
  import { presetChoices } from './methods.ts';

  const allFields = [
    { key: 'width', label: 'Width', max: 1024 },
    { key: 'epochs', label: 'Epochs', max: 1000 },
    { key: 'seed', label: 'Seed', min: 0, max: 2 ** 32 - 1 },
    { key: 'window', label: 'Window (words)', max: 50 },
    { key: 'minCount', label: 'Minimum count', max: 1_000_000 },
    { key: 'learningRate', label: 'Learning rate', min: 0, max: 1, step: 'any' },
  ] as const;

  const app = getApp();
  let method = $state<EmbeddingMethod>('word2vec');
  let preset = $derived(presetChoices(method)[0][0]);
  let corpora = $state(app.corpus ? [app.corpus.name] : []);
  let typedName = $state<string>();
  let typed = $state<Partial<StaticSettings>>({});

  const { hint, settings, presets } = $derived(methodFacts[method]);
  const defaults = $derived(presets[preset]);
  const fields = $derived(allFields.filter(({ key }) => settings.includes(key)));
  let architecture = $derived(settings.includes('architecture') ? defaults.architecture : undefined);
  const name = $derived(
    typedName ?? freeName([...corpora.slice(0, 1), method].join('-').replace(/[(),]/g, ''), app.embeddings),
  );
  const request = $derived({
    kind: 'embed-train' as const,
    name,
    method,
    corpora,
    preset,
    settings: { ...Object.fromEntries(fields.map(({ key }) => [key, typed[key]])), architecture },
  });

  async function start(): Promise<void> {
    await app.startJob(request);
    app.place.embedding = name.trim();
  }
</script>

<FormDialog
  title="Train an embedding"
  description="It needs no annotations. The more notes, the better."
  verb="Train"
  ready={corpora.length > 0}
  onsubmit={start}
>
  <div class="columns">
    <SelectField
      label="Method"
      {hint}
      options={embeddingMethods.map((key) => [key, methodFacts[key].title])}
      bind:value={method}
    />
    <SelectField label="Preset" options={presetChoices(method)} bind:value={preset} />
  </div>
  <CorporaField bind:chosen={corpora} />
  <TextField label="Name" maxlength={100} bind:value={() => name, (value) => (typedName = value)} />
  <details>
    <summary>Advanced settings</summary>
    <div class="settings-grid">
      {#each fields as { key, ...field } (key)}
        <NumberField
          {...field}
          placeholder={String(defaults[key] ?? 'As the preset')}
          bind:value={typed[key]}
        />
      {/each}
      {#if architecture}
        <SelectField
          label="Architecture"
          options={{ cbow: 'CBOW', 'skip-gram': 'Skip-gram' }}
          bind:value={architecture}
        />
      {/if}
    </div>
  </details>
  <Estimate {request} />
</FormDialog>
