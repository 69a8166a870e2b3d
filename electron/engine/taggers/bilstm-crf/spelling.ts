// A token's characters and letter case, as Hofer et al. read them. Extraction shares this, so it needs no TensorFlow.

/** Padding, unknown, and the printable ASCII characters. */
export const CHARACTERS = 97;
export const CHARACTER_WIDTH = 30;
/** The filters read a character and its neighbour on either side. */
export const CHARACTER_WINDOW = 3;
export const CASINGS = 8;
const UNKNOWN_CHARACTER = 1;

/** Exactly `slots` ids: the token's last characters, and then padding, which is 0. */
export function characterIds(token: string, slots: number): Int32Array {
  const ids = new Int32Array(slots);
  // A character is at most two code units, so no more than this of a long token can count.
  [...token.slice(-2 * slots)].slice(-slots).forEach((character, at) => {
    const code = character.codePointAt(0)!;
    ids[at] = code >= 0x20 && code <= 0x7e ? code - 30 : UNKNOWN_CHARACTER;
  });
  return ids;
}

const CASING = { numeric: 0, lower: 1, upper: 2, initialUpper: 3, other: 4, mainlyNumeric: 5, hasDigit: 6 };

export function casingOf(token: string): number {
  const digits = token.match(/\p{Nd}/gu)?.length ?? 0;
  const length = [...token].length;
  const hasLower = /\p{Ll}/u.test(token);
  const hasUpper = /\p{Lu}/u.test(token);
  if (digits === length) return CASING.numeric;
  if (2 * digits > length) return CASING.mainlyNumeric;
  if (hasLower !== hasUpper) return hasLower ? CASING.lower : CASING.upper;
  if (/^\p{Lu}/u.test(token)) return CASING.initialUpper;
  return digits > 0 ? CASING.hasDigit : CASING.other;
}
