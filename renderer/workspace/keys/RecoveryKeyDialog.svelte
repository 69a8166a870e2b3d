<script lang="ts">
  import { dateAndTime } from '../../common/words.ts';
  import FormDialog from '../../components/dialogs/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { getApp } from '../../state/app.svelte.ts';
  import KeyChangeProgress from './KeyChangeProgress.svelte';
  import SecretField from './SecretField.svelte';
  import { changeSecret } from './secret-changes.ts';
  import SheetFileFields from './SheetFileFields.svelte';

  /** `replaces`: when the present key was made. */
  let { replaces }: { replaces: string | null } = $props();
  const app = getApp();
  let passphrase = $state('');
  let working = $state(false);
  let file: SheetFileFields;

  async function make(): Promise<void> {
    const out = file.chosen();
    working = true;
    const making = app.call('workspace.newRecoveryKey', { passphrase, out }).finally(() => (working = false));
    await changeSecret(app, making, out, ({ sheet }) => ({
      title: sheet ? 'A recovery key was made' : 'No recovery key was made',
    }));
  }
</script>

<FormDialog
  title="Make a recovery key"
  description="It opens this workspace if the passphrase is lost. It is shown once, to print or write down."
  verb="Make key"
  onsubmit={make}
>
  <SecretField hint="" bind:value={passphrase} />
  <SheetFileFields bind:this={file} />
  <Notice
    kind="warning"
    text={replaces &&
      `The key made on ${dateAndTime(replaces)} will no longer open this workspace, which is encrypted anew. It still opens the backups that you made since then.`}
  />
  {#if working}<KeyChangeProgress />{/if}
</FormDialog>
