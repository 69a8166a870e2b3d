// What every command with --out has in common.
import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { neverReplaced } from '../engine/formats/output/destination.ts';
import type { Options } from './options.ts';

function identityOf(path: unknown): string | undefined {
  if (typeof path !== 'string' || !existsSync(path)) return undefined;
  const found = statSync(path, { bigint: true });
  return found.isFile() ? `${found.dev}:${found.ino}` : undefined;
}

/** Nothing in a passphrase file marks it as one, so only the command that is given it can know. */
function checkNotPassphraseFile({ out, passphraseFile, newPassphraseFile }: Options): void {
  const own = identityOf(out);
  if (own && [passphraseFile, newPassphraseFile].map(identityOf).includes(own))
    throw neverReplaced(String(out), 'the passphrase file');
}

/** To this command and all below it. */
export function addOutputOptions(command: Command): void {
  command.commands.forEach(addOutputOptions);
  if (!command.options.some(({ long }) => long === '--out')) return;
  command
    .option(
      '--overwrite',
      'allow a file that is not an earlier export to be replaced; never a backup or a key',
    )
    .hook('preAction', () => checkNotPassphraseFile(command.optsWithGlobals()));
}
