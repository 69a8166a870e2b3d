import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../contract/errors.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { changePassphrase, checkEncrypted, renewRecoveryKey } from '../../engine/workflows/secrets.ts';
import { askPassphrase, firstLineOf, openWithPassphrase } from '../access.ts';
import { action, type Options } from '../options.ts';
import { printResult } from '../terminal.ts';

async function withSecret(
  options: Options,
  work: (workspace: Workspace, passphrase: string) => Promise<void>,
): Promise<void> {
  const opened = await openWithPassphrase(options);
  using workspace = opened.workspace;
  checkEncrypted(workspace);
  await work(workspace, opened.passphrase!);
}

async function newPassphraseOf({ newPassphraseFile }: Options): Promise<string> {
  if (newPassphraseFile !== undefined) return firstLineOf(String(newPassphraseFile));
  if (process.stdin.isTTY) return askPassphrase(true);
  throw new UserError('passphrase-needed', 'The new passphrase is needed. Use --new-passphrase-file.');
}

const change = (options: Options): Promise<void> =>
  withSecret(options, async (workspace, passphrase) => {
    changePassphrase(workspace, passphrase, await newPassphraseOf(options));
    printResult(options, { changed: true }, [
      'Changed the passphrase. Earlier backups keep the one that they were made with.',
    ]);
  });

const renew = (options: Options): Promise<void> =>
  withSecret(options, async (workspace, passphrase) => {
    const out = options.out === undefined ? undefined : resolve(String(options.out));
    const made = await renewRecoveryKey(workspace, passphrase, out, options.overwrite === true);
    if (out === undefined) printResult(options, made, [made.sheet]);
    else printResult(options, { path: out }, [`Wrote ${out}. Print it, then delete the file.`]);
  });

export function addSecretCommands(program: Command): void {
  program
    .command('passphrase')
    .description('change the passphrase; the recovery key serves in place of a lost one')
    .option(
      '--new-passphrase-file <file>',
      "read the new one from this file's first line (default: a prompt)",
    )
    .action(action(change));
  program
    .command('recovery-key')
    .description(
      'make a key that opens the workspace if the passphrase is lost; any earlier one stops working',
    )
    .option('--out <file>', 'write the sheet to print here (default: standard output)')
    .action(action(renew));
}
