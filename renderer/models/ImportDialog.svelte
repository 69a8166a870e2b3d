<script lang="ts">
  import { MODEL_EXTENSION, modelNameOf } from '../../electron/contract/learning/model-file.ts';
  import { baseName, freeName } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { path = '' }: { path?: string } = $props();
  const app = getApp();
  let typedName = $state<string>();
  const name = $derived(typedName ?? freeName(modelNameOf(baseName(path)), app.models));

  async function start(): Promise<void> {
    await app.startJob({ kind: 'model-import', name, path });
    Object.assign(app.place, { screen: 'models', model: name.trim() });
  }
</script>

<FormDialog title="Import a model" verb="Import" onsubmit={start}>
  <PathField
    label="File"
    hint="A {MODEL_EXTENSION} file that Chartmark exported. It is checked before it is added."
    mode="file"
    bind:value={path}
  />
  <TextField label="Name" maxlength={100} bind:value={() => name, (typed) => (typedName = typed)} />
</FormDialog>
