// The database has a random key. This file holds that key, wrapped with the passphrase and with any recovery key.
import { hash } from 'node:crypto';
import { chmodSync, chownSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import { MIN_PASSPHRASE_LENGTH } from '../../../contract/safekeeping/workspace.ts';
import { partialName, writeToDisk } from '../../formats/output/partial-files.ts';
import { asRecoveryKey } from './recovery-key.ts';
import {
  hex,
  idOfKey,
  newKey,
  unwrapForRecovery,
  unwrapWithPassphrase,
  passphraseWrapped,
  recoveryWrapped,
  wrapWithPassphrase,
} from './key-wrapping.ts';

const VERSION = 2;

const made = { madeAt: z.string() };
/** Version 1 wrapped with a recovery key as with a passphrase. That form stays until the database's key changes. */
const recovery = z.union([recoveryWrapped.extend(made), passphraseWrapped.extend(made)]);
const wrappedKeys = passphraseWrapped.extend({ recovery: recovery.optional() });
const keyFile = z.union([
  wrappedKeys.extend({ version: z.literal(VERSION), keyId: hex(32), checksum: z.string() }),
  wrappedKeys.extend({ version: z.literal(1), keyId: z.undefined().optional() }),
]);
export type Recovery = z.infer<typeof recovery>;
export type WrappedKeys = z.infer<typeof wrappedKeys>;

export interface KeyFile {
  text: string;
  wrappedKeys: WrappedKeys;
  /** Version 1 has none, and no checksum. */
  keyId?: string;
  /** It fails its checksum, though one of its wrapped keys may still open. */
  isDamaged: boolean;
}

export interface UnwrappedKey {
  /** In hex. */
  key: string;
  by: 'passphrase' | 'recovery key';
}

const checksumOf = (fields: object): string => hash('sha256', JSON.stringify(fields));

export function checkPassphrase(passphrase: string): void {
  if (passphrase.length < MIN_PASSPHRASE_LENGTH)
    throw new UserError('bad-input', `A passphrase needs at least ${MIN_PASSPHRASE_LENGTH} characters.`);
}

export function keyFileText(key: string, wrapped: WrappedKeys): string {
  const fields = { version: VERSION, keyId: idOfKey(key), ...wrapped };
  return JSON.stringify({ ...fields, checksum: checksumOf(fields) });
}

/** Returns the new database key, in hex. */
export function createKeyFile(path: string, passphrase: string): string {
  const key = newKey();
  writeToDisk(path, keyFileText(key, wrapWithPassphrase(passphrase, key)));
  return key;
}

function damagedKeyFile(source: string): UserError {
  return new UserError(
    'damaged',
    `The key file ${source} is damaged. Put back a copy of it, or restore a backup.`,
  );
}

export function parseKeyFile(text: string, source: string): KeyFile {
  let content;
  try {
    // An editor may have saved it with a byte order mark, which counts as white space here.
    content = { ...JSON.parse(text.trim()) };
  } catch {
    throw damagedKeyFile(source);
  }
  const { checksum, ...fields } = content;
  const isDamaged = checksum !== undefined && checksum !== checksumOf(fields);
  if (content.version > VERSION && !isDamaged)
    throw new UserError('newer-format', `${source} was written by a newer Chartmark. Upgrade to open it.`);
  const { data } = keyFile.safeParse(content);
  if (!data) throw damagedKeyFile(source);
  return { text, wrappedKeys: wrappedKeys.parse(data), keyId: data.keyId, isDamaged };
}

export function readKeyFile(path: string): KeyFile {
  return parseKeyFile(readFileSync(path, 'utf8'), path);
}

/** The recovery key is taken wherever the passphrase is. */
export function tryToUnwrapKey({ wrappedKeys }: KeyFile, secret: string): UnwrappedKey | null {
  const recoveryKey = asRecoveryKey(secret);
  const { recovery } = wrappedKeys;
  const recovered =
    recoveryKey &&
    recovery &&
    ('salt' in recovery
      ? unwrapWithPassphrase(recoveryKey, recovery)
      : unwrapForRecovery(recoveryKey, recovery));
  if (recovered) return { key: recovered, by: 'recovery key' };
  const key = unwrapWithPassphrase(secret, wrappedKeys);
  return key ? { key, by: 'passphrase' } : null;
}

export function unwrapKey(file: KeyFile, secret: string, source: string): UnwrappedKey {
  const unwrapped = tryToUnwrapKey(file, secret);
  if (unwrapped) return unwrapped;
  if (file.isDamaged) throw damagedKeyFile(source);
  const what = asRecoveryKey(secret)
    ? 'That is neither the passphrase nor the newest recovery key'
    : 'Wrong passphrase';
  const doubt = file.keyId
    ? ''
    : ' If you are sure of it, try another copy: an earlier version wrote this one, with no means to tell a typing mistake from a changed file.';
  throw new UserError('wrong-passphrase', `${what}. Nothing was opened or changed.${doubt}`);
}

/** Writes a key file with the mode and owner of the one that it will replace, so that other accounts can still use it. */
export function writeReplacement(path: string, text: string, replaced: string): void {
  const { mode, uid, gid } = statSync(replaced);
  writeToDisk(path, text);
  try {
    chmodSync(path, mode & 0o777);
    chownSync(path, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // The drive has no owners, or this account is not in that group.
  }
}

/** The old file or the new one is there at every moment. Call it under the database's write lock. */
export function replaceKeyFile(path: string, text: string): void {
  const partial = partialName(path);
  try {
    writeReplacement(partial, text, path);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
