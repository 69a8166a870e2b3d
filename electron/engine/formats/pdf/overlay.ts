// Where the words of a scan belong among the typed words of its page.
import { TextLayout } from '../layout/text-layout.ts';
import { arrange } from '../page-layout/arrange.ts';
import { centreOf, holds, type Rect } from '../page-layout/geometry.ts';
import type { Grid } from '../page-layout/grids.ts';
import { columnOf, joinLines } from '../page-layout/lines.ts';
import { phrasesOf } from '../page-layout/phrases.ts';
import { isBox } from '../page-layout/wording.ts';
import { isTable, type Block, type Phrase, type PlacedWord } from '../page-layout/words.ts';
import { writeBlocks } from '../page-layout/write.ts';
import type { Overlay, TypedLine } from './types.ts';

/** More words than this on a picture are the page's own text, and the picture is its stationery. */
const MOST_OVERLAID_WORDS = 120;

/** How many blocks come before a scan. It never cuts a sentence. */
export function placeAmong(blocks: Block[], scan: Rect): number {
  const middle = centreOf(scan)[1];
  const isInItsColumn = (block: Block): boolean => {
    const { left, right } = isTable(block) ? block : block.column;
    return left < scan.right && right > scan.left;
  };
  const own = blocks.some(isInItsColumn) ? blocks.filter(isInItsColumn) : blocks;
  const above = own.findLast(({ top }) => top < middle);
  const first = above ? blocks.indexOf(above) : blocks.indexOf(own[0]) - 1;
  const last = blocks.findIndex(
    (block, at) => at >= first && (isTable(block) || block.end === 'line' || block.end === 'paragraph'),
  );
  return first < 0 ? 0 : last + 1 || blocks.length;
}

function lineOf(phrase: Phrase): TypedLine {
  const layout = new TextLayout();
  writeBlocks(layout, [{ ...phrase, column: columnOf([phrase]), end: 'line' }]);
  const { left, top, right, bottom, size } = phrase;
  return { left, top, right, bottom, size, text: layout.finish(() => {}).text };
}

/** The page as it is read if the words in `area`, such as the answers on a scanned form, join the scan's own. */
export function overlayOf(given: PlacedWord[], grids: Grid[], area: Rect, page: Rect): Overlay | undefined {
  const words = given.map((word) => ({ ...word }));
  const overlaid = new Set(
    words.filter((word) => !word.removed && word.footnote === undefined && holds(area, centreOf(word))),
  );
  const isAnswer = ({ isField, text }: PlacedWord): boolean => isField || isBox(text);
  if (overlaid.size === 0 || [...overlaid].filter((word) => !isAnswer(word)).length > MOST_OVERLAID_WORDS)
    return undefined;
  const blocks = arrange(
    words.filter((word) => !overlaid.has(word)),
    grids,
  );
  joinLines([blocks]);
  return { page, lines: phrasesOf([...overlaid]).map(lineOf), blocks, scanAt: placeAmong(blocks, area) };
}
