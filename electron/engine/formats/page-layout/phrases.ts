// Gathers words into rows, and cuts each row at its wide gaps.
import { boundsOf, grown, widthOf } from './geometry.ts';
import { RectIndex } from './rect-index.ts';
import { isBox, isMarker } from './wording.ts';
import type { Phrase, PlacedWord, Word } from './words.ts';

/** In multiples of the type's size, as are the other distances here. */
export const NARROWEST_SPACE = 0.13;
export const NARROWEST_GUTTER = 0.6;
const WIDE_GAP = 0.8;
const WIDEST_STRETCH = 9;
const MOST_WORDS_STRETCHED = 12;
const SAME_ROW = 0.45;

/** From the top down, and each from the left. */
export function rowsOf<Item extends Word | Phrase>(items: Item[], tolerance = SAME_ROW): Item[][] {
  const rows: Item[][] = [];
  for (const item of items.toSorted((a, b) => a.baseline - b.baseline)) {
    const first = rows.at(-1)?.[0];
    if (first && item.baseline - first.baseline <= tolerance * Math.min(item.size, first.size))
      rows.at(-1)!.push(item);
    else rows.push([item]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** `weights` has the length of each word's row, which tells a line from what is raised above it in type of the same size. */
function isScriptOf(word: PlacedWord, host: PlacedWord, weights: Map<Word, number>): boolean {
  const rise = (host.baseline - word.baseline) / host.size;
  const gap = Math.max(word.left - host.right, host.left - word.right) / host.size;
  const ratio = word.size / host.size;
  if (gap < -0.3 || ratio < 0.4 || ratio > 1.05 || host.isField || isBox(host.text)) return false;
  if (ratio < 0.92)
    return (
      gap < (word.text.length > 4 ? 0.2 : 0.6) && (rise > 0.12 ? rise < 0.8 : rise < -0.05 && rise > -0.6)
    );
  const isLighter =
    weights.get(word)! < weights.get(host)! ||
    (weights.get(word) === weights.get(host) && word.left > host.left);
  return (
    gap < 0.15 &&
    word.text.length <= 6 &&
    isLighter &&
    (rise > 0.15 ? rise < 0.7 : rise < -0.15 && rise > -0.6)
  );
}

/** Numbers the words, and gives those that are raised or lowered the baseline of their line. */
export function placed(given: Word[]): PlacedWord[] {
  const words: PlacedWord[] = given.map((word, order) => ({ ...word, order }));
  const weights = new Map<Word, number>();
  for (const row of rowsOf(words, 0.1)) {
    const length = row.reduce((sum, { text }) => sum + text.length, 0);
    for (const word of row) weights.set(word, length);
  }
  const index = new RectIndex(words);
  const hosts = new Map<PlacedWord, PlacedWord>();
  for (const word of words) {
    if (word.isField || isBox(word.text)) continue;
    const near = index.touching(grown(word, word.size, 0.3 * word.size)).sort((a, b) => a.left - b.left);
    const before = words[word.order - 1];
    const follows =
      hosts.has(before) &&
      Math.abs(before.baseline - word.baseline) < 0.05 * word.size &&
      before.size === word.size &&
      near.includes(before) &&
      word.left - before.right < 0.5 * word.size;
    const host = follows
      ? hosts.get(before)
      : near.find((other) => other !== word && !hosts.has(other) && isScriptOf(word, other, weights));
    if (host) hosts.set(word, host);
  }
  for (const [word, { baseline, size }] of hosts)
    Object.assign(word, { position: word.baseline < baseline ? 'raised' : 'lowered', baseline, size });
  return words;
}

const spacesBetween = (word: PlacedWord, next: PlacedWord): number | undefined =>
  next.order === word.order + 1 ? next.spaces : undefined;

/** The words are of one row, from the left. */
export function phraseOf(words: PlacedWord[]): Phrase {
  let text = '';
  for (const [at, word] of words.entries()) {
    const before = words[at - 1];
    word.isJoined =
      at > 0 &&
      word.spaces !== undefined &&
      !before.isField &&
      !spacesBetween(before, word) &&
      Math.abs(word.left - before.right + 0.1 * word.size) < (NARROWEST_SPACE + 0.1) * word.size;
    // A footnote's mark after a full stop does not hide the end of the sentence.
    if (word.position !== 'raised' || at === 0) text += (at === 0 || word.isJoined ? '' : ' ') + word.text;
  }
  const { baseline, size } = words.reduce((longest, word) =>
    word.text.length > longest.text.length ? word : longest,
  );
  return { ...boundsOf(words), words, text, baseline, size };
}

const gapBefore = (row: PlacedWord[], at: number): number =>
  row[at] && row[at - 1] ? (row[at].left - row[at - 1].right) / row[at].size : Infinity;

/** Whether the word is the last before a wide gap or the end of its row. */
const endsLine = (row: PlacedWord[], at: number): boolean => gapBefore(row, at + 1) >= NARROWEST_GUTTER;

/** Whether some of the space from `left` to `right` is as clear in all these rows as a gutter would be. */
function isClear(rows: PlacedWord[][], left: number, right: number, size: number): boolean {
  let reached = left;
  for (const word of rows
    .flat()
    .filter((word) => word.right > left && word.left < right)
    .sort((a, b) => a.left - b.left)) {
    if (word.left - reached >= NARROWEST_GUTTER * size) return true;
    reached = Math.max(reached, word.right);
  }
  return right - reached >= NARROWEST_GUTTER * size;
}

/**
 * Whether the gap before a word is a stretched space of a justified line. Such a line has no ordinary spaces, it
 * ends where others near it do, and unlike the gaps of a table its spaces are not carried on by those lines.
 */
function isStretched(row: PlacedWord[], at: number, near: PlacedWord[][]): boolean {
  const [gap, { size, baseline, order }] = [gapBefore(row, at), row[at]];
  const isOrdinary = (place: number): boolean =>
    gapBefore(row, place) > NARROWEST_SPACE && gapBefore(row, place) < 0.4 * gap;
  if (
    gap > WIDEST_STRETCH ||
    order !== row[at - 1].order + 1 ||
    (isOrdinary(at - 1) && !isMarker(row[at - 2].text))
  )
    return false;
  const rows = near.filter(([first]) => Math.abs(first.baseline - baseline) < 8 * size);
  for (
    let last = at;
    last < Math.min(row.length, at + MOST_WORDS_STRETCHED) && (last === at || !isOrdinary(last));
    last++
  ) {
    if (!endsLine(row, last)) continue;
    const flush = rows.filter((line) =>
      line.some(
        ({ right }, place) => Math.abs(right - row[last].right) < 0.15 * size && endsLine(line, place),
      ),
    );
    if (flush.length > 0 && !isClear(flush, row[at - 1].right, row[at].left, size)) return true;
  }
  return false;
}

/** Whether a phrase that began at `start` ends before the word at `at`. */
function isCut(row: PlacedWord[], at: number, start: number): boolean {
  const [word, next, gap] = [row[at - 1], row[at], gapBefore(row, at)];
  const spaces = spacesBetween(word, next);
  if (gap < (spaces === undefined && next.spaces !== undefined ? NARROWEST_GUTTER : WIDE_GAP)) return false;
  if (next.isField && word.text.endsWith(':')) return false;
  if (at - 1 === start && (isMarker(word.text) || isBox(word.text)))
    return (
      gap > 3.5 || isBox(next.text) || (!/^[•◦▪(\d]/.test(word.text) && gapBefore(row, at - 1) < 1.5 * gap)
    );
  // In a typewriter's font, the two spaces after a full stop are wide.
  const letter = widthOf(next) / next.text.length / next.size;
  return !(spaces && gap < 2.2 * letter && /[.:!?]$/.test(word.text));
}

export function phrasesOf(words: PlacedWord[]): Phrase[] {
  return rowsOf(words).flatMap((row, place, rows) => {
    const near = rows.slice(Math.max(0, place - 8), place + 9).filter((other) => other !== row);
    const phrases = [];
    for (let start = 0, at = 1; at <= row.length; at++) {
      if (at < row.length && (!isCut(row, at, start) || isStretched(row, at, near))) continue;
      phrases.push(phraseOf(row.slice(start, at)));
      start = at;
    }
    return phrases;
  });
}
