<script lang="ts">
  import { dateAndTime } from '../../common/words.ts';
  import FormDialog from '../../components/dialogs/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { getApp } from '../../state/app.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import KeyChangeProgress from './KeyChangeProgress.svelte';
  import NewPassphraseFields from './NewPassphraseFields.svelte';
  import SecretField from './SecretField.svelte';
  import { changeSecret } from './secret-changes.ts';
  import SheetFileFields from './SheetFileFields.svelte';
  import Checkbox from '../../components/fields/Checkbox.svelte';

  /** With the recovery key that has just opened the workspace, it is not asked for again. */
  let { recoveryKey }: { recoveryKey?: string } = $props();
  const app = getApp();
  const facts = new Query('workspace.facts', () => ({}));
  const madeAt = $derived(facts.value?.recoveryKeyMadeAt);
  let present = $state('');
  let newRecoveryKey = $state(false);
  let working = $state(false);
  let fields: NewPassphraseFields;
  let file = $state<SheetFileFields>();

  async function change(): Promise<void> {
    const out = file?.chosen();
    const input = {
      passphrase: recoveryKey ?? present,
      newPassphrase: fields.confirmed(),
      newRecoveryKey,
      out,
    };
    working = true;
    const changing = app.call('workspace.changePassphrase', input).finally(() => (working = false));
    await changeSecret(app, changing, out, ({ keptRecoveryKeyOf, sheet }) => ({
      title: 'The passphrase is changed',
      text: [
        sheet && 'The passphrase is changed, and no earlier recovery key opens this workspace.',
        keptRecoveryKeyOf && `The recovery key made on ${dateAndTime(keptRecoveryKeyOf)} still works.`,
        'A backup that you made earlier still opens with the passphrase of its day. Scheduled commands need the new one.',
      ]
        .filter(Boolean)
        .join(' '),
    }));
  }
</script>

<FormDialog
  title={recoveryKey ? 'Choose a new passphrase' : 'Change the passphrase'}
  description={recoveryKey
    ? 'The recovery key opened this workspace. It will go on working, unless you replace it.'
    : 'The whole workspace is encrypted anew, so that the old passphrase cannot open it.'}
  verb="Change passphrase"
  ready={Boolean(facts.value ?? facts.error)}
  onsubmit={change}
>
  {#if !recoveryKey}<SecretField hint="The present one, or the recovery key." bind:value={present} />{/if}
  <NewPassphraseFields label="New passphrase" bind:this={fields} />
  {#if madeAt}
    <Checkbox label="Replace the recovery key too" bind:checked={newRecoveryKey} />
    {#if newRecoveryKey}
      <SheetFileFields bind:this={file} />
      <Notice
        kind="warning"
        text="The key made on {dateAndTime(madeAt)} will no longer open this workspace."
      />
    {:else if !facts.value?.recoveryKeyCanBeKept && !recoveryKey}
      <Notice
        kind="warning"
        text="The recovery key made on {dateAndTime(
          madeAt,
        )} will stop working, and you will be given a new one. To keep it, type it above in place of the present passphrase."
      />
    {/if}
  {/if}
  {#if working}<KeyChangeProgress />{/if}
</FormDialog>
