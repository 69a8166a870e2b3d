import { resolve, sep } from 'node:path';
import type { Command } from 'commander';
import type { BackupSummary } from '../../contract/safekeeping/workspace.ts';
import { readBackupLabel } from '../../engine/store/safekeeping/backup-file.ts';
import { isWritable } from '../../engine/store/read-only.ts';
import { backUpReadOnly } from '../../engine/workflows/safekeeping/backup.ts';
import { openWorkspace, passphraseOf, runCommand, unlock, workspacePath } from '../access.ts';
import { requestOf, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, EXIT, printResult } from '../terminal.ts';

/** Not as a job, which a read-only workspace could not record. */
async function backUpDirectly(options: Options): Promise<BackupSummary> {
  const request = requestOf('backup', options);
  const { access } = await unlock(options);
  return withProgress((monitor) => backUpReadOnly(access, monitor, request));
}

async function backUp(options: Options): Promise<void> {
  // A slash at the end says that a folder is meant.
  const out = resolve(String(options.out)) + (/[\\/]$/.test(String(options.out)) ? sep : '');
  const fields = { ...options, out };
  const result = await (isWritable(workspacePath(options))
    ? runCommand('backup', fields)
    : backUpDirectly(fields));
  printResult(options, result, [
    `Wrote ${result.path} (${(result.bytes / 1e6).toFixed(1)} MB), and read it back.`,
  ]);
}

async function restoreBackup(options: Options, backup: string): Promise<void> {
  const path = resolve(workspacePath(options));
  const { keyFile, createdAt } = readBackupLabel(backup);
  const passphrase = keyFile === null ? undefined : await passphraseOf(options);
  const { restore } = await import('../../engine/workflows/safekeeping/restore.ts');
  await withProgress(async (monitor) => (await restore({ backup, path, passphrase }, monitor)).close());
  printResult(options, { path, createdAt }, [`Restored the backup of ${createdAt} into ${path}.`]);
}

/** Not as a job, since a workspace that is damaged or on a full disk may not be able to record one. */
async function check(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const { checkWorkspace } = await import('../../engine/workflows/safekeeping/check.ts');
  const result = await withProgress((monitor) => checkWorkspace(workspace, monitor));
  const { documents, spans, bundles, auditEntries, problems } = result;
  printResult(options, result, [
    `Read ${count(documents, 'note')}, ${count(spans, 'span')}, ${count(bundles, 'model, embedding or checkpoint', 'models, embeddings or checkpoints')} and ${count(auditEntries, 'audit entry', 'audit entries')}.`,
    ...problems.map((problem) => `Damage: ${problem}`),
    problems.length > 0
      ? 'Keep this workspace as it is, and restore a backup into a new folder.'
      : 'No damage found.',
  ]);
  if (problems.length > 0) process.exitCode = EXIT.failed;
}

export function addSafekeepingCommands(program: Command): void {
  subcommand(program, 'backup', backUp)
    .description('copy the workspace into one file under the same passphrase, even while it is in use')
    .requiredOption('--out <path>', 'a new file, or a folder in which it is named by its time');
  subcommand(program, 'restore', restoreBackup)
    .description('make a workspace from a backup, in the new folder that --workspace names')
    .argument('<backup>', 'the backup');
  subcommand(program, 'check', check).description('read the whole workspace, and report any damage');
}
