// Abbreviations that a note defines, as in "atrial fibrillation (AF)", by the method of Schwartz and Hearst (2003).

export interface Definition {
  short: string;
  /** Where it stands in its brackets. */
  at: number;
  /** The end of the words before the brackets and, if they spell it out, their start. */
  longEnd: number;
  longStart: number | null;
}

const BRACKETED = /\( ?([\p{L}\d][\p{L}\d /-]{0,12}?) ?[);,]/gu;
const CHARACTERS_IN_A_WORD = 12;

export const looksAbbreviated = (words: string): boolean => /\p{Lu}.*[\p{Lu}\d]/u.test(words);
export const isWordy = (character: string | undefined): boolean => /[\p{L}\d]/u.test(character ?? '');

/** Its letters must occur in order, the first at the start of a word. */
function spelledFrom(text: string, short: string, end: number): number | null {
  const letters = short.toLowerCase().replace(/\P{L}/gu, '');
  const limit = Math.max(0, end - CHARACTERS_IN_A_WORD * Math.min(letters.length + 5, 2 * letters.length));
  let at = end;
  for (let letter = letters.length - 1; letter >= 0; letter--) {
    do at--;
    while (
      at >= limit &&
      (text[at].toLowerCase() !== letters[letter] || (letter === 0 && isWordy(text[at - 1])))
    );
    if (at < limit) return null;
  }
  return at;
}

export function definitionsIn(text: string): Definition[] {
  return [...text.matchAll(BRACKETED)]
    .filter(([, short]) => looksAbbreviated(short))
    .map(({ 0: whole, 1: short, index }) => {
      let longEnd = index;
      while (/\s/.test(text[longEnd - 1] ?? '')) longEnd--;
      return {
        short,
        at: index + whole.indexOf(short),
        longEnd,
        longStart: spelledFrom(text, short, longEnd),
      };
    });
}
