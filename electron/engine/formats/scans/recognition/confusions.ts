// Corrects what the recogniser is known to confuse: characters that look alike, where only one of them makes sense.
import type { Tesseract } from './tesseract.ts';

const UNIT =
  /^(?:m?[gl]|mcg|[µu]g|kg|meq|mmol|units?|iu|cc|[cm]m|tab(?:let)?s?|puffs?|drops?|hours?|days?|weeks?)\b/i;

const AFTER_I =
  /^(?:am|ha(?:ve|d)|will|would|d(?:o|id)|think|believe|fe(?:el|lt)|suspect|s(?:aw|poke)|told|also|(?:recommend|discuss|explain|review|ask|want|plan)(?:ed)?|(?:advis|encourag|examin|prescrib|provid|agre)ed?|(?:order|inform|instruct|counsel|answer|suggest)ed)$/;

/** Clinical words that its word list lacks, and short ones for which that list has a rare look-alike. */
const SPELLINGS: [RegExp, string][] = [
  [/^[|]$/, 'I'],
  [/^=</, '≤'],
  [/^li(?=(?:er|as|ad|ave)$)|(?<=^[tTsS])li(?=e$)/, 'h'],
  [/^t(?=(?:or|rom)$)|(?<=^o)t$/, 'f'],
  [/(?<=\^\d+\/)[1I|](?=\W*$)/, 'L'],
  [/(?<=^\W*(?:H(?:g?b|gB|B))?A)[lI|](?=[cC]\W*$)/, '1'],
  [/(?<=^\W*(?:[SP][ap]?|Fi|FI|(?:Pa?|p|H|Et|ET)?C|p))0(?=[23]\W*$)/, 'O'],
  [/(?<=^\W*)0(?=2[Ss]at)/, 'O'],
  [/(?<=^\W*)\{(?=[^}]*$)/, '('],
  [/(?<=[yhscwdrf]\/)0(?=\W*$)/, 'o'],
  [/^\$(?=[1-4](?:\W|$))(?![\d.,]{3})/, 'S'],
  [/(?<=^\W*)[1l|](?=V\W*$)/, 'I'],
  [/(?<=^\W*G)[l|](?=\W*$)/, 'I'],
  [/(?<=^\W*)1(?=[sn]\W*$)/, 'i'],
  [/^1(?=[ft]$)/, 'I'],
  [/(?<=^\W*(?:H(?:g?b|gB|B))?A)L(?=C\W*$)/, '1'],
  [/(?<=^\W*)0(?=[SDU]\W*$)/, 'O'],
];

const LOOK_ALIKE: [seen: string, meant: string][] = [
  ['i', 'l'],
  ['l', 'i'],
  ['l', 'I'],
  ['I', 'l'],
  ['1', 'l'],
  ['1', 'i'],
  ['1', 'I'],
  ['1', 'r'],
  ['1', 'T'],
  ['!', 'l'],
  ['|', 'l'],
  ['|', 'I'],
  ['0', 'o'],
  ['0', 'O'],
  ['t', 'f'],
  ['c', 'e'],
  ['é', 'e'],
  ['rn', 'm'],
];

export interface Mended {
  text: string;
  /** It is a guess, which a person should check. */
  isDoubtful: boolean;
}

/** A long clinical word is mended for these too, but is then doubtful. */
const LOOSELY_ALIKE = ['aceo', 'fijlrt', 'nu', 'bh', 'hk', 'gq', 'vy', 'BEFPR', 'CGO'].flatMap((group) =>
  [...group].flatMap((seen) => [...group.replace(seen, '')].map((meant): [string, string] => [seen, meant])),
);
const LEAST_FOR_LOOSE = 7;

type WordLists = Pick<Tesseract, 'knows' | 'isClinical'>;

/** The one listed word that differs from it by a look-alike. */
function listedSpelling(
  word: string,
  pairs: [string, string][],
  isListed: (word: string) => boolean,
): string | undefined {
  const found = new Set<string>();
  for (const [seen, meant] of pairs)
    for (let at = word.indexOf(seen); at >= 0; at = word.indexOf(seen, at + 1)) {
      const other = word.slice(0, at) + meant + word.slice(at + seen.length);
      if (/^(?:\p{L}\p{Ll}+|\p{Lu}+)$/u.test(other) && isListed(other)) found.add(other);
    }
  const [first] = found;
  return new Set(found.values().map((own) => own.toLowerCase())).size === 1 ? first : undefined;
}

/** For letters between digits, or before a unit. Elsewhere they may be a code's, as in I10, or a Roman numeral. */
function asNumber(text: string, next: string): string | undefined {
  const [, before, number, after] = /^([([]?)([\dOolI|S.,/-]*)(.*)$/su.exec(text)!;
  const hasUnit =
    after === '' ? UNIT.test(next) && !/[.,]$/.test(number) : UNIT.test(after) && /\d/.test(number);
  const isInside = /\d[OolI|]+\d/.test(number) && /^\W*$/.test(after);
  if (!(hasUnit || isInside) || !/[OolI|S]/.test(number) || /^(?:I{2,}|So|lo|[SO]\d)$/.test(number))
    return undefined;
  return before + number.replace(/[Oo]/g, '0').replace(/[lI|]/g, '1').replace(/S/g, '5') + after;
}

/** `next` is the word that follows it. */
export function mended(
  read: string,
  next: string,
  isConfident: boolean,
  { knows, isClinical }: WordLists,
): Mended {
  if (/^[1T]$/.test(read) && AFTER_I.test(next)) return { text: 'I', isDoubtful: false };
  if (/^[DM][it1]\.$/.test(read) && /^\p{Lu}/u.test(next) && !isConfident)
    return { text: read === 'Mi.' ? read : `${read[0]}r.`, isDoubtful: read === 'Mi.' };
  if (read === '1' && /^\p{Ll}{3,}(?<!dai|week|night|month|year|hour|oral)(?:ed|ly)$/u.test(next))
    return { text: read, isDoubtful: true };
  if (read === '02' && /^(?:sat|ther|via|by|at\b)/i.test(next)) return { text: 'O2', isDoubtful: false };
  // "No" is misread as "Ne" or "Nc", which would make a denied finding present.
  if (/^[Nn][ec]$/.test(read) && !isConfident) return { text: `${read[0]}o`, isDoubtful: true };
  const text = SPELLINGS.reduce((own, [seen, meant]) => own.replace(seen, meant), read);
  const number = asNumber(text, next);
  if (number) return { text: number, isDoubtful: true };
  if (isConfident) return { text, isDoubtful: false };
  // A speck between two words is read as a full stop.
  const [, first, second] = /^(\p{Ll}{2,})\.(\p{Ll}{4,})\W*$/u.exec(text) ?? [];
  if (first && knows(first) && knows(second)) return { text: text.replace('.', ' '), isDoubtful: false };
  let isDoubtful = false;
  const spelt = text.replace(/(?<![\p{L}\d])[\p{L}01|!]{3,}(?![\p{L}\d])/gu, (word) => {
    const isQuantity =
      /^\d\d|\d$|^1(?:st|hr|wk|yr|mo|min)/i.test(word) || (/^\d/.test(word) && UNIT.test(word.slice(1)));
    if (isQuantity || knows(word)) return word;
    const close = listedSpelling(word, LOOK_ALIKE, knows);
    const loose =
      !close && word.length >= LEAST_FOR_LOOSE ? listedSpelling(word, LOOSELY_ALIKE, isClinical) : undefined;
    isDoubtful ||= loose !== undefined;
    return close ?? loose ?? word;
  });
  return { text: spelt, isDoubtful };
}
