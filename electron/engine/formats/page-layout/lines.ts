// Tells where a line was only wrapped from where its author ended it.

import { boundsOf, widthOf, type Rect } from './geometry.ts';
import { mendWords } from './hyphens.ts';
import {
  breaksOff,
  endsSentence,
  hasFullStop,
  isBold,
  isLabel,
  isListed,
  runsOn,
  startsItem,
  wordCount,
} from './wording.ts';
import { isTable, linesIn, type Block, type Column, type Line, type Phrase } from './words.ts';

/** Text that was wrapped by counting letters stops this share of the column short. */
const RAGGED = 0.15;

/** Whether the first word of `next` would not have fitted on `line`. */
export function isFull(line: Phrase, next: Phrase, right: number, slack = 0): boolean {
  const end = next.words.findIndex((word, at) => at > 0 && !word.isJoined);
  const first = next.words[end < 0 ? next.words.length - 1 : end - 1];
  return line.right + 0.4 * line.size + first.right - next.left + slack > right;
}

/** `cell` gives the margins, where they are drawn. */
export function columnOf(phrases: Phrase[], cell?: Rect): Column {
  const { left, right } = boundsOf(phrases);
  const pairs = phrases
    .slice(1)
    .map((next, at) => [phrases[at], next])
    .filter(([line, next]) => next.baseline - line.baseline > 0.8 * line.size);
  const leadings = pairs
    .map(([line, next]) => (next.baseline - line.baseline) / line.size)
    .sort((a, b) => a - b);
  const wrapped = pairs.filter(
    ([line, next]) => runsOn(line, next) && isFull(line, next, right, RAGGED * (right - left)),
  );
  const wraps = wrapped.some(
    ([line, next]) => breaksOff(line) || hasFullStop(next) || (wrapped.length > 1 && hasFullStop(line)),
  );
  const leading = Math.min(leadings[leadings.length >> 2] ?? 1.2, wraps ? 2.6 : 1.6);
  if (!cell) return { left, right, leading, wraps };
  return { left, right: Math.max(right, left + widthOf(cell) - phrases[0].size), leading, wraps: true };
}

function wraps(line: Line, next: Line, isBelow: boolean): boolean {
  const { left, right } = line.column;
  const [own, other] = [line.words.at(-1)!.tag, next.words[0].tag];
  const isTagged = own && other && isBelow;
  if (isTagged && own.paragraph !== other.paragraph) return false;
  if (
    line.words.at(-1)!.isField ||
    next.words[0].isField ||
    Math.abs(line.size - next.size) > 0.12 * line.size
  )
    return false;
  if (startsItem(line, next)) return false;
  if (runsOn(line, next)) {
    const isProse = line.column.wraps || isTagged || (!isBelow && (breaksOff(line) || hasFullStop(next)));
    return Boolean(isProse) && isFull(line, next, right, RAGGED * (right - left));
  }
  const mayBeDose = /^\d/.test(next.text) && !endsSentence(line) && wordCount(line) > 4;
  if (!isFull(line, next, right, mayBeDose ? RAGGED * (right - left) : 0)) return false;
  // "No fever" must not deny the "Cough" below it.
  const mayBeItem = /^\p{Lu}\p{Ll}/u.test(next.text);
  if (mayBeItem && wordCount(line) < 5 && /^(?:no|denies)\b/i.test(line.text)) return false;
  if (isTagged)
    return (
      line.column.wraps || (!endsSentence(line) && (wordCount(line) > 3 || Boolean(next.words[0].spaces)))
    );
  if (!line.column.wraps || isBold(line) !== isBold(next)) return false;
  if (endsSentence(line) || isLabel(line)) return isBelow && /^[\p{Ll}\d]/u.test(next.text);
  return isBelow || !mayBeItem || Math.min(wordCount(line), wordCount(next)) >= 5;
}

function endOf(line: Line, next: Block | undefined, isSamePage: boolean): Line['end'] {
  if (!next) return 'line';
  const isBelow = isSamePage && next.bottom > line.bottom && next.left < line.column.right;
  if (isTable(next)) return isBelow && next.top - line.bottom < line.size ? 'line' : 'paragraph';
  const isApart = next.baseline - line.baseline > 1.3 * line.column.leading * Math.max(line.size, next.size);
  if (isBelow && isApart) return 'paragraph';
  if (wraps(line, next, isBelow))
    return /[\p{L}\d][-‐/–]$/u.test(line.text.slice(-2)) && !/^(?:and|or|to) /.test(next.text)
      ? 'nothing'
      : 'space';
  return isBelow || runsOn(line, next) || isLabel(line) || (isListed(line) && isListed(next))
    ? 'line'
    : 'paragraph';
}

/** Sets how each line ends. A sentence may run on from one column or page to the next. */
export function joinLines(pages: Block[][]): void {
  const broken: [Line, Line][] = [];
  const join = (blocks: Block[], following?: Block): void => {
    for (const [at, block] of blocks.entries()) {
      const next = blocks[at + 1] ?? following;
      if (isTable(block)) for (const cell of block.rows.flat()) join(cell.blocks);
      else block.end = endOf(block, next, at + 1 < blocks.length);
      if (!isTable(block) && block.end === 'nothing') broken.push([block, next as Line]);
    }
  };
  for (const [at, blocks] of pages.entries()) join(blocks, pages[at + 1]?.[0]);
  if (broken.length > 0) mendWords(broken, linesIn(pages.flat()));
}
