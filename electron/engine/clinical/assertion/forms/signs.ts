// Plus and minus signs before or after a finding, as against bullets, hyphens and grades.
import { AFFIRMING, VERBS } from '../english.ts';
import { itemStart, LONGEST_ITEM, type Answer, type FormEntry, type Line } from './entry.ts';

const r = String.raw;
const MINUS = '[-−–]';
const SIGN = '[-−–+]';
const BRACKETED = new RegExp(r`\( ?(?:${SIGN}(?:ve)?|\+\/-|±) ?\)|\[ ?${SIGN} ?\]|[⊕⊖]`, 'gu');
const LEADING = new RegExp(
  r`(?<=^|[\s,;:(])${SIGN}(?=\p{L})(?!ve\b)|(?<=[,;:] {0,2}|^\s{0,8})${SIGN}(?= \p{L})`,
  'gu',
);
const TRAILING = new RegExp(r`(?<=\p{L}:? ?)${SIGN}(?=\s{0,2}(?:[,;.]|$))|(?<=\p{L})${SIGN}(?= )`, 'gu');
const HAS_SIGN = new RegExp(r`[+⊕⊖−]|[,:([] ?${MINUS}|${MINUS} ?,|^\s*${MINUS}`, 'u');
const REVIEW = /\b(?:ros|review of systems)\b/i;
/** Among lines such as "Chest: +cough", a dash after a label is a minus. */
const LABELLED_PLUS = /[:,] \+\p{L}/u;
const NO_ITEM_FOLLOWS = /^\s*(?:[,;.)|]|$|(?:and|or|today|since|on|at|in|x\d?)\b)/i;

const isPlus = (sign: string): boolean => /[+⊕]/.test(sign);
const meaningOf = (sign: string): Answer =>
  /[/±]/.test(sign) ? 'possible' : isPlus(sign) ? 'present' : 'absent';

/** A sign in brackets also stands for the bare words that are listed after its own. */
function lengthOfList(words: string): number {
  const [first, ...rest] = words.split(',');
  const isBare = (item: string): boolean => {
    const own = item.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
    return own.length <= 3 && !own.some((word) => VERBS.has(word) || AFFIRMING.has(word) || /^\d/.test(word));
  };
  const end = rest.findIndex((item) => !isBare(item));
  return [first, ...rest.slice(0, end < 0 ? undefined : end)].join(',').length;
}

function entriesOf({ start, text }: Line, signs: RegExpExecArray[], side: 'before' | 'after'): FormEntry[] {
  return signs.map(({ index, 0: sign }, at) => {
    const end = index + sign.length;
    const entry = { says: meaningOf(sign), isResult: true };
    if (side === 'after') {
      const from = itemStart(text, index, at > 0 ? signs[at - 1].index + signs[at - 1][0].length : 0);
      const own = from + text.slice(from, index).lastIndexOf(',') + 1;
      return { ...entry, mark: [start + index, start + end], item: [start + own, start + index] };
    }
    const words = text
      .slice(end, Math.min(end + LONGEST_ITEM, signs[at + 1]?.index ?? Infinity))
      .split(/;|\.(?:\s|$)|\s(?:but|with|\S+:)\s/)[0];
    const length = sign.length > 1 ? lengthOfList(words) : words.split(',')[0].length;
    return { ...entry, mark: [start + index, start + end], item: [start + end, start + end + length] };
  });
}

function bracketedEntries(line: Line): FormEntry[] {
  const signs = [...line.text.matchAll(BRACKETED)];
  const sentences = Object.values(Object.groupBy(signs, ({ index }) => itemStart(line.text, index)));
  return sentences.flatMap((own) => {
    const last = own!.at(-1)!;
    const standAfter = NO_ITEM_FOLLOWS.test(line.text.slice(last.index + last[0].length));
    return entriesOf(line, own!, standAfter ? 'after' : 'before');
  });
}

/** A minus that opens a line is a bullet, unless lines of the same list open with a plus. */
function opensWithSign(lines: Line[], at: number, others: RegExpExecArray[]): boolean {
  const opening = (line: Line | undefined): string | undefined => line && /^\s*[-−–+]/.exec(line.text)?.[0];
  const own = opening(lines[at])!;
  if (/[+−]/.test(own)) return true;
  const neighbours = [-1, 1].flatMap((step) => {
    const found: string[] = [];
    for (let other = at + step; found.length < 20 && opening(lines[other]); other += step)
      found.push(opening(lines[other])!);
    return found;
  });
  if (neighbours.includes(`${own.slice(0, -1)}+`)) return true;
  const isAttached = lines[at].text[own.length] !== ' ';
  const isAllSigned = others.length > 0 && lines[at].text.split(',').length <= others.length + 1;
  return (
    isAllSigned &&
    (neighbours.length === 0 || others.some(([sign]) => !isPlus(sign))) &&
    others.every(({ index }) => (lines[at].text[index + 1] !== ' ') === isAttached)
  );
}

function leadingEntries(lines: Line[], at: number): FormEntry[] {
  const { text } = lines[at];
  const all = [...text.matchAll(LEADING)];
  const inner = all.filter(({ index }) => index > text.search(/\S/));
  const signs = inner.length < all.length && opensWithSign(lines, at, inner) ? all : inner;
  const isSigned =
    signs.length > inner.length ||
    REVIEW.test(text) ||
    (inner.length > 0 &&
      lines.slice(Math.max(0, at - 2), at + 3).some((line) => LABELLED_PLUS.test(line.text))) ||
    signs.some(
      ({ index, 0: sign }) =>
        /[+−]/.test(sign) || (/, ?$/.test(text.slice(index - 2, index)) && text[index + 1] !== ' '),
    );
  return isSigned ? entriesOf(lines[at], signs, 'before') : [];
}

/** A single dash after a word may be punctuation, so it counts only beside other signs. */
function trailingEntries(line: Line): FormEntry[] {
  const signs = [...line.text.matchAll(TRAILING)];
  const isSigned = signs.some(
    ({ index, 0: sign }) => /[+−]/.test(sign) || (signs.length > 1 && line.text[index + 1] === ','),
  );
  return isSigned ? entriesOf(line, signs, 'after') : [];
}

export function signEntries(lines: Line[]): FormEntry[] {
  return lines.flatMap((line, at) =>
    HAS_SIGN.test(line.text)
      ? [...bracketedEntries(line), ...leadingEntries(lines, at), ...trailingEntries(line)]
      : [],
  );
}
