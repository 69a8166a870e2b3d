<script lang="ts">
  import { untrack } from 'svelte';
  import { dateAndTime, fileSize } from '../common/words.ts';
  import Facts from '../components/Facts.svelte';
  import Notice from '../components/Notice.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { statusLine } from '../jobs/status.ts';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import BackupDialog from './BackupDialog.svelte';
  import DeletionsDialog from './deletion/DeletionsDialog.svelte';
  import FindPatientDialog from './deletion/FindPatientDialog.svelte';
  import LockMinutes from './LockMinutes.svelte';
  import PassphraseDialog from './keys/PassphraseDialog.svelte';
  import RecoveryKeyDialog from './keys/RecoveryKeyDialog.svelte';

  const app = getApp();
  const { dialogs } = app;
  const checking = new Action();
  const query = new Query('workspace.facts', () => ({}));
  const facts = $derived(query.value);
  const lastCheck = $derived(app.jobs.find((job) => job.kind === 'check' && job.status === 'done'));
  const lastBackupJob = $derived(app.jobs.find((job) => job.kind === 'backup' && job.status === 'done')?.id);

  $effect(() => {
    if (lastBackupJob) untrack(() => query.askAgain());
  });
</script>

<div class="sheet">
  <div class="stack">
    <Notice text={query.error} />
    {#if facts}
      {const { lastBackup, recoveryKeyMadeAt, automaticBackups } = $derived(facts)}
      <section class="stack" aria-label="Passphrase and locking">
        <h2>Passphrase and locking</h2>
        {#if app.status?.open?.encrypted}
          {#if recoveryKeyMadeAt}
            <Facts facts={{ 'Recovery key': `Made on ${dateAndTime(recoveryKeyMadeAt)}` }} />
          {:else}
            <Notice
              kind="warning"
              text="There is no recovery key. If the passphrase is lost, nobody can open this workspace."
            />
          {/if}
          <div class="row">
            <button onclick={() => dialogs.show(RecoveryKeyDialog, { replaces: recoveryKeyMadeAt })}>
              Make a recovery key…
            </button>
            <button onclick={() => dialogs.show(PassphraseDialog, {})}>Change the passphrase…</button>
          </div>
          <LockMinutes />
        {:else}
          <Notice
            kind="warning"
            text="This workspace is not encrypted, so it has no passphrase and cannot lock. Anyone who can read its folder can read the notes."
          />
        {/if}
      </section>

      <section class="stack" aria-label="Backups and checks">
        <h2>Backups and checks</h2>
        <Facts
          facts={{
            'Last backup': lastBackup ? `${dateAndTime(lastBackup.at)}, to ${lastBackup.path}` : 'None yet',
            'Made before upgrades': automaticBackups.join(', ') || null,
            'Last check': lastCheck && `${dateAndTime(lastCheck.createdAt)}: ${statusLine(lastCheck)}`,
            Size: fileSize(facts.bytes),
            'Format version': facts.formatVersion,
          }}
        />
        <div class="row">
          <button onclick={() => dialogs.show(BackupDialog, { last: lastBackup?.path })}>Back up…</button>
          <button onclick={() => checking.run(() => startAndShow(app, { kind: 'check' }))}>
            Check integrity
          </button>
        </div>
        <Notice text={checking.error} />
        <p class="muted">To restore a backup, close the workspace and choose Restore a backup.</p>
      </section>

      <section class="stack" aria-label="Deleting">
        <h2>Deleting</h2>
        <p class="muted">
          A patient’s notes are deleted from every corpus. To delete one record or a whole corpus, use its ⋯
          menu on Records.
        </p>
        <div class="row">
          <button onclick={() => dialogs.show(FindPatientDialog, {})}>Delete a patient…</button>
          <button onclick={() => dialogs.show(DeletionsDialog, {})}>Deleted patients and records…</button>
        </div>
      </section>
    {/if}
  </div>
</div>

<style>
  section.stack {
    gap: 10px;
  }
  section + section {
    padding-top: 18px;
    border-top: 1px solid var(--line);
  }
</style>
