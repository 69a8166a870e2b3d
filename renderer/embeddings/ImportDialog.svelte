<script lang="ts">
  import { kindFacts, kindNames } from '../../electron/contract/learning/embedding-kinds.ts';
  import { baseName, freeName } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let kind = $state(kindNames[0]);
  const { vocabulary, files } = $derived(kindFacts[kind]);
  let path = $state('');
  let typedName = $state<string>();
  let maxWords = $state<number>();
  const name = $derived(
    typedName ?? freeName(baseName(path).replace(/(\.(txt|vec|bin|gz))+$|[(),]/gi, ''), app.embeddings),
  );

  async function start(): Promise<void> {
    await app.startJob({ kind: 'embed-import', name, path, maxWords: vocabulary ? maxWords : undefined });
    app.place.embedding = name.trim();
  }
</script>

<FormDialog title="Import an embedding" verb="Import" onsubmit={start}>
  <SelectField label="Kind" options={kindNames.map((key) => [key, kindFacts[key].title])} bind:value={kind} />
  <PathField
    label={files.mode === 'folder' ? 'Folder' : 'File'}
    hint={files.importHint}
    mode={files.mode}
    bind:value={path}
  />
  {#if vocabulary}
    <NumberField
      label="Words to keep"
      hint="The most frequent are kept. Fewer words take less memory."
      placeholder="All"
      bind:value={maxWords}
    />
  {/if}
  <TextField label="Name" maxlength={100} bind:value={() => name, (value) => (typedName = value)} />
</FormDialog>
