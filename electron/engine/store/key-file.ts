// The database has a random key. This file holds that key, sealed with the passphrase.
import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto';
import { closeSync, constants, openSync, readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';

const VERSION = 1;
const CIPHER = 'aes-256-gcm';
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
const keyFile = z.object({
  version: z.literal(VERSION),
  salt: hex(16),
  nonce: hex(12),
  sealed: hex(32),
  tag: hex(16),
});

function stretch(passphrase: string, salt: Buffer): Buffer {
  // An accented letter must open the workspace however the keyboard composed it.
  return scryptSync(passphrase.normalize('NFC'), salt, 32, SCRYPT);
}

/** Returns the new database key, in hex. */
export function createKeyFile(path: string, passphrase: string): string {
  const [key, salt, nonce] = [32, 16, 12].map((length) => randomBytes(length));
  const cipher = createCipheriv(CIPHER, stretch(passphrase, salt), nonce);
  const sealed = Buffer.concat([cipher.update(key), cipher.final()]);
  const fields = Object.entries({ salt, nonce, sealed, tag: cipher.getAuthTag() }).map(([name, bytes]) => [
    name,
    bytes.toString('hex'),
  ]);
  // O_SYNC, because Node's permission model refuses fsync and the key must be on disk before any note is.
  const file = openSync(
    path,
    constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL | constants.O_SYNC,
    0o600,
  );
  try {
    writeFileSync(file, JSON.stringify({ version: VERSION, ...Object.fromEntries(fields) }));
  } finally {
    closeSync(file);
  }
  return key.toString('hex');
}

function parseKeyFile(path: string): z.infer<typeof keyFile> {
  const text = readFileSync(path, 'utf8');
  let version = VERSION;
  try {
    const content = JSON.parse(text);
    version = content.version;
    return keyFile.parse(content);
  } catch {
    if (version > VERSION)
      throw new UserError('newer-format', `${path} was written by a newer Chartmark. Upgrade to open it.`);
    throw new UserError('damaged', `The key file ${path} is damaged. Put back a copy of it.`);
  }
}

export function readKeyFile(path: string, passphrase: string): string {
  const { salt, nonce, sealed, tag } = parseKeyFile(path);
  const decipher = createDecipheriv(
    CIPHER,
    stretch(passphrase, Buffer.from(salt, 'hex')),
    Buffer.from(nonce, 'hex'),
  );
  decipher.setAuthTag(Buffer.from(tag, 'hex'));
  try {
    return decipher.update(sealed, 'hex', 'hex') + decipher.final('hex');
  } catch {
    throw new UserError('wrong-passphrase', 'Wrong passphrase. The workspace was not opened or changed.');
  }
}
