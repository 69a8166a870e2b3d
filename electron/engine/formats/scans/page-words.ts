// Decides what on a page is print and what cannot be read. What cannot be read gives no text, and its place is kept.
import {
  boundsOf,
  centreX,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
  type Rect,
} from '../page-layout/geometry.ts';
import { clustersOf } from '../page-layout/rect-index.ts';
import { fillOf, type Component } from './analysis/components.ts';
import { nearestLine, riseOf, standingIn, type Line } from './analysis/lines.ts';
import type { PreparedPage } from './analysis/prepare-page.ts';
import type { PageWord } from './page-text.ts';
import { LineReader, type Word } from './recognition/read-line.ts';
import type { Tesseract } from './recognition/tesseract.ts';

/** Stands for words that cannot be read in a line that can. They may be its answer, or a "no". */
const UNREADABLE = '[unreadable]';
/** A line with less confidence than `line` is not kept. */
const CONFIDENCE = { line: 45, print: 65, veryWell: 80 };
/** The share of the letters that are in doubtful words. */
const MOST_DOUBT = { line: 0.05, page: 0.3, leastWords: 12 };
const FAILED_LINES = 60;
const CAPITALS_IN_FONT_SIZE = 0.7;
/** A scanner leaves shadows and the edges of the paper in this share of the page. */
const EDGE = 0.025;

function placed(
  word: Rect & Pick<Word, 'text' | 'isDoubtful'>,
  line: Line | undefined,
  size: number,
): PageWord {
  const { left, top, right, bottom, text, isDoubtful } = word;
  const baseline = line?.baselineAt(centreX(word)) ?? (top + bottom + size) / 2;
  return {
    left,
    top,
    right,
    bottom,
    text,
    isDoubtful,
    baseline,
    size: (line?.capHeight ?? 1.3 * size) / CAPITALS_IN_FONT_SIZE,
  };
}

/** Print stands on its baseline, and has letters of one size. */
function isHandwriting(word: Word, line: Line, size: number): boolean {
  if (word.confidence >= CONFIDENCE.veryWell) return false;
  if (line.capHeight > 1.9 * size && line.glyphs.length < 8) return true;
  if (word.confidence >= CONFIDENCE.print) return false;
  const tall = word.parts.filter((part) => heightOf(part) > 0.5 * line.capHeight);
  const isAstray = (part: Component): boolean => {
    const rise = riseOf(line, part, part.bottom);
    return (
      rise > 0.15 || rise < -0.45 || riseOf(line, part, part.top) > 1.3 || widthOf(part) > 3 * line.capHeight
    );
  };
  return tall.filter(isAstray).reduce((sum, part) => sum + widthOf(part), 0) > 0.4 * widthOf(word);
}

/** Punched holes, staples, the paper's edge and dirt are no loss. */
function couldBeWriting(parts: Component[], { ink, size }: PreparedPage): boolean {
  const all = boundsOf(parts);
  const isAtEdge =
    all.right < EDGE * ink.width ||
    all.left > (1 - EDGE) * ink.width ||
    all.bottom < (EDGE * ink.height) / 2 ||
    all.top > (1 - EDGE / 2) * ink.height;
  const isBlot = parts.every((part) => fillOf(part) > 0.7 && widthOf(part) < 5 * size);
  return !isAtEdge && !isBlot && Math.min(widthOf(all), heightOf(all)) > 0.6 * size;
}

/** Neighbours become one region. */
function regionsOf(parts: Rect[], reach: number): Rect[] {
  let regions: Rect[] = [];
  for (const part of parts) {
    const { near = [], far = [] } = Object.groupBy(regions, (own) =>
      overlapX(own, part) > -3 * reach && overlapY(own, part) > -reach ? 'near' : 'far',
    );
    regions = [...far, boundsOf([part, ...near])];
  }
  return regions;
}

interface LineReading {
  line: Line;
  /** The lines that may be print. */
  words: Word[];
  handwritten: Word[];
  confidence: number;
}

/** The longest lines come first. Once many have failed and few have not, the rest are taken for noise, unread. */
function readingsOf(tesseract: Tesseract, page: PreparedPage): LineReading[] {
  let patience = FAILED_LINES;
  return page.lines.map((line) => {
    const reader = new LineReader(tesseract, page, line);
    const { print = [], handwritten = [] } = Object.groupBy(
      patience > 0 ? reader.firstReading() : [],
      (word) => (isHandwriting(word, line, page.size) ? 'handwritten' : 'print'),
    );
    const first = reader.confidenceIn(print);
    // A short line is often read rightly with no confidence, which a second reading then shows.
    const { length } = line.glyphs;
    const isShortPrint = length < 20 && standingIn(line).length > 0.6 * length;
    const words = first >= CONFIDENCE.line || isShortPrint ? reader.checked(print) : [];
    const confidence = isShortPrint ? Math.max(first, reader.confidenceIn(words)) : first;
    patience += confidence >= CONFIDENCE.print ? 10 : -1;
    return { line, words: confidence >= CONFIDENCE.line ? words : [], handwritten, confidence };
  });
}

function doubtIn(words: Word[]): number {
  const lengthOf = (own: Word[]): number => own.reduce((sum, { text }) => sum + text.length, 0);
  return lengthOf(words.filter(({ isDoubtful }) => isDoubtful)) / lengthOf(words);
}

/** What is left of a ruling line or a black border. It would be read as a 1. */
const isSliver = (part: Rect, size: number): boolean =>
  heightOf(part) > Math.max(1.7 * size, 5 * widthOf(part));

/** Neat handwriting is read fairly often, and wrongly. So where a line may be that, it must be read very well. */
function isPrint(
  { line, words, handwritten, confidence }: LineReading,
  isPageSuspect: boolean,
  size: number,
): boolean {
  if (!words.some(({ text }) => /[\p{L}\d+±%<>•]/u.test(text))) return false;
  const { length } = line.glyphs;
  if (line.glyphs.every((glyph) => isSliver(glyph, size))) return false;
  const isUneven = length >= 6 && standingIn(line).length < 0.5 * length;
  if (!isPageSuspect && !isUneven && handwritten.length < words.length) return true;
  return (
    confidence >= CONFIDENCE.veryWell && doubtIn(words) <= MOST_DOUBT.line && (length >= 4 || !isPageSuspect)
  );
}

export function wordsOf(tesseract: Tesseract, page: PreparedPage): { words: PageWord[]; unread: Rect[] } {
  const { others, checkBoxes, size } = page;
  const readings = readingsOf(tesseract, page);
  const widthAbove = (least: number): number =>
    readings.reduce((sum, { line, confidence }) => sum + (confidence >= least ? widthOf(line) : 0), 0);
  const read = readings.flatMap(({ words }) => words);
  const isPageSuspect =
    widthAbove(CONFIDENCE.print) < 0.4 * widthAbove(0) ||
    (read.length >= MOST_DOUBT.leastWords && doubtIn(read) > MOST_DOUBT.page);
  const { print = [], other = [] } = Object.groupBy(readings, (reading) =>
    isPrint(reading, isPageSuspect, size) ? 'print' : 'other',
  );

  const readLines = print.map(({ line }) => line);
  const words = print.flatMap(({ line, words: own }) => own.map((word) => placed(word, line, size)));
  const lost = [
    ...other.map(({ line }) => line.glyphs),
    ...print.flatMap(({ handwritten }) => handwritten.map(({ parts }) => parts)),
  ];
  for (const box of checkBoxes) words.push(placed(box, nearestLine(readLines, box), size));
  const isInRow = (part: Rect): boolean =>
    words.some((word) => overlapY(word, part) > 0.6 * Math.min(heightOf(word), heightOf(part)));
  // A dash alone in a table's cell is an answer.
  for (const part of others)
    if (heightOf(part) > size) lost.push([part]);
    else if (
      widthOf(part) > 2 * heightOf(part) &&
      widthOf(part) > size / 3 &&
      widthOf(part) < 2 * size &&
      isInRow(part)
    )
      words.push(placed({ ...part, text: '-', isDoubtful: false }, undefined, size));

  const tinyPrint = clustersOf(
    others.filter((part) => heightOf(part) <= size),
    size / 2,
  ).filter(({ length }) => length >= 8);
  const unread = regionsOf(
    [...lost.filter((parts) => couldBeWriting(parts, page)), ...tinyPrint].map(boundsOf),
    size,
  );
  for (const region of unread) {
    const line = readLines.find(
      (own) =>
        overlapY(own, region) > 0.5 * heightOf(own) &&
        overlapX(own, region) > (own.left < region.left ? -8 : -3) * size,
    );
    if (line && heightOf(region) < 5 * size)
      words.push({
        ...placed({ ...region, text: UNREADABLE, isDoubtful: true }, line, size),
        top: line.top,
        bottom: line.bottom,
      });
  }
  return { words, unread: [...unread, ...page.struck] };
}
