// Changing what opens a workspace. Each asks for the present secret, since a window may have been left open.
import type { Output } from '../../../contract/call.ts';
import { UserError } from '../../../contract/errors.ts';
import type {
  PassphraseChange,
  RecoverySheet,
  WorkspaceFacts,
} from '../../../contract/safekeeping/workspace.ts';
import { failureOf } from '../../common/failures.ts';
import type { Monitor } from '../../common/monitor.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { checkPassphrase, keyFileText, replaceKeyFile, type Recovery } from '../../store/keys/key-file.ts';
import { asRecoveryKey } from '../../store/keys/recovery-key.ts';
import {
  isAuthentic,
  newKey,
  publicKeyOf,
  wrapForRecovery,
  wrapWithPassphrase,
} from '../../store/keys/key-wrapping.ts';
import { keyFileOf, soundKeyFileOf } from '../../store/keys/current-key-file.ts';
import { gainAccess } from '../../store/keys/unlock.ts';
import type { Workspace } from '../../store/workspace.ts';
import { changeWorkspaceKey, checkKeyCanChange } from './change-key.ts';
import { newSheet, withSheetSaved, type NewSheet } from './recovery-sheet.ts';

/** If the database's key was changed, this is another connection, and the earlier one can only be closed. */
export interface Changed<Outcome> {
  workspace: Workspace;
  outcome: Outcome;
}

/** All that is needed to wrap a database key for a recovery key. */
type Recipient = { publicKey: string; madeAt: string };

const wrapFor = ({ publicKey, madeAt }: Recipient, key: string): Recovery => ({
  ...wrapForRecovery(publicKey, key),
  madeAt,
});

/** Returns the secret as a recovery key, if that is what it is. */
function confirm(workspace: Workspace, secret: string): string | null {
  workspace.checkEncrypted();
  workspace.checkWritable();
  return gainAccess(workspace.access.path, secret).by === 'recovery key' ? asRecoveryKey(secret) : null;
}

/** The present recovery key, if it can be given a new database key. One wrapped by version 1 has to be typed for that. */
function recipientOf(recovery: Recovery | undefined, key: string, typed: string | null): Recipient | null {
  if (recovery && typed) return { publicKey: publicKeyOf(typed), madeAt: recovery.madeAt };
  return recovery && 'publicKey' in recovery && isAuthentic(recovery, key) ? recovery : null;
}

export function recoveryFacts({
  access: { path, key },
}: Workspace): Pick<WorkspaceFacts, 'recoveryKeyMadeAt' | 'recoveryKeyCanBeKept'> {
  const recovery = key ? keyFileOf(path, key).wrappedKeys.recovery : undefined;
  return {
    recoveryKeyMadeAt: recovery?.madeAt ?? null,
    recoveryKeyCanBeKept: key !== null && recipientOf(recovery, key, null) !== null,
  };
}

function setRecoveryKey(workspace: Workspace, sheet: NewSheet): void {
  const { path, key } = workspace.access;
  // The entry is committed first: nothing may fail once the file has changed.
  audit(workspace, { action: 'changed', what: 'The recovery key' });
  workspace.write(() => {
    const file = soundKeyFileOf(path, key!);
    replaceKeyFile(file.path, keyFileText(key!, { ...file.wrappedKeys, recovery: wrapFor(sheet, key!) }));
  });
}

/**
 * A recovery key that nobody has must not replace one that somebody has. So unless its sheet is already in a file,
 * it takes effect last, just before it is shown. `sheet` comes back only if it has taken effect.
 */
async function rewrap(
  workspace: Workspace,
  { passphrase, typed, sheet }: { passphrase: string; typed: string | null; sheet: NewSheet | null },
  monitor: Monitor,
): Promise<Changed<{ kept: Recipient | null; sheet: NewSheet | null }>> {
  checkKeyCanChange(workspace);
  const present = keyFileOf(workspace.access.path, workspace.access.key!);
  const key = newKey();
  const kept = recipientOf(present.wrappedKeys.recovery, workspace.access.key!, typed);
  const wrapped = wrapWithPassphrase(passphrase, key);
  const [first, last] = [sheet?.out ? sheet : kept, sheet ?? kept].map((recipient) =>
    keyFileText(key, { ...wrapped, ...(recipient && { recovery: wrapFor(recipient, key) }) }),
  );
  const change = { key, replaces: present.text, keyFile: first, backupsKeyFile: last };
  const changed = await withSheetSaved(sheet, () => changeWorkspaceKey(workspace, change, monitor));
  try {
    if (sheet?.out) audit(changed, { action: 'changed', what: 'The recovery key' });
    else if (sheet) setRecoveryKey(changed, sheet);
  } catch (error) {
    if (!sheet?.out) {
      const state = kept ? 'the earlier one still works' : 'there is none now';
      monitor.warn(`The new recovery key could not be saved, and ${state}. ${failureOf(error).message}`);
      return { workspace: changed, outcome: { kept, sheet: null } };
    }
  }
  return { workspace: changed, outcome: { kept: sheet ? null : kept, sheet } };
}

const shown = ({ recoveryKey, sheet }: NewSheet): RecoverySheet => ({ recoveryKey, sheet });

/** The database gets a new key, so that the old passphrase opens nothing here, even with the old key file. */
export async function changePassphrase(
  workspace: Workspace,
  request: { passphrase: string; newPassphrase: string; newRecoveryKey?: boolean } & Partial<Output>,
  monitor: Monitor,
): Promise<Changed<PassphraseChange>> {
  checkPassphrase(request.newPassphrase);
  const typed = confirm(workspace, request.passphrase);
  const { recoveryKeyMadeAt, recoveryKeyCanBeKept } = recoveryFacts(workspace);
  const mustReplace = recoveryKeyMadeAt !== null && !recoveryKeyCanBeKept && !typed;
  if (mustReplace)
    monitor.warn(
      `The recovery key made on ${recoveryKeyMadeAt.slice(0, 10)} cannot be carried over, and stops working when the passphrase changes. If you are not shown a new one, make one.`,
    );
  const wanted = mustReplace || request.newRecoveryKey || request.out !== undefined;
  const sheet = wanted ? newSheet(workspace.access.path, request) : null;
  const { workspace: changed, outcome } = await rewrap(
    workspace,
    { passphrase: request.newPassphrase, typed, sheet },
    monitor,
  );
  try {
    audit(changed, { action: 'changed', what: 'The passphrase' });
  } catch (error) {
    monitor.warn(
      `The audit log may name this change only as one of the database's key. ${failureOf(error).message}`,
    );
  }
  return {
    workspace: changed,
    outcome: { keptRecoveryKeyOf: outcome.kept?.madeAt ?? null, ...(outcome.sheet && shown(outcome.sheet)) },
  };
}

/** To replace one, the database gets a new key too: the old sheet and any old backup would give the present key away. */
export async function renewRecoveryKey(
  workspace: Workspace,
  { passphrase, ...output }: { passphrase: string } & Partial<Output>,
  monitor: Monitor,
): Promise<Changed<Partial<RecoverySheet>>> {
  if (confirm(workspace, passphrase))
    throw new UserError(
      'passphrase-needed',
      'To replace the recovery key, give the passphrase. If that is lost, change it and replace the recovery key in the same step (--new-recovery-key).',
    );
  const sheet = newSheet(workspace.access.path, output);
  if (recoveryFacts(workspace).recoveryKeyMadeAt === null) {
    await withSheetSaved(sheet, async () => setRecoveryKey(workspace, sheet));
    return { workspace, outcome: shown(sheet) };
  }
  const { workspace: changed, outcome } = await rewrap(
    workspace,
    { passphrase, typed: null, sheet },
    monitor,
  );
  return { workspace: changed, outcome: outcome.sheet ? shown(outcome.sheet) : {} };
}
