// Makes words of glyphs, in the order in which they are stored.
import { grown, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { NARROWEST_SPACE } from '../../page-layout/phrases.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import { isBox } from '../../page-layout/wording.ts';
import type { Tag, Word } from '../../page-layout/words.ts';
import type { Glyph } from '../content/glyphs.ts';
import type { Direction } from './direction.ts';

export interface PageWord extends Word {
  /** Where its ink is, on the page as a viewer shows it. */
  ink: Rect[];
  /** Whether the file marks it as no part of the content, as it does a running header. */
  isArtifact?: boolean;
}

interface Letter {
  glyph: Glyph;
  left: number;
  right: number;
  baseline: number;
}

const ACCENTS: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
  ˇ: '\u030C',
  '˚': '\u030A',
};

/** Old writers make text bold by drawing it again a little to one side. */
export function withoutRepeats(glyphs: Glyph[]): Glyph[] {
  const seen = new Map<string, Glyph[]>();
  return glyphs.filter((glyph) => {
    const {
      text,
      origin: [x, y],
      run,
      removed,
    } = glyph;
    const reach = Math.min(
      0.12 * run.size,
      0.6 * Math.min(widthOf(glyph.cell), glyph.cell.bottom - glyph.cell.top),
    );
    const keyAt = (row: number): string => `${text} ${removed} ${row}`;
    const row = Math.floor(y / 4);
    const rows = [row, y % 4 < 2 ? row - 1 : row + 1];
    const isSame = ({ origin, run: other }: Glyph): boolean =>
      Math.abs(other.size - run.size) < 0.1 * run.size &&
      Math.abs(origin[0] - x) <= reach &&
      Math.abs(origin[1] - y) <= 0.12 * run.size;
    if (rows.some((at) => seen.get(keyAt(at))?.some(isSame))) return false;
    seen.getOrInsert(keyAt(row), []).push(glyph);
    return true;
  });
}

function letterOf(glyph: Glyph, direction: Direction): Letter {
  const [left, baseline] = direction.point(glyph.origin);
  const { right } = direction.rect(glyph.cell);
  if (!direction.isDiagonal) return { glyph, left, right: Math.max(left, right), baseline };
  // The box around a slanting letter is larger than the letter.
  return { glyph, left, right: left + 0.95 * glyph.run.size * glyph.text.length, baseline };
}

/** Letters that follow each other along one line. */
function stretchesOf(letters: Letter[]): Letter[][] {
  const stretches: Letter[][] = [];
  for (const [at, letter] of letters.entries()) {
    const [before, { size }] = [letters[at - 1], letter.glyph.run];
    const follows =
      before &&
      Math.abs(letter.baseline - before.baseline) < 0.04 * size &&
      Math.abs(size - before.glyph.run.size) < 0.08 * size &&
      letter.left > before.left - 0.3 * size &&
      letter.left < before.right + size;
    if (follows) stretches.at(-1)!.push(letter);
    else stretches.push([letter]);
  }
  return stretches;
}

/** The room that is put between all the letters of a spaced-out heading. */
function trackingOf(stretch: Letter[]): number {
  const isLetter = ({ glyph }: Letter): boolean => /[\p{L}\d]/u.test(glyph.text);
  const gaps = stretch
    .slice(1)
    .flatMap((letter, at) =>
      isLetter(letter) && isLetter(stretch[at]) ? letter.left - stretch[at].right : [],
    );
  if (gaps.length < 3 || !stretch.some(({ glyph }) => /\p{L}/u.test(glyph.text))) return 0;
  const gap = gaps.sort((a, b) => a - b)[gaps.length >> 2];
  return gap < 0.55 * stretch[0].glyph.run.size ? Math.max(0, gap) : 0;
}

function addLetter(word: PageWord, { glyph, left, right }: Letter, before: Letter): void {
  const isOver = left < before.right - 0.15 * word.size;
  if (isOver && ACCENTS[glyph.text]) word.text = (word.text + ACCENTS[glyph.text]).normalize();
  else if (isOver && ACCENTS[before.glyph.text])
    word.text = (
      word.text.slice(0, -1) +
      glyph.text.replace('ı', 'i') +
      ACCENTS[before.glyph.text]
    ).normalize();
  else word.text += glyph.text;
  word.right = Math.max(word.right, right);
  const [ink] = word.ink;
  [ink.left, ink.top] = [Math.min(ink.left, glyph.left), Math.min(ink.top, glyph.top)];
  [ink.right, ink.bottom] = [Math.max(ink.right, glyph.right), Math.max(ink.bottom, glyph.bottom)];
}

export function wordsOf(direction: Direction, tags: Map<number, Tag>): PageWord[] {
  const words: PageWord[] = [];
  for (const stretch of stretchesOf(direction.glyphs.map((glyph) => letterOf(glyph, direction)))) {
    const tracking = trackingOf(stretch);
    for (const [at, letter] of stretch.entries()) {
      const { glyph, left, right, baseline } = letter;
      const { text, spaces, removed, run } = glyph;
      const before = stretch[at - 1];
      const goesOn =
        before &&
        spaces === 0 &&
        left - before.right < tracking + NARROWEST_SPACE * run.size &&
        removed === before.glyph.removed &&
        (text === '_') === (before.glyph.text === '_') &&
        !isBox(text) &&
        !isBox(before.glyph.text);
      if (goesOn) addLetter(words.at(-1)!, letter, before);
      else {
        const { size, font, contentId, isArtifact } = run;
        const [top, bottom] = [baseline - 0.8 * size, baseline + 0.2 * size];
        words.push({
          text,
          left,
          top,
          right,
          bottom,
          baseline,
          size,
          spaces,
          removed,
          isBold: font.isBold,
          tag: tags.get(contentId),
          isArtifact,
          ink: [grown(glyph, 0)],
        });
      }
    }
  }
  return words;
}

/** The line of a form is often typed as underscores, and its answer written over them. */
export function withoutFilledBlanks(words: PageWord[]): PageWord[] {
  const isBlank = ({ text }: Word): boolean => /^(?:_+|[.…]{4,})$/.test(text);
  if (!words.some(isBlank)) return words;
  const index = new RectIndex(words.filter((word) => !isBlank(word)));
  return words.filter(
    (word) => !isBlank(word) || index.touching(grown(word, -0.25 * word.size)).length === 0,
  );
}
