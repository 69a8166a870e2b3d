// Pairs raised marks with the notes that start with them, further down the page or on a later one.
import type { Rect } from '../page-layout/geometry.ts';
import { phrasesOf } from '../page-layout/phrases.ts';
import type { Phrase, PlacedWord } from '../page-layout/words.ts';

interface Mark {
  word: PlacedWord;
  page: number;
  /** Whether it could be a power, as in 10^9 or m2. */
  mayBePower: boolean;
}

const LABEL = String.raw`\d{1,3}|[*†‡§¶]{1,3}|[ivx]{1,5}|[a-z]`;
const MARK = new RegExp(String.raw`^[[(]?(${LABEL})[\])]?$`);
const OPENING = new RegExp(String.raw`^[[(]?(${LABEL})(?:[.)\]]?$|(?=\p{Lu}))`, 'u');

function marksIn(phrases: Phrase[], page: number): [string, Mark][] {
  return phrases.flatMap(({ words }) =>
    words.flatMap((word, at): [string, Mark][] => {
      const label = at > 0 && word.position === 'raised' && !word.removed && MARK.exec(word.text)?.[1];
      if (!label) return [];
      const [before, after] = [words[at - 1].text, words[at + 1]?.text ?? ''];
      const isPower =
        /(?<![\d.])10$/.test(before) &&
        (after.startsWith('/') || /[x×*] ?10$/.test((words[at - 2]?.text ?? '') + before));
      const mayBePower =
        /(?<![\d.])10$/.test(before) || (/^[23]$/.test(label) && /(?<!\p{L})[cdkm]?m$/u.test(before));
      return isPower ? [] : [[label, { word, page, mayBePower }]];
    }),
  );
}

/** Takes the notes out of the sheets' words, and gives each mark the key of its note. */
export function takeFootnotes(sheets: { words: PlacedWord[]; rules: Rect[] }[]): Map<string, PlacedWord[]> {
  const notes = new Map<string, PlacedWord[]>();
  const waiting = new Map<string, Mark[]>();
  for (const [page, sheet] of sheets.entries()) {
    if (waiting.size === 0 && !sheet.words.some(({ position }) => position === 'raised')) continue;
    const phrases = phrasesOf(sheet.words);
    for (const [label, mark] of marksIn(phrases, page)) waiting.getOrInsert(label, []).push(mark);
    const taken = new Set<PlacedWord>();
    let note: { words: PlacedWord[]; first: Phrase; last: Phrase } | undefined;
    for (const phrase of phrases) {
      const { size, baseline, left } = phrase;
      const [first, ...rest] = phrase.words;
      const isUnder =
        note && baseline - note.last.baseline < 2.2 * size && Math.abs(left - note.first.left) < 5 * size;
      const [opening, label] = OPENING.exec(first.text) ?? [];
      const marks = (waiting.get(label!) ?? []).filter(
        (mark) => mark.page < page || mark.word.baseline < baseline - size,
      );
      const isRuledOff = (): boolean =>
        sheet.rules.some(
          (rule) =>
            Math.abs(rule.left - left) < 2 * size &&
            rule.right - rule.left > 3 * size &&
            rule.right - rule.left < 20 * size &&
            rule.top < baseline - size / 2 &&
            rule.top > baseline - 2.5 * size &&
            !sheet.rules.some(
              (side) =>
                side.bottom - side.top > size &&
                Math.abs(side.left - rule.left) < 2 &&
                side.top < rule.top + 2 &&
                side.bottom > rule.top - 2,
            ),
        );
      const isPlain = /^[a-z]$/.test(label ?? '') && !/[ivx]/.test(label!);
      const isCertain =
        marks.length > 0 && (first.position === 'raised' || (!isPlain && (isUnder || isRuledOff())));
      const likely = marks.filter(({ mayBePower }) => !mayBePower);
      const isSmaller =
        !isPlain &&
        likely.some((mark) => size < 0.93 * mark.word.size && (mark.page === page || !/[.)]/.test(opening!)));
      const isRoman = /^[ivx]+$/.test(opening ?? '') && likely.length > 0;
      const isDose =
        /^(?:[mμµ]?g|m[lL]|mcg|units?|tab\w*|puffs?)$/.test(rest[0]?.text ?? '') &&
        first.position !== 'raised';
      if ((isCertain || isSmaller || isRoman) && !isDose) {
        const key = String(notes.size);
        for (const { word } of likely.length > 0 ? likely : marks.slice(-1)) word.footnote = key;
        waiting.delete(label!);
        const text = first.text.slice(opening!.length);
        note = { words: text ? [{ ...first, text }, ...rest] : rest, first: phrase, last: phrase };
        notes.set(key, note.words);
      } else if (
        note &&
        (baseline - note.last.baseline < 0.5 * size
          ? left - note.last.right < 5 * size && left > note.last.left
          : isUnder && baseline - note.last.baseline < 1.7 * size) &&
        (size < 1.05 * note.last.size || note.words.length === 0)
      ) {
        note.words.push(...phrase.words);
        note.last = phrase;
      } else continue;
      for (const word of phrase.words) taken.add(word);
    }
    sheet.words = sheet.words.filter((word) => !taken.has(word));
  }
  return notes;
}
