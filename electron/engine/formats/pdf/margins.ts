// Finds running headers and footers, so that they do not cut a sentence in two.
import type { Margin } from '../layout/text-layout.ts';
import { isIn } from '../page-layout/drawn-tables.ts';
import { heightOf, median, type Rect } from '../page-layout/geometry.ts';
import type { Grid } from '../page-layout/grids.ts';
import { phrasesOf, rowsOf } from '../page-layout/phrases.ts';
import { endsSentence, isLabel, runsOn, wordCount } from '../page-layout/wording.ts';
import type { Phrase, PlacedWord } from '../page-layout/words.ts';

export interface Sheet {
  words: (PlacedWord & { isArtifact?: boolean })[];
  bounds: Rect;
  grids: Grid[];
}

type Row = Phrase[];

/** Shares of the page's height, from its edge. A header starts within `start`, and a sentence only counts within `sure`. */
const ZONE = { sure: 0.09, start: 0.125, end: 0.2 };
const PAGE_NUMBER = /\b(?:page|p\.|pg\.?) ?\d{1,5}(?: ?(?:of|\/) ?\d{1,5})?/gi;
const BARE_NUMBER = /^[-–(\s]*(\d{1,5})(?: ?(?:of|\/) ?\d{1,5})?[-–)\s]*$/;

/** The rows at one edge of a page that stand apart from its body, from the edge inwards. */
function edgeOf(rows: Row[], { bounds, grids }: Sheet, margin: Margin): Row[] {
  const inwards = margin === 'header' ? rows : rows.toReversed();
  const depthOf = ([{ baseline, size }]: Row): number =>
    (margin === 'header' ? baseline : bounds.bottom - baseline + 0.7 * size) / heightOf(bounds);
  const steps = rows
    .slice(1)
    .map(([{ baseline, size }], at) => (baseline - rows[at][0].baseline) / size)
    .sort((a, b) => a - b);
  const leading = Math.min(steps[steps.length >> 2] ?? 1.2, steps.length > 8 ? 2 : 1.2);
  let count = 0;
  for (const [at, row] of inwards.slice(0, -1).entries()) {
    const next = inwards[at + 1];
    if (depthOf(row) > (at === 0 ? ZONE.start : ZONE.end)) break;
    if (grids.some((grid) => isIn(grid, row[0]) && heightOf(grid) > ZONE.start * heightOf(bounds))) break;
    const step = Math.abs(next[0].baseline - row[0].baseline) / Math.min(row[0].size, next[0].size);
    const isTableRow =
      row.length > 1 &&
      step < 3 &&
      row.length === next.length &&
      row.every(({ left, size }, cell) => Math.abs(left - next[cell].left) < size / 4);
    if (step > 1.4 * leading && !isTableRow) count = at + 1;
    if (count > 0 && depthOf(next) > ZONE.start && count === at + 1) break;
  }
  const edge = inwards.slice(0, count);
  const sentence = edge.findIndex(
    (row) => depthOf(row) > ZONE.sure && endsSentence(row.at(-1)!) && margin === 'header',
  );
  return sentence < 0 ? edge : edge.slice(0, sentence);
}

/** A row's words without the page's number, so that it is the same on every page. */
function wordingOf(row: Row, page: number): string {
  const parts = row.map(({ text }) =>
    text
      .replace(PAGE_NUMBER, '')
      .replace(BARE_NUMBER, (all, number) =>
        Number(number) === page + 1 || (row.length === 1 && /\D/.test(all) && Number(number) <= page + 1)
          ? ''
          : all,
      ),
  );
  return parts
    .map((part) => part.replace(/^[\s|–—·•,-]+|[\s|–—·•,-]+$/g, ''))
    .filter(Boolean)
    .join('\t');
}

/** Takes the headers and footers out of the sheets' words. Each is given once, as it first stood. */
export function takeMargins(sheets: Sheet[]): Record<Margin, PlacedWord[][]> {
  const pages = sheets.map((sheet, page) => {
    const rows = rowsOf(phrasesOf(sheet.words));
    const header = edgeOf(rows, sheet, 'header');
    const footer = edgeOf(rows.slice(header.length), sheet, 'footer');
    const worded = (edge: Row[]): Map<Row, string> => new Map(edge.map((row) => [row, wordingOf(row, page)]));
    return {
      header: worded(header),
      footer: worded(footer),
      rows,
      size: median(sheet.words.map(({ size }) => size)),
    };
  });
  const taken = new Set<Row>();
  const margins: Record<Margin, PlacedWord[][]> = { header: [], footer: [] };
  const given = new Set<string>();
  const take = (margin: Margin, row: Row, wording: string): void => {
    taken.add(row);
    if (wording !== '' && !given.has(wording)) margins[margin].push(row.flatMap(({ words }) => words));
    given.add(wording);
  };

  for (const margin of ['header', 'footer'] as const) {
    const counts = Map.groupBy(
      pages.flatMap((page) => [...new Set(page[margin].values())]),
      String,
    );
    for (const [at, page] of pages.entries()) {
      const isOn = (other: number, wording: string): boolean =>
        pages[other]?.[margin].values().some((own) => own === wording) ?? false;
      const rows = [...page[margin]];
      for (const [row, wording] of margin === 'header' ? rows : rows.reverse()) {
        const isRepeat =
          isOn(at - 1, wording) ||
          (isOn(at - 2, wording) && counts.get(wording)!.length >= (pages.length - 1) / 2);
        const isOnAll = counts.get(wording)!.length >= Math.max(2, pages.length - 1);
        // A title, or the header of one part of the file, keeps its place on the first page that has it.
        const isTitle =
          margin === 'header' && (!isOnAll || isLabel(row.at(-1)!) || row[0].size > 1.15 * page.size);
        const isMarked = row.every(({ words }) =>
          (words as Sheet['words']).every(({ isArtifact }) => isArtifact),
        );
        if (
          wording === '' ||
          isRepeat ||
          (!isTitle && (isOnAll || isOn(at + 1, wording))) ||
          (isMarked && (pages.length < 3 || margin === 'footer'))
        )
          take(margin, row, wording);
        else if (isOn(at + 1, wording)) given.add(wording);
      }
    }
  }
  for (const [at, page] of pages.slice(1).entries()) {
    const before = pages[at];
    const last = before.rows
      .findLast((row) => !before.footer.has(row) && row[0].size > 0.9 * before.size)
      ?.at(-1);
    const first = page.rows.find((row) => !page.header.has(row))?.[0];
    if (!last || !first || !runsOn(last, first) || wordCount(last) < 4) continue;
    for (const [row, wording] of [...before.footer].reverse())
      if (!taken.has(row) && !/^(?:\d|[*†‡])/.test(wording)) take('footer', row, wording);
    for (const [row, wording] of page.header)
      if (!taken.has(row) && !runsOn(last, row[0])) take('header', row, wording);
  }
  const gone = new Set([...taken].flat().flatMap(({ words }) => words));
  for (const sheet of sheets) sheet.words = sheet.words.filter((word) => !gone.has(word));
  return margins;
}
