// The database has a random key. This file holds that key, sealed with the passphrase and with any recovery key.
import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import { MIN_PASSPHRASE_LENGTH } from '../../contract/workspace.ts';
import { partialName, writeToDisk } from '../formats/partial-files.ts';
import { asRecoveryKey } from './recovery-key.ts';

const VERSION = 1;
const CIPHER = 'aes-256-gcm';
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
const seal = z.object({ salt: hex(16), nonce: hex(12), sealed: hex(32), tag: hex(16) });
const keyFile = seal.extend({
  version: z.literal(VERSION),
  recovery: seal.extend({ madeAt: z.string() }).optional(),
});
type Seal = z.infer<typeof seal>;
export type KeyFile = z.infer<typeof keyFile>;

export interface Unsealed {
  /** In hex. */
  key: string;
  by: 'passphrase' | 'recovery key';
}

function stretch(secret: string, salt: Buffer): Buffer {
  // An accented letter must open the workspace however the keyboard composed it.
  return scryptSync(secret.normalize('NFC'), salt, 32, SCRYPT);
}

function sealWith(secret: string, key: string): Seal {
  const [salt, nonce] = [randomBytes(16), randomBytes(12)];
  const cipher = createCipheriv(CIPHER, stretch(secret, salt), nonce);
  const sealed = cipher.update(key, 'hex', 'hex') + cipher.final('hex');
  return {
    salt: salt.toString('hex'),
    nonce: nonce.toString('hex'),
    sealed,
    tag: cipher.getAuthTag().toString('hex'),
  };
}

function openWith(secret: string, { salt, nonce, sealed, tag }: Seal): string | null {
  const decipher = createDecipheriv(
    CIPHER,
    stretch(secret, Buffer.from(salt, 'hex')),
    Buffer.from(nonce, 'hex'),
  );
  decipher.setAuthTag(Buffer.from(tag, 'hex'));
  try {
    return decipher.update(sealed, 'hex', 'hex') + decipher.final('hex');
  } catch {
    return null;
  }
}

export function checkPassphrase(passphrase: string): void {
  if (passphrase.length < MIN_PASSPHRASE_LENGTH)
    throw new UserError('bad-input', `A passphrase needs at least ${MIN_PASSPHRASE_LENGTH} characters.`);
}

/** Returns the new database key, in hex. */
export function createKeyFile(path: string, passphrase: string): string {
  const key = randomBytes(32).toString('hex');
  writeToDisk(path, JSON.stringify({ version: VERSION, ...sealWith(passphrase, key) }));
  return key;
}

export function parseKeyFile(text: string, source: string): KeyFile {
  let version = VERSION;
  try {
    const content = JSON.parse(text);
    version = content.version;
    return keyFile.parse(content);
  } catch {
    if (version > VERSION)
      throw new UserError('newer-format', `${source} was written by a newer Chartmark. Upgrade to open it.`);
    throw new UserError('damaged', `The key file ${source} is damaged. Put back a copy of it.`);
  }
}

export function readKeyFile(path: string): KeyFile {
  return parseKeyFile(readFileSync(path, 'utf8'), path);
}

/** The recovery key is taken wherever the passphrase is. */
export function unseal(file: KeyFile, secret: string): Unsealed {
  const recoveryKey = asRecoveryKey(secret);
  const recovered = recoveryKey && file.recovery && openWith(recoveryKey, file.recovery);
  if (recovered) return { key: recovered, by: 'recovery key' };
  const key = openWith(secret, file);
  if (key) return { key, by: 'passphrase' };
  const what = recoveryKey
    ? 'That is neither the passphrase nor the newest recovery key'
    : 'Wrong passphrase';
  throw new UserError('wrong-passphrase', `${what}. Nothing was opened or changed.`);
}

/** The old file or the new one is there at every moment. */
function amend(path: string, changes: Partial<KeyFile>): void {
  const partial = partialName(path);
  try {
    writeToDisk(partial, JSON.stringify({ ...readKeyFile(path), ...changes }));
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function setPassphrase(path: string, key: string, passphrase: string): void {
  checkPassphrase(passphrase);
  amend(path, sealWith(passphrase, key));
}

export function setRecoveryKey(path: string, key: string, recoveryKey: string, madeAt: string): void {
  amend(path, { recovery: { ...sealWith(recoveryKey, key), madeAt } });
}
