<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import SecretField from '../workspace/keys/SecretField.svelte';
  import { enterWith } from './enter-with.ts';

  const app = getApp();
  let path = $state('');
  let passphrase = $state('');
  const found = new Query('workspace.inspect', () => (path ? { path } : null), { delayMs: 200 });

  async function open(): Promise<void> {
    const status = await app.call('workspace.open', { path, passphrase: passphrase || undefined });
    await enterWith(app, status, passphrase);
  }
</script>

<FormDialog title="Open a workspace" verb="Open workspace" onsubmit={open}>
  <PathField
    label="Folder"
    hint={found.value?.exists === false ? 'There is no workspace in this folder.' : found.error}
    mode="folder"
    bind:value={path}
  />
  {#if found.latest?.exists && found.latest.encrypted}
    <SecretField bind:value={passphrase} />
  {/if}
</FormDialog>
