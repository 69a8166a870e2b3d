import type { WorkspaceStatus } from '../../electron/contract/safekeeping/workspace.ts';
import type { App } from '../state/app.svelte.ts';
import PassphraseDialog from '../workspace/keys/PassphraseDialog.svelte';

/** Whoever needed the recovery key has lost the passphrase, and is offered a new one. */
export async function enterWith(app: App, status: WorkspaceStatus, secret: string): Promise<void> {
  await app.enter(status);
  if (status.byRecoveryKey && app.unlocked) app.dialogs.show(PassphraseDialog, { recoveryKey: secret });
}
