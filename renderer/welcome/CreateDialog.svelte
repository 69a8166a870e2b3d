<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import NewPassphraseFields from '../workspace/keys/NewPassphraseFields.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  let { oncreated }: { oncreated?: () => void } = $props();
  const app = getApp();
  let path = $state(app.status?.suggestedPath ?? '');
  let encrypted = $state(true);
  let fields = $state<NewPassphraseFields>();

  async function create(): Promise<void> {
    const passphrase = encrypted ? fields!.confirmed() : null;
    // Entering closes this dialog, and its properties go with it.
    const goOn = oncreated;
    await app.outbox.flush();
    await app.enter(await app.call('workspace.create', { path, passphrase }));
    goOn?.();
  }
</script>

<FormDialog
  title="Create a workspace"
  description="One folder that holds your records, models and results."
  verb="Create workspace"
  onsubmit={create}
>
  <PathField
    label="Folder"
    hint="Choose a local disk, not a shared or synced folder."
    mode="folder"
    bind:value={path}
  />
  <Checkbox label="Encrypt this workspace" bind:checked={encrypted} />
  {#if encrypted}
    <NewPassphraseFields label="Passphrase" bind:this={fields} />
    <Notice
      kind="warning"
      text="Keep the passphrase safe, and then make a recovery key on the Workspace screen. Without one or the other, nobody can open the workspace."
    />
  {:else}
    <Notice
      kind="warning"
      text="Anyone who can read this folder will be able to read the notes in it. Use it only for public or invented records."
    />
  {/if}
</FormDialog>
