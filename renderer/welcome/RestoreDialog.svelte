<script lang="ts">
  import { dateAndTime, fileSize } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import SecretField from '../workspace/keys/SecretField.svelte';
  import { enterWith } from './enter-with.ts';

  const app = getApp();
  let backup = $state('');
  let path = $state(app.status?.suggestedPath ? `${app.status.suggestedPath} restored` : '');
  let passphrase = $state('');
  let restoring = $state(false);
  const found = new Query('workspace.inspectBackup', () => (backup ? { backup } : null), { delayMs: 200 });
  const about = $derived(
    found.value &&
      `Made on ${dateAndTime(found.value.createdAt)}. ${fileSize(found.value.bytes)}, ${found.value.encrypted ? '' : 'not '}encrypted.`,
  );

  async function restore(): Promise<void> {
    restoring = true;
    const input = { backup, path, passphrase: passphrase || undefined };
    const status = await app.call('workspace.restore', input).finally(() => (restoring = false));
    await enterWith(app, status, passphrase);
  }
</script>

<FormDialog
  title="Restore a backup"
  description="It becomes a workspace of its own. Nothing is written over."
  verb="Restore"
  onsubmit={restore}
>
  <PathField label="Backup file" hint={about ?? found.error} mode="file" bind:value={backup} />
  <PathField
    label="Folder"
    hint="One with no workspace in it, on a local disk."
    mode="folder"
    bind:value={path}
  />
  {#if found.latest?.encrypted}
    <SecretField hint="Or the recovery key, as they were when the backup was made." bind:value={passphrase} />
  {/if}
  {#if restoring}<progress aria-label="Restoring"></progress>{/if}
</FormDialog>
