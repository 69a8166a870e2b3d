// Prepares a page for reading: upright, level, in its true shape, and without specks or ruling lines.
import { centreY, heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { type Bitmap } from './bitmap.ts';
import { checkBoxesAmong, type CheckBox } from './check-boxes.ts';
import {
  componentsOf,
  fillOf,
  holesOf,
  letterSizeOf,
  lettersAmong,
  type Component,
  type Ink,
} from './components.ts';
import { clearBars, inkOf, isBlackAndWhite, removeSpecks, speckAreaOf, whiten } from './ink.ts';
import { linesOf, standingIn, type Line } from './lines.ts';
import { placeMarks } from './marks.ts';
import { removeRuling } from './ruling.ts';
import {
  doublesRows,
  followedBy,
  HALF_TURN,
  orientationsOf,
  straightening,
  transformed,
  UNCHANGED,
  type Matrix,
} from './straighten.ts';
import { strikesAmong } from './strikes.ts';

export interface PreparedPage {
  lines: Line[];
  /** What is too large to be print, and dashes and dots that are beside no line. */
  others: Component[];
  ink: Ink;
  /** From the page as it was given. */
  matrix: Matrix;
  /** Its rows were doubled, so its thin strokes are broken. */
  isCoarse: boolean;
  /** The height of its letters, in pixels. */
  size: number;
  ruling: Rect[];
  checkBoxes: CheckBox[];
  struck: Rect[];
}

/** Blurring mends the ragged edges of a fax's letters. */
const BLUR = { fine: 0.5, coarse: 0.9 };
const THRESHOLD = { fine: 160, coarse: 190 };
/** In a photograph or a dithered picture. A full page of small print has half as many. */
const MOST_LETTERS = 20_000;
/** In letter sizes. */
const GLYPH = { smallPrint: 0.4, least: 0.6, most: 6 };
const SIZE_WITHOUT_LETTERS = 16;
const TRIAL = { lines: 3, glyphs: 24, convincing: 75, better: 4 };

const isPunchedHole = (own: Component, size: number): boolean =>
  heightOf(own) > 1.8 * size &&
  Math.abs(widthOf(own) / heightOf(own) - 1) < 0.15 &&
  Math.abs(fillOf(own) - Math.PI / 4) < 0.05 &&
  holesOf(own).every(({ area }) => area < size);

async function prepared(source: Ink, matrix: Matrix, isCoarse: boolean): Promise<PreparedPage> {
  const kind = isCoarse ? 'coarse' : 'fine';
  const threshold = isBlackAndWhite(source) ? THRESHOLD[kind] : source.threshold;
  const ink = { ...(await transformed(source, matrix, BLUR[kind])), threshold };
  let components = componentsOf(ink);
  const size = letterSizeOf(lettersAmong(components)) || SIZE_WITHOUT_LETTERS;
  if (clearBars(ink, components, size)) components = componentsOf(ink);
  const ruling = removeRuling(ink, components, size);
  if (ruling.length > 0) components = componentsOf(ink);
  const letters = lettersAmong(components);
  const checkBoxes = checkBoxesAmong(components, ink, size);
  const struck = strikesAmong(components, ruling, size);
  const taken = new Set([...checkBoxes, ...struck].flatMap(({ parts }) => parts));
  const print = components.filter((own) => !taken.has(own) && !isPunchedHole(own, size));
  const isLetter = new Set(letters.filter((own) => widthOf(own) > 0.6 * heightOf(own)));
  const {
    glyph = [],
    mark = [],
    large = [],
  } = Object.groupBy(print, (own) =>
    heightOf(own) > GLYPH.most * size
      ? 'large'
      : heightOf(own) >= (isLetter.has(own) ? GLYPH.smallPrint : GLYPH.least) * size
        ? 'glyph'
        : 'mark',
  );
  const lines = linesOf(glyph, size, ruling);
  const others = [...large, ...placeMarks(mark, lines, size, speckAreaOf(ink, components, letters, size))];
  return { lines, others, ink, matrix, isCoarse, size, ruling, checkBoxes, struck };
}

/** The starts of a few long lines. Not the first, since a fax's banner is upright even when its page is not. */
function sampleOf({ lines }: PreparedPage): Line[] {
  const lengths = lines.map((line) => standingIn(line).length);
  const least = Math.min(TRIAL.glyphs / 2, 0.6 * Math.max(...lengths));
  const long = lines.filter((_, at) => lengths[at] >= least).sort((a, b) => centreY(a) - centreY(b));
  const chosen = Array.from(
    { length: TRIAL.lines },
    (_, at) => long[Math.floor(((at + 1) * long.length) / (TRIAL.lines + 1))],
  );
  return [...new Set(long.length > 0 ? chosen : [])].map((line) => {
    const glyphs = line.glyphs.slice(0, TRIAL.glyphs);
    return { ...line, glyphs, marks: line.marks.filter(({ left }) => left < glyphs.at(-1)!.right) };
  });
}

export interface Preparation {
  /** How confidently these lines can be read, from 0 to 100. */
  tryReading(page: PreparedPage, lines: Line[]): number;
  /** Parts that are not to be read. */
  covered: Rect[];
}

/** Null for a page that is all picture. Only reading it can tell which way up a page is. */
export async function preparePage(
  page: Bitmap,
  { tryReading, covered }: Preparation,
): Promise<PreparedPage | null> {
  const ink = inkOf(page);
  for (const part of covered) whiten(ink, part);
  const components = componentsOf(ink);
  const letters: Component[] = lettersAmong(components);
  if (letters.length > MOST_LETTERS) return null;
  if (letters.length === 0) return prepared(ink, UNCHANGED, false);
  const size = letterSizeOf(letters);
  if (speckAreaOf(ink, components, letters, size) > 0) removeSpecks(ink, components, size);

  let best: { page: PreparedPage; confidence: number } | undefined;
  for (const orientation of orientationsOf(ink, letters)) {
    const matrix = straightening(ink, letters, orientation);
    const isCoarse = doublesRows(orientation);
    for (const turn of [UNCHANGED, HALF_TURN]) {
      const own = await prepared(ink, followedBy(matrix, turn), isCoarse);
      const confidence = tryReading(own, sampleOf(own));
      if (!best || confidence > best.confidence + TRIAL.better) best = { page: own, confidence };
      if (best.confidence >= TRIAL.convincing) return best.page;
    }
  }
  return best!.page;
}
