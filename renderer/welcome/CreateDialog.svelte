<script lang="ts">
  import { MIN_PASSPHRASE_LENGTH } from '../../electron/contract/calls.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import TextField from '../components/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let path = $state(app.status?.suggestedPath ?? '');
  let encrypted = $state(true);
  let passphrase = $state('');
  let repeated = $state('');

  async function create(): Promise<void> {
    if (encrypted && passphrase !== repeated) throw new Error('The two passphrases are not the same.');
    await app.enter(await app.call('workspace.create', { path, passphrase: encrypted ? passphrase : null }));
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
  <label class="check"><input type="checkbox" bind:checked={encrypted} />Encrypt this workspace</label>
  {#if encrypted}
    <div class="columns">
      <TextField
        label="Passphrase"
        type="password"
        hint="At least {MIN_PASSPHRASE_LENGTH} characters."
        minlength={MIN_PASSPHRASE_LENGTH}
        bind:value={passphrase}
      />
      <TextField label="Passphrase again" type="password" bind:value={repeated} />
    </div>
    <Notice
      kind="warning"
      text="A lost passphrase cannot be recovered, and nobody can open the workspace without it. Keep it somewhere safe."
    />
  {:else}
    <Notice
      kind="warning"
      text="Anyone who can read this folder will be able to read the notes in it. Use it only for public or invented records."
    />
  {/if}
</FormDialog>
