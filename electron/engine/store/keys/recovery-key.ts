// A secret to be printed and typed back: 160 random bits in Crockford's base 32, which has no look-alike letters.
import { randomInt } from 'node:crypto';

const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LENGTH = 32;

const grouped = (characters: string): string => characters.replace(/(.{4})(?=.)/g, '$1-');

export function newRecoveryKey(): string {
  return grouped(Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join(''));
}

/** As it was printed, whatever the letter case and separators that it was typed with. Null if it cannot be one. */
export function asRecoveryKey(typed: string): string | null {
  const characters = typed
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
  const isKey = characters.length === LENGTH && [...characters].every((one) => ALPHABET.includes(one));
  return isKey ? grouped(characters) : null;
}
