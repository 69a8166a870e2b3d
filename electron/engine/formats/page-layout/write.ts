// Writes lines and tables as text, by the rules that every format shares.
import { median } from '../../common/percentile.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { arrange } from './arrange.ts';
import type { Rect } from './geometry.ts';
import { gridsOf } from './grids.ts';
import { joinLines } from './lines.ts';
import { placed } from './phrases.ts';
import { isBox } from './wording.ts';
import { isTable, linesIn, type Block, type Line, type Table, type Word } from './words.ts';

const MOST_REWRITTEN = 40;

function writeLine(layout: TextLayout, { words, end }: Line): void {
  for (const [at, { text, position, removed, isJoined, footnote }] of words.entries()) {
    if (at > 0 && !isJoined) layout.space();
    if (footnote !== undefined) layout.footnoteMark(footnote);
    else if (isBox(text) && !removed) layout.checkBox(text === '☒');
    else layout.write(text, { position, removed });
  }
  if (end === 'space') layout.space();
  else if (end === 'line') layout.endLine();
  else if (end === 'paragraph') layout.endParagraph();
}

function writeTable(layout: TextLayout, { rows }: Table): void {
  layout.startTable();
  for (const row of rows) {
    for (const cell of row) {
      layout.startCell(cell);
      writeBlocks(layout, cell.blocks);
    }
    layout.endRow();
  }
  layout.endTable();
}

export function writeBlocks(layout: TextLayout, blocks: Block[]): void {
  for (const [at, block] of blocks.entries()) {
    if (!isTable(block)) writeLine(layout, block);
    else {
      writeTable(layout, block);
      const next = blocks[at + 1];
      const isNear = next && !isTable(next) && Math.abs(next.top - block.bottom) < next.size;
      if (next && !isNear) layout.endParagraph();
    }
  }
}

/** The text of one page, with the start and end of each word in it. `rules` are its ruling lines, as thin rectangles. */
export function textOfWords(
  words: Word[],
  rules: Rect[] = [],
): { text: string; places: [start: number, end: number][] } {
  const blocks = arrange(placed(words), gridsOf(rules, median(words.map(({ size }) => size))));
  joinLines([blocks]);
  const layout = new TextLayout();
  writeBlocks(layout, blocks);
  const { text } = layout.finish(() => {});
  const places: [number, number][] = [];
  let reached = 0;
  for (const { order, text: own } of linesIn(blocks).flatMap((line) => line.words)) {
    // Only tabs and a few signs are put between words. One that was left out or rewritten has an empty place.
    const start = text.indexOf(own, reached);
    const isNext = start >= 0 && text.slice(reached, start).replace(/[\s;|^_]/g, '').length <= MOST_REWRITTEN;
    places[order] = isNext ? [start, (reached = start + own.length)] : [reached, reached];
  }
  return { text, places };
}
