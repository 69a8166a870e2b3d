// The two ways in which the database's key is wrapped (encrypted with another key). Every key here is in hex.
import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  hkdfSync,
  randomBytes,
  scryptSync,
  type KeyObject,
} from 'node:crypto';
import { z } from 'zod';

const CIPHER = 'aes-256-gcm';
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };
/** What stands before the 32 bytes of an X25519 key in DER (RFC 8410). */
const PRIVATE_PREFIX = '302e020100300506032b656e04220420';
const PUBLIC_PREFIX = '302a300506032b656e032100';

export const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));

const ciphertext = z.object({ nonce: hex(12), sealed: hex(32), tag: hex(16) });
export const passphraseWrapped = ciphertext.extend({ salt: hex(16) });
/** Made with a public key, so that a new database key can be wrapped without typing the recovery key. */
export const recoveryWrapped = ciphertext.extend({ publicKey: hex(32), senderKey: hex(32), proof: hex(32) });
type Ciphertext = z.infer<typeof ciphertext>;
type PassphraseWrapped = z.infer<typeof passphraseWrapped>;
type RecoveryWrapped = z.infer<typeof recoveryWrapped>;

const bytesOf = (digits: string): Buffer => Buffer.from(digits, 'hex');
const derive = (secret: string | Buffer, purpose: string): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, '', purpose, 32));
const sign = (key: string, text: string): string =>
  createHmac('sha256', bytesOf(key)).update(text).digest('hex');

export const newKey = (): string => randomBytes(32).toString('hex');

/** Tells one database key from another, and gives nothing of it away. */
export const idOfKey = (key: string): string => sign(key, 'key id');

function encrypt(wrappingKey: Buffer, key: string): Ciphertext {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, wrappingKey, nonce);
  const sealed = cipher.update(key, 'hex', 'hex') + cipher.final('hex');
  return { nonce: nonce.toString('hex'), sealed, tag: cipher.getAuthTag().toString('hex') };
}

function decrypt(wrappingKey: Buffer, { nonce, sealed, tag }: Ciphertext): string | null {
  const decipher = createDecipheriv(CIPHER, wrappingKey, bytesOf(nonce)).setAuthTag(bytesOf(tag));
  try {
    return decipher.update(sealed, 'hex', 'hex') + decipher.final('hex');
  } catch {
    return null;
  }
}

function stretch(passphrase: string, salt: string): Buffer {
  // An accented letter must open the workspace however the keyboard composed it.
  return scryptSync(passphrase.normalize('NFC'), bytesOf(salt), 32, SCRYPT);
}

export function wrapWithPassphrase(passphrase: string, key: string): PassphraseWrapped {
  const salt = randomBytes(16).toString('hex');
  return { salt, ...encrypt(stretch(passphrase, salt), key) };
}

export function unwrapWithPassphrase(passphrase: string, wrapped: PassphraseWrapped): string | null {
  return decrypt(stretch(passphrase, wrapped.salt), wrapped);
}

/** A recovery key has 160 random bits, so it needs no stretching. */
function privateKeyOf(recoveryKey: string): KeyObject {
  const key = Buffer.concat([bytesOf(PRIVATE_PREFIX), derive(recoveryKey, 'Chartmark recovery key')]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

function publicKeyFrom(privateKey: KeyObject): string {
  const der = createPublicKey(privateKey).export({ format: 'der', type: 'spki' });
  return der.toString('hex').slice(PUBLIC_PREFIX.length);
}

function sharedKey(privateKey: KeyObject, theirs: string, senderKey: string): Buffer {
  const publicKey = createPublicKey({ key: bytesOf(PUBLIC_PREFIX + theirs), format: 'der', type: 'spki' });
  return derive(diffieHellman({ privateKey, publicKey }), `Chartmark recovery seal ${senderKey}`);
}

export const publicKeyOf = (recoveryKey: string): string => publicKeyFrom(privateKeyOf(recoveryKey));

export function wrapForRecovery(publicKey: string, key: string): RecoveryWrapped {
  const { privateKey } = generateKeyPairSync('x25519');
  const senderKey = publicKeyFrom(privateKey);
  const proof = sign(key, publicKey);
  return { publicKey, senderKey, proof, ...encrypt(sharedKey(privateKey, publicKey, senderKey), key) };
}

/** Without this check, anyone who can write to the key file could add a public key and receive the next database key. */
export function isAuthentic({ publicKey, proof }: RecoveryWrapped, key: string): boolean {
  return proof === sign(key, publicKey);
}

export function unwrapForRecovery(recoveryKey: string, wrapped: RecoveryWrapped): string | null {
  try {
    return decrypt(sharedKey(privateKeyOf(recoveryKey), wrapped.senderKey, wrapped.senderKey), wrapped);
  } catch {
    // Damage can leave a sender's key that is no key at all.
    return null;
  }
}
