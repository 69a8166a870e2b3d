import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Output } from '../../contract/call.ts';
import { UserError } from '../../contract/errors.ts';
import type { RecoverySheet } from '../../contract/safekeeping/workspace.ts';
import type { Monitor } from '../../engine/common/monitor.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import type { Changed } from '../../engine/workflows/safekeeping/secrets.ts';
import { askPassphrase, firstLineOf, openWithPassphrase } from '../access.ts';
import { subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { printResult } from '../terminal.ts';

/** Closes the connection with the old key first, since only the last one to close can remove the write-ahead log. */
async function perform<Outcome>(
  workspace: Workspace,
  work: (monitor: Monitor) => Promise<Changed<Outcome>>,
): Promise<{ outcome: Outcome; warnings: string[] }> {
  const { workspace: changed, outcome, warnings } = await withProgress(work);
  workspace.close();
  changed.close();
  return { outcome, warnings };
}

async function newPassphraseOf({ newPassphraseFile }: Options): Promise<string> {
  if (newPassphraseFile !== undefined) return firstLineOf(String(newPassphraseFile));
  if (process.stdin.isTTY) return askPassphrase(true);
  throw new UserError('passphrase-needed', 'The new passphrase is needed. Use --new-passphrase-file.');
}

function outputOf({ out, overwrite }: Options): Partial<Output> {
  return out === undefined ? {} : { out: resolve(String(out)), overwrite: overwrite === true };
}

/** A sheet that is in a file is kept out of the output. */
function describeSheet({ recoveryKey, sheet }: Partial<RecoverySheet>, out?: string): [object, string[]] {
  if (sheet === undefined) return [{}, []];
  return out
    ? [{ path: out }, [`Wrote ${out}. Print it, then delete the file.`]]
    : [{ recoveryKey, sheet }, [sheet]];
}

async function change(options: Options): Promise<void> {
  const opened = await openWithPassphrase(options);
  using workspace = opened.workspace;
  // Before a new passphrase is asked for in vain.
  workspace.checkEncrypted();
  workspace.checkWritable();
  const request = {
    passphrase: opened.passphrase!,
    newPassphrase: await newPassphraseOf(options),
    newRecoveryKey: Boolean(options.newRecoveryKey),
    ...outputOf(options),
  };
  const { changePassphrase } = await import('../../engine/workflows/safekeeping/secrets.ts');
  const { outcome, warnings } = await perform(workspace, (monitor) =>
    changePassphrase(workspace, request, monitor),
  );
  const [fields, lines] = describeSheet(outcome, request.out);
  const kept = outcome.keptRecoveryKeyOf?.slice(0, 10);
  printResult(options, { changed: true, ...fields, ...(warnings.length > 0 && { warnings }) }, [
    'Changed the passphrase, and encrypted the workspace anew. Backups that you made earlier keep the one that they were made with.',
    kept !== undefined &&
      `The recovery key made on ${kept} still works. If others may have it, replace it with "chartmark recovery-key".`,
    ...(outcome.sheet ? ['There is a new recovery key, and no earlier one opens this workspace.', ''] : []),
    ...lines,
  ]);
}

async function renew(options: Options): Promise<void> {
  const opened = await openWithPassphrase(options);
  using workspace = opened.workspace;
  const request = { passphrase: opened.passphrase!, ...outputOf(options) };
  const { renewRecoveryKey } = await import('../../engine/workflows/safekeeping/secrets.ts');
  const { outcome } = await perform(workspace, (monitor) => renewRecoveryKey(workspace, request, monitor));
  if (!outcome.sheet) throw new UserError('disk-full', 'No new recovery key was made.');
  printResult(options, ...describeSheet(outcome, request.out));
}

export function addSecretCommands(program: Command): void {
  subcommand(program, 'passphrase', change)
    .description(
      'change the passphrase and encrypt the workspace anew; the recovery key serves in place of a lost one',
    )
    .option(
      '--new-passphrase-file <file>',
      "read the new one from this file's first line (default: a prompt)",
    )
    .option('--new-recovery-key', 'replace the recovery key too (default: it goes on working)')
    .option('--out <file>', 'replace the recovery key, and write its sheet here (default: standard output)');
  subcommand(program, 'recovery-key', renew)
    .description(
      'make a key that opens the workspace if the passphrase is lost; any earlier one stops working',
    )
    .option('--out <file>', 'write the sheet to print here (default: standard output)');
}
