<script lang="ts">
  import FormDialog from '../components/FormDialog.svelte';
  import MessageDialog from '../components/MessageDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import NewPassphraseFields from './NewPassphraseFields.svelte';
  import SecretField from './SecretField.svelte';

  /** With the recovery key that has just opened the workspace, it is not asked for again. */
  let { recoveryKey }: { recoveryKey?: string } = $props();
  const app = getApp();
  let present = $state('');
  let fields: NewPassphraseFields;

  async function change(): Promise<void> {
    const input = { passphrase: recoveryKey ?? present, newPassphrase: fields.confirmed() };
    await app.call('workspace.changePassphrase', input);
    app.dialogs.show(MessageDialog, {
      title: 'The passphrase is changed',
      text: 'A backup made earlier still opens with the passphrase of its day. Scheduled commands need the new one.',
    });
  }
</script>

<FormDialog
  title={recoveryKey ? 'Choose a new passphrase' : 'Change the passphrase'}
  description={recoveryKey && 'The recovery key opened this workspace. It will go on working.'}
  verb="Change passphrase"
  onsubmit={change}
>
  {#if !recoveryKey}<SecretField hint="The present one, or the recovery key." bind:value={present} />{/if}
  <NewPassphraseFields label="New passphrase" bind:this={fields} />
</FormDialog>
