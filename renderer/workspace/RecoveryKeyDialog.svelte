<script lang="ts">
  import { dateAndTime } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import RecoverySheet from './RecoverySheet.svelte';
  import SecretField from './SecretField.svelte';

  /** `replaces`: when the present key was made. */
  let { replaces }: { replaces: string | null } = $props();
  const app = getApp();
  let passphrase = $state('');
  let saves = $state(false);
  let path = $state('');

  async function make(): Promise<void> {
    const out = saves ? path : undefined;
    const { sheet } = await app.call('workspace.newRecoveryKey', { passphrase, out });
    if (!app.unlocked) return;
    app.dialogs.show(RecoverySheet, { sheet, out });
    await app.refresh();
  }
</script>

<FormDialog
  title="Make a recovery key"
  description="It opens this workspace if the passphrase is lost. It is shown once, to print or write down."
  verb="Make key"
  onsubmit={make}
>
  <SecretField hint={replaces ? undefined : ''} bind:value={passphrase} />
  <label class="check"><input type="checkbox" bind:checked={saves} />Also save it in a file</label>
  {#if saves}
    <PathField
      label="Save as"
      hint="The file is not encrypted. Choose a removable drive, and lock it away."
      mode="save"
      suggestedName="Chartmark recovery key.txt"
      bind:value={path}
    />
  {/if}
  <Notice
    kind="warning"
    text={replaces &&
      `The key made on ${dateAndTime(replaces)} will no longer open this workspace. It still opens the backups made since then.`}
  />
</FormDialog>
