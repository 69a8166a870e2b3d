<script lang="ts">
  import { baseName, freeName } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import NumberField from '../components/NumberField.svelte';
  import PathField from '../components/PathField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let isElmo = $state(false);
  let path = $state('');
  let typedName = $state<string>();
  let maxWords = $state<number>();
  const name = $derived(
    typedName ?? freeName(baseName(path).replace(/(\.(txt|vec|bin|gz))+$|[(),]/gi, ''), app.embeddings),
  );

  async function start(): Promise<void> {
    await app.startJob({ kind: 'embed-import', name, path, maxWords: isElmo ? undefined : maxWords });
    app.place.embedding = name.trim();
  }
</script>

<FormDialog title="Import an embedding" verb="Import" onsubmit={start}>
  <SelectField
    label="Kind"
    options={[
      [false, 'Word vectors'],
      [true, 'ELMo'],
    ]}
    bind:value={isElmo}
  />
  {#if isElmo}
    <PathField
      label="Folder"
      hint="It holds options.json and the HDF5 weights."
      mode="folder"
      bind:value={path}
    />
  {:else}
    <PathField
      label="File"
      hint="word2vec, GloVe or fastText; text or binary, gzipped or not."
      mode="file"
      bind:value={path}
    />
    <NumberField
      label="Words to keep"
      hint="The most frequent are kept. Fewer words take less memory."
      placeholder="All"
      bind:value={maxWords}
    />
  {/if}
  <TextField label="Name" maxlength={100} bind:value={() => name, (value) => (typedName = value)} />
</FormDialog>
