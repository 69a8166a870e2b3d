// Finds running headers and footers, so that they do not cut a sentence in two.
import { median } from '../../common/percentile.ts';
import type { Margin } from '../layout/text-layout.ts';
import { isIn } from '../page-layout/drawn-tables.ts';
import { heightOf, type Rect } from '../page-layout/geometry.ts';
import type { Grid } from '../page-layout/grids.ts';
import { phrasesOf, rowsOf } from '../page-layout/phrases.ts';
import { breaksOff, endsSentence, isLabel, runsOn, wordCount } from '../page-layout/wording.ts';
import type { Phrase, PlacedWord } from '../page-layout/words.ts';

export interface Sheet {
  words: (PlacedWord & { isArtifact?: boolean })[];
  bounds: Rect;
  grids: Grid[];
}

interface Row {
  phrases: Phrase[];
  /** Its words, with any page number left out or made relative, so that they are the same on every page. */
  wording: string;
  baseline: number;
  size: number;
}

/** Rows at the edge of a page, from the top down, with space between them and the body. */
interface Group {
  rows: Row[];
  /** Whether it is so near the edge that it need not be the same on every page, throughout, to be a margin. */
  isOutermost: boolean;
}

type Page = Record<Margin, Group[]> & { rows: Row[]; size: number };

/** Shares of the page's height, from its edge. A margin starts within `start`, and may be a sentence within `sure`. */
const ZONE = { sure: 0.09, start: 0.125, end: 0.2 };
const PAGE_NUMBER = /\b(?:page|pg\.?):? ?\d{1,5}(?: ?(?:of|\/) ?\d{1,5})?|\bp\. ?\d{1,5}(?:\/\d{1,5})?$/gi;
const BARE_NUMBER = /^[-–( ]*(\d{1,5})(?: ?(?:of|\/) ?\d{1,5})?[-–) ]*$/;

function rowOf(phrases: Phrase[], page: number): Row {
  const parts = phrases
    .filter(({ text }) => Number(BARE_NUMBER.exec(text)?.[1]) !== page + 1)
    .map(({ text }) =>
      text
        .replace(/^\d{1,5}$/, (number) => `#${Number(number) - page}`)
        .replace(PAGE_NUMBER, '')
        .replace(/^[ |–—·•,-]{1,9}|[ |–—·•,-]{1,9}$/g, ''),
    );
  return {
    phrases,
    wording: parts.filter(Boolean).join('\t'),
    baseline: phrases[0].baseline,
    size: phrases[0].size,
  };
}

const areAligned = ({ phrases, size }: Row, other: Row): boolean =>
  phrases.length > 1 && phrases.every(({ left }, at) => Math.abs(left - other.phrases[at]?.left) < size / 4);

/** From the edge inwards. */
function groupsAt(margin: Margin, rows: Row[], { bounds, grids }: Sheet): Group[] {
  const height = heightOf(bounds);
  const inwards = margin === 'header' ? rows : rows.toReversed();
  const depthOf = ({ baseline, size }: Row): number =>
    (margin === 'header' ? baseline : height - baseline + 0.7 * size) / height;
  const steps = rows.slice(1).map(({ baseline, size }, at) => (baseline - rows[at].baseline) / size);
  const leading = Math.min(steps.sort((a, b) => a - b)[steps.length >> 2], steps.length > 8 ? 2 : 1.2);
  const groups: Group[] = [];
  for (let start = 0, at = 0; at < rows.length - 1; at++) {
    const [row, next] = [inwards[at], inwards[at + 1]];
    if (depthOf(row) > (at === start ? ZONE.start : ZONE.end)) break;
    if (margin === 'header' && depthOf(row) > ZONE.sure && endsSentence(row.phrases.at(-1)!)) break;
    if (grids.some((grid) => isIn(grid, row.phrases[0]) && heightOf(grid) > ZONE.start * height)) break;
    const step = Math.abs(next.baseline - row.baseline) / Math.min(row.size, next.size);
    if (step < 1.4 * leading || (step < 3 && areAligned(row, next))) continue;
    const own = inwards.slice(start, at + 1);
    groups.push({
      rows: margin === 'header' ? own : own.reverse(),
      isOutermost: start === 0 && depthOf(row) < ZONE.start,
    });
    start = at + 1;
  }
  return groups;
}

function pageOf(sheet: Sheet, at: number): Page {
  const rows = rowsOf(phrasesOf(sheet.words)).map((phrases) => rowOf(phrases, at));
  const header = groupsAt('header', rows, sheet);
  const footer = groupsAt('footer', rows.slice(header.flatMap(({ rows }) => rows).length), sheet);
  return { header, footer, rows, size: median(sheet.words.map(({ size }) => size)) };
}

const wordsOf = ({ phrases }: Row): Sheet['words'] => phrases.flatMap(({ words }) => words);

/** The rows that run along this margin of each page, and those among them that keep their place. */
function runningRows(margin: Margin, pages: Page[]): { running: Row[]; kept: Set<Row> } {
  const places = new Map<string, Set<number>>();
  for (const [at, page] of pages.entries())
    for (const { wording } of page[margin].flatMap(({ rows }) => rows))
      places.getOrInsertComputed(wording, () => new Set()).add(at);
  const [running, kept] = [[] as Row[], new Set<Row>()];
  for (const [at, page] of pages.entries()) {
    const isMarked = (row: Row): boolean => wordsOf(row).every(({ isArtifact }) => isArtifact);
    const isOn = ({ wording }: Row, step: number): boolean => {
      const own = places.get(wording)!;
      // Left and right pages may differ.
      return own.has(at + step) || (own.has(at + 2 * step) && own.size >= (pages.length - 1) / 2);
    };
    const runs = (row: Row): boolean => row.wording === '' || isMarked(row) || isOn(row, -1) || isOn(row, 1);
    for (const { rows, isOutermost } of page[margin]) {
      const isWhole = rows.every(runs);
      if (isWhole || isOutermost) running.push(...rows.filter(runs));
      // A title, or the header of one part of the file, stays on the first page that has it.
      for (const row of rows) {
        const own = places.get(row.wording)!;
        const isOnAll = own.size - Number(own.has(0)) === pages.length - 1;
        const isTitle = isLabel(row.phrases.at(-1)!) || row.size > 1.15 * page.size;
        if (margin === 'header' && row.wording !== '' && !isOn(row, -1) && (!isOnAll || isTitle))
          kept.add(row);
      }
      if (!isWhole) break;
    }
  }
  return { running, kept };
}

/** What stands in the margins between the two halves of a sentence, though it is not repeated. */
function interruptions(before: Page, after: Page, taken: Set<Row>): Record<Margin, Row[]> {
  const [footer, header] = [before.footer, after.header].map((groups) =>
    groups[0]?.isOutermost ? groups[0].rows : [],
  );
  const isBody = (row: Row): boolean => !taken.has(row) && !footer.includes(row) && !header.includes(row);
  const last = before.rows.findLast((row) => isBody(row) && row.size > 0.9 * before.size)?.phrases.at(-1);
  const first = after.rows.find(isBody)?.phrases[0];
  if (
    !last ||
    !first ||
    !runsOn(last, first) ||
    !(breaksOff(last) || Math.min(wordCount(last), wordCount(first)) > 4)
  )
    return { header: [], footer: [] };
  const isNote = ({ wording }: Row): boolean => /^[\d*†‡]/.test(wording);
  const isContent = (row: Row): boolean =>
    row.size > 1.1 * after.size ||
    (isLabel(row.phrases[0]) && row.phrases.length === 1) ||
    runsOn(last, row.phrases[0]) ||
    !/\d|\t|( \S+){3}/.test(row.wording);
  return { footer: footer.some(isNote) ? [] : footer, header: header.some(isContent) ? [] : header };
}

/** Takes the headers and footers out of the sheets' words. Each row of them is given once, as it first stood. */
export function takeMargins(sheets: Sheet[]): Record<Margin, PlacedWord[][]> {
  const pages = sheets.map(pageOf);
  const margins: Record<Margin, PlacedWord[][]> = { header: [], footer: [] };
  const [taken, given] = [new Set<Row>(), new Set([''])];
  const take = (margin: Margin, row: Row): void => {
    if (!given.has(row.wording)) margins[margin].push(wordsOf(row));
    taken.add(row);
    given.add(row.wording);
  };
  for (const margin of ['header', 'footer'] as const) {
    const { running, kept } = runningRows(margin, pages);
    for (const row of running) {
      if (kept.has(row)) given.add(row.wording);
      else take(margin, row);
    }
  }
  for (const [at, page] of pages.slice(1).entries()) {
    const { header, footer } = interruptions(pages[at], page, taken);
    for (const row of footer) take('footer', row);
    for (const row of header) take('header', row);
  }
  const gone = new Set([...taken].flatMap(wordsOf));
  for (const sheet of sheets) sheet.words = sheet.words.filter((word) => !gone.has(word));
  return margins;
}
