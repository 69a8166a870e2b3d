// Pairs raised marks with the notes that start with them, further down the page or on a later one.
import { isIn } from '../page-layout/drawn-tables.ts';
import { grown, heightOf, touches, widthOf, type Rect } from '../page-layout/geometry.ts';
import type { Grid } from '../page-layout/grids.ts';
import { phrasesOf } from '../page-layout/phrases.ts';
import type { Phrase, PlacedWord } from '../page-layout/words.ts';

interface Sheet {
  bounds: Rect;
  words: PlacedWord[];
  rules: Rect[];
  grids: Grid[];
}

interface Mark {
  word: PlacedWord;
  page: number;
  /** Whether it could be a power, as in 10^9 or m2. */
  mayBePower: boolean;
}

interface Note {
  words: PlacedWord[];
  first: Phrase;
  last: Phrase;
}

const LABEL = String.raw`\d{1,3}|[*†‡§¶]{1,3}|[ivx]{1,5}|[a-z]`;
const MARK = new RegExp(String.raw`^[[(]?(${LABEL})[\])]?$`);
const OPENING = new RegExp(String.raw`^[[(]?(${LABEL})(?:[.)\]]?$|(?=\p{Lu}))`, 'u');
const UNIT = /^(?:[mμµ]?g|m[lL]|mcg|units?|tab\w*|caps?\w*|puffs?)$/;

function marksIn(phrases: Phrase[], page: number): [string, Mark][] {
  return phrases.flatMap(({ words }) =>
    words.flatMap((word, at): [string, Mark][] => {
      const label = at > 0 && word.position === 'raised' && !word.removed && MARK.exec(word.text)?.[1];
      if (!label) return [];
      const before = `${words[at - 2]?.text ?? ''} ${words[at - 1].text}`;
      const isTen = /(?<![\d.])10$/.test(before);
      if (isTen && (words[at + 1]?.text.startsWith('/') || /[x×*] ?10$/.test(before))) return [];
      const mayBePower =
        isTen ||
        (/^[23]$/.test(label) && /(?<!\p{L})(?:[cdkm]m|\p{L})$/u.test(before) && !/ [gL]$/.test(before));
      return [[label, { word, page, mayBePower }]];
    }),
  );
}

/** Whether the short line that sets footnotes off is just above it. */
function isRuledOff({ left, baseline, size }: Phrase, rules: Rect[]): boolean {
  const isSeparator = (rule: Rect): boolean =>
    Math.abs(rule.left - left) < 2 * size &&
    widthOf(rule) > 3 * size &&
    widthOf(rule) < 20 * size &&
    rule.top < baseline - size / 2 &&
    rule.top > baseline - 2.5 * size;
  return rules.some(
    (rule) =>
      isSeparator(rule) && !rules.some((side) => heightOf(side) > size && touches(grown(side, 2), rule)),
  );
}

const isUnder = ({ baseline, left, size }: Phrase, { first, last }: Note, leading: number): boolean =>
  baseline - last.baseline < leading * size && Math.abs(left - first.left) < 5 * size;

function goesOn(phrase: Phrase, note: Note): boolean {
  const { baseline, left, size } = phrase;
  const { last, words } = note;
  if (size > 1.05 * last.size && words.length > 0) return false;
  return baseline - last.baseline < size / 2
    ? left > last.left && left - last.right < 5 * size
    : isUnder(phrase, note, 1.7);
}

/** A label that is not raised could be a list's number, a dose or a table's cell. */
function looksLikeNote(at: number, phrases: Phrase[], { grids }: Sheet): boolean {
  const phrase = phrases[at];
  const isLevel = (other?: Phrase): other is Phrase =>
    other !== undefined && Math.abs(other.baseline - phrase.baseline) < phrase.size / 2;
  const [before, after] = [phrases[at - 1], phrases[at + 1]];
  const words =
    phrase.words.length === 1 && isLevel(after) ? [...phrase.words, ...after.words] : phrase.words;
  const followsCell = isLevel(before) && before.size < 1.05 * phrase.size && before.words.length < 4;
  return (
    !followsCell &&
    !UNIT.test(words[1]?.text ?? '') &&
    words.some(({ text }) => /\p{L}{3}/u.test(text)) &&
    !grids.some((grid) => isIn(grid, phrase))
  );
}

/** Takes the notes out of the sheets' words, and gives each mark the key of its note. */
export function takeFootnotes(sheets: Sheet[]): Map<string, PlacedWord[]> {
  const notes = new Map<string, PlacedWord[]>();
  const waiting = new Map<string, Mark[]>();
  const labels = new Set(['0']);
  for (const [page, sheet] of sheets.entries()) {
    if (waiting.size === 0 && !sheet.words.some(({ position }) => position === 'raised')) continue;
    const phrases = phrasesOf(sheet.words);
    for (const [label, mark] of marksIn(phrases, page)) waiting.getOrInsert(label, []).push(mark);
    const taken = new Set<PlacedWord>();
    let note: Note | undefined;

    const isAtFoot = (at: number): boolean =>
      phrases[at].baseline > 0.8 * sheet.bounds.bottom &&
      phrases[at].baseline - phrases[at - 1]?.baseline > 4 * phrases[at].size;

    const marksFor = (at: number, opening: string, label: string): Mark[] => {
      const phrase = phrases[at];
      const earlier = (waiting.get(label) ?? []).filter(
        (mark) => mark.page < page || mark.word.baseline < phrase.baseline - phrase.size,
      );
      const onPage = earlier.filter((mark) => mark.page === page);
      const all = onPage.length > 0 ? onPage : earlier;
      const likely = all.filter(({ mayBePower }) => !mayBePower);
      const best = likely.length > 0 ? likely : onPage.slice(-1);
      if (best.length === 0 || phrase.words[0].position === 'raised') return best;
      if (/^[a-hj-uwyz]$/.test(label) || !(fusedLabel(at) || looksLikeNote(at, phrases, sheet))) return [];
      if (/^[ivx]+$/.test(opening)) return likely;
      if ((note && isUnder(phrase, note, 2.2)) || (onPage.length > 0 && isRuledOff(phrase, sheet.rules)))
        return best;
      if (isAtFoot(at) && onPage.length > 0 && !/[.)]/.test(opening)) return likely;
      const isInTurn = /\D/.test(label) || labels.has(String(Number(label) - 1));
      const isEndnote = page >= sheets.length - 2 && !/[.)]/.test(opening);
      return isInTurn && (onPage.length > 0 || isEndnote)
        ? likely.filter(({ word }) => phrase.size < 0.93 * word.size)
        : [];
    };

    /** LibreOffice may set a note's number right against its first word, even where that is a dose. */
    const fusedLabel = (at: number): string[] | undefined => {
      const phrase = phrases[at];
      const [{ text }, next] = [phrase.words[0], String(notes.size + 1)];
      const isMarked = waiting.get(next)?.some((mark) => mark.page === page && !mark.mayBePower);
      const isFused =
        isMarked &&
        text.startsWith(next) &&
        /^[\p{L}\d]/u.test(text.slice(next.length)) &&
        !waiting.has(text);
      return isFused &&
        (note
          ? !isUnder(phrase, note, 0.5) && isUnder(phrase, note, 2.2)
          : isRuledOff(phrase, sheet.rules) || (isAtFoot(at) && UNIT.test(phrase.words[1]?.text ?? '')))
        ? [next, next]
        : undefined;
    };

    for (const [at, phrase] of phrases.entries()) {
      const [first, ...rest] = phrase.words;
      const [opening = '', label = ''] = fusedLabel(at) ?? OPENING.exec(first.text) ?? [];
      const isText = note?.words.length === 0 && goesOn(phrase, note);
      const marks = isText ? [] : marksFor(at, opening, label);
      if (marks.length > 0) {
        const [key, text] = [String(notes.size), first.text.slice(opening.length)];
        for (const { word } of marks) word.footnote = key;
        waiting.delete(label);
        labels.add(label);
        note = { words: text ? [{ ...first, text }, ...rest] : rest, first: phrase, last: phrase };
        notes.set(key, note.words);
      } else if (note && goesOn(phrase, note)) {
        note.words.push(...phrase.words);
        note.last = phrase;
      } else continue;
      for (const word of phrase.words) taken.add(word);
    }
    sheet.words = sheet.words.filter((word) => !taken.has(word));
  }
  return notes;
}
