// Opening, locking and looking after a workspace.
import { z } from 'zod';
import { nothing, path, returns, type Progress } from '../call.ts';

export const MIN_PASSPHRASE_LENGTH = 8;
export const BACKUP_EXTENSION = '.chartmark-backup';
export const RESULTS_EXTENSION = '.chartmark-results';

export interface WorkspaceStatus {
  /** `samples` marks the unencrypted workspace that holds the sample notes. */
  open: { path: string; encrypted: boolean; samples: boolean; warnings: string[] } | null;
  /** The workspace that was open last, if it is still there. `working`: it is locked, and its jobs go on. */
  recent: { path: string; encrypted: boolean; working?: boolean } | null;
  suggestedPath: string;
  /** In the answer to opening or restoring: that the recovery key was given, and not the passphrase. */
  byRecoveryKey?: boolean;
}

export interface WorkspaceFacts {
  formatVersion: number;
  bytes: number;
  recoveryKeyMadeAt: string | null;
  /** Whether it can go on working after a change of passphrase, without being typed. */
  recoveryKeyCanBeKept: boolean;
  lastBackup: { at: string; path: string } | null;
  /** Those made before migrations. */
  automaticBackups: string[];
}

export interface RecoverySheet {
  recoveryKey: string;
  /** The page to print. */
  sheet: string;
}

/** With a sheet, the earlier recovery key has stopped working. */
export interface PassphraseChange extends Partial<RecoverySheet> {
  /** When the recovery key that goes on working was made. */
  keptRecoveryKeyOf: string | null;
}

export interface BackupSummary {
  path: string;
  createdAt: string;
  encrypted: boolean;
  bytes: number;
}

export interface CheckSummary {
  /** How much was read. */
  documents: number;
  spans: number;
  bundles: number;
  auditEntries: number;
  problems: string[];
}

/** Wherever a passphrase is asked for, the recovery key serves too. */
const passphrase = z.string();
const sheetFile = { out: path.optional(), overwrite: z.boolean().optional() };

export const workspaceCalls = {
  'workspace.status': returns<WorkspaceStatus>()(nothing),
  'workspace.inspect': returns<{ exists: boolean; encrypted: boolean }>()(z.object({ path })),
  /** A null passphrase makes an unencrypted workspace. */
  'workspace.create': returns<WorkspaceStatus>()(z.object({ path, passphrase: passphrase.nullable() })),
  /** Unlocks too. */
  'workspace.open': returns<WorkspaceStatus>()(z.object({ path, passphrase: passphrase.optional() })),
  'workspace.openSamples': returns<WorkspaceStatus>()(nothing),
  /** Running jobs stop, and can be resumed when it is next opened. */
  'workspace.close': returns<WorkspaceStatus>()(nothing),
  /** Jobs and watched folders go on, but no call reaches the workspace until it is opened again. */
  'workspace.lock': returns<WorkspaceStatus>()(nothing),
  'workspace.facts': returns<WorkspaceFacts>()(nothing),
  /** The database is encrypted anew. Other calls wait for that, but for the two that watch and cancel it. */
  'workspace.changePassphrase': returns<PassphraseChange & { warnings: string[] }>()(
    z.object({ passphrase, newPassphrase: passphrase, newRecoveryKey: z.boolean().optional(), ...sheetFile }),
  ),
  /** Any earlier one stops working, and the database is then encrypted anew. Without a sheet, a warning says why. */
  'workspace.newRecoveryKey': returns<Partial<RecoverySheet> & { warnings: string[] }>()(
    z.object({ passphrase, ...sheetFile }),
  ),
  'workspace.keyChange': returns<Progress | null>()(nothing),
  'workspace.cancelKeyChange': returns<null>()(nothing),
  'workspace.inspectBackup': returns<BackupSummary>()(z.object({ backup: path })),
  /** Into a folder that holds no workspace, which is then opened. */
  'workspace.restore': returns<WorkspaceStatus>()(
    z.object({ backup: path, path, passphrase: passphrase.optional() }),
  ),
};
