// Puts the words of a page in reading order, as lines and tables.
import { alignedTable, tableLength } from './aligned-tables.ts';
import { areColumns } from './columns.ts';
import { isIn, ruledTable, taggedTable } from './drawn-tables.ts';
import { heightOf, type Rect } from './geometry.ts';
import type { Grid } from './grids.ts';
import { bandsOf, guttersIn, phrasesIn, type Item } from './gutters.ts';
import { columnOf } from './lines.ts';
import { phrasesOf, rowsOf } from './phrases.ts';
import { RectIndex } from './rect-index.ts';
import { endsSentence, isStoredNext, runsOn, wordCount } from './wording.ts';
import { isTable, type Block, type Column, type Phrase, type PlacedWord, type Table } from './words.ts';

function rowByRow(phrases: Phrase[], column: Column): Block[] {
  const rows = rowsOf(phrases);
  const blocks: Block[] = [];
  for (let at = 0; at < rows.length;) {
    const length = tableLength(rows, at);
    blocks.push(
      length > 0 ? alignedTable(rows.slice(at, at + length)) : { ...rows[at][0], column, end: 'line' },
    );
    at += Math.max(1, length);
  }
  return blocks;
}

function topDown(items: Item[], cell?: Rect): Block[] {
  const sorted = items.toSorted((a, b) => a.top - b.top);
  const phrases = phrasesIn(sorted);
  if (phrases.length === 0) return sorted as Table[];
  const column = columnOf(phrases, cell);
  const parts: (Phrase[] | Table)[] = [];
  for (const item of sorted) {
    const last = parts.at(-1);
    if (!isTable(item) && Array.isArray(last)) last.push(item);
    else parts.push(isTable(item) ? item : [item]);
  }
  return parts.flatMap((part) => (Array.isArray(part) ? rowByRow(part, column) : part));
}

function flowsInto(blocks: Block[], following: Block[], test = runsOn): boolean {
  const [line, next] = [blocks.at(-1), following[0]];
  return line !== undefined && next !== undefined && !isTable(line) && !isTable(next) && test(line, next);
}

const goesOn = (line: Phrase, next: Phrase): boolean =>
  wordCount(line) > 4 && (runsOn(line, next) || (isStoredNext(line, next) && !endsSentence(line)));

/** A side bar that the text flows around waits for the end of the sentence. */
function inOrder([above, left, right, below]: Block[][]): Block[] {
  const isLeftAside = flowsInto(above, right, goesOn) && !flowsInto(above, left);
  const [first, second] = isLeftAside ? [right, left] : [left, right];
  const waits =
    flowsInto(first, below, goesOn) && !flowsInto(first, second) && !flowsInto(second, below, goesOn);
  const end = waits
    ? below.findIndex((block) => isTable(block) || endsSentence(block)) + 1 || below.length
    : 0;
  return [...above, ...first, ...below.slice(0, end), ...second, ...below.slice(end)];
}

function byColumns(items: Item[], cell?: Rect): Block[] {
  const bands = bandsOf(items);
  const within = (from: number, to?: number): Item[] => bands.slice(from, to).flatMap((band) => band.items);
  for (const { x, first, last } of guttersIn(bands)) {
    const own = within(first, last + 1);
    const [left, right] = [own.filter((item) => item.right < x), own.filter((item) => item.right >= x)];
    if (areColumns(left, right))
      return inOrder([within(0, first), left, right, within(last + 1)].map((part) => byColumns(part)));
  }
  return topDown(items, cell);
}

/** `depth` is how many tables the words are already known to be in. */
export function arrange(words: PlacedWord[], grids: Grid[], cell?: Rect, depth = 0): Block[] {
  if (words.length === 0) return [];
  const free = new Set(words);
  const tables: Table[] = [];
  const index = grids.length > 0 ? new RectIndex(words) : undefined;
  for (const [at, grid] of grids.entries()) {
    const own = index!.touching(grid).filter((word) => free.has(word) && isIn(grid, word));
    // A row of boxes beside its label is a form's field.
    const isField =
      grid.rows.length === 1 &&
      own.length > 0 &&
      heightOf(grid) < 4 * own[0].size &&
      index!
        .touching({ ...grid, left: grid.left - 6 * own[0].size })
        .some((word) => word.right < grid.left + word.size / 2 && !isIn(grid, word));
    if (own.length === 0 || isField) continue;
    for (const word of own) free.delete(word);
    const inner = grids.slice(at + 1).filter((other) => isIn(grid, other));
    tables.push(ruledTable(grid, own, (words, cell) => arrange(words, inner, cell, depth + 1)));
  }
  for (const [table, own] of Map.groupBy(free, ({ tag }) => tag?.cells[depth]?.table)) {
    if (!table) continue;
    for (const word of own) free.delete(word);
    tables.push(taggedTable(own, depth, (words) => arrange(words, [], undefined, depth + 1)));
  }
  return byColumns([...tables, ...phrasesOf([...free])], cell);
}
