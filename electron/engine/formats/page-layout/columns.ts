// Whether the two sides of a gutter are read one after the other, or row by row as a table, a list or a form is.
import { median } from '../../common/percentile.ts';
import { boundsOf, widthOf } from './geometry.ts';
import { phrasesIn, type Item } from './gutters.ts';
import { isFull } from './lines.ts';
import {
  breaksOff,
  endsSentence,
  hasFullStop,
  isDosed,
  isLabel,
  isLabelled,
  isListed,
  isStoredNext,
  runsOn,
  shareOf,
  startsItem,
  wordCount,
} from './wording.ts';
import { isTable, type Phrase } from './words.ts';

/** Lines that run on from each other. */
type Passage = Phrase[];

interface Side {
  /** Those next to the gutter, from the top down. */
  lines: Phrase[];
  passages: Passage[];
  isProse: boolean;
  /** Whether short entries stand beyond them, as the other cells of a table do. */
  hasCells: boolean;
}

/** In multiples of the type's size. Gaps within less than this are those of one justified column. */
const NARROWEST_PAIR = 16;
const VALUE =
  /^(?:[<>≤≥(]?\d|(?:yes|no|y|n|n\/a|none|(?:ab)?normal|negative|positive|present|absent)$|[☐☒](?: (?:yes|no)\b|$))/i;

const orderOf = ({ words }: Phrase): number => words[0].order;
const isLevel = (a: Phrase, b: Phrase): boolean => Math.abs(a.baseline - b.baseline) < 0.25 * a.size;
const middleOf = (passage: Passage): number => (passage[0].baseline + passage.at(-1)!.baseline) / 2;
/** Cells are set at the top, the middle or the foot of their row. */
const shareRow = (a: Passage, b: Passage): boolean =>
  isLevel(a[0], b[0]) ||
  isLevel(a.at(-1)!, b.at(-1)!) ||
  Math.abs(middleOf(a) - middleOf(b)) < 0.25 * a[0].size;

/** The phrases in groups that are one above another, from the left. */
function stacksOf(phrases: Phrase[]): Phrase[][] {
  const stacks: Phrase[][] = [];
  let reached = -Infinity;
  for (const phrase of phrases.toSorted((a, b) => a.left - b.left)) {
    if (phrase.left > reached) stacks.push([]);
    stacks.at(-1)!.push(phrase);
    reached = Math.max(reached, phrase.right);
  }
  return stacks.map((stack) => stack.sort((a, b) => a.baseline - b.baseline));
}

function isProse(lines: Phrase[]): boolean {
  const isInSentence = (line: Phrase, at: number): boolean =>
    hasFullStop(line) || (at + 1 < lines.length && runsOn(line, lines[at + 1]));
  const wordy = lines.filter((line) => wordCount(line) >= 3);
  const goesOn = lines.slice(1).filter((line, at) => breaksOff(lines[at]) && runsOn(lines[at], line));
  if (
    lines.length <= 4 &&
    goesOn.length > 0 &&
    /^\p{Lu}/u.test(lines[0].text) &&
    !lines.slice(1).some(({ text }) => /^\p{Lu}/u.test(text))
  )
    return true;
  return (
    wordy.length >= Math.max(2, 0.4 * lines.length) &&
    lines.some((line) => hasFullStop(line) || breaksOff(line)) &&
    shareOf(lines, isInSentence) >= 0.45
  );
}

function sideOf([lines, ...beyond]: Phrase[][]): Side {
  const { right } = boundsOf(lines);
  const prose = isProse(lines);
  const passages: Passage[] = [];
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const isNear = above && line.baseline - above.baseline < 2.5 * line.size;
    const wraps =
      isNear &&
      prose &&
      !endsSentence(above) &&
      !startsItem(above, line) &&
      wordCount(above) > 3 &&
      isFull(above, line, right);
    if (wraps || (isNear && runsOn(above, line) && (prose || breaksOff(above)))) passages.at(-1)!.push(line);
    else passages.push([line]);
  }
  const isCells = (stack: Phrase[]): boolean =>
    stack.length > 1 &&
    !isProse(stack) &&
    shareOf(stack, (cell) => passages.some(([first]) => isLevel(first, cell))) > 0.7;
  return { lines, passages, isProse: prose, hasCells: beyond.some(isCells) };
}

/** The share of one side's passages that start a row with one of the other's. */
const paired = (own: Side, other: Side): number =>
  shareOf(own.passages, (passage) => other.passages.some((beside) => shareRow(passage, beside)));

/** How many of one side's passages would cut a sentence of the other's in two, if the rows were read. */
function cuts(own: Side, other: Side): number {
  return other.passages.reduce((count, beside) => {
    const [{ baseline, size }, last] = [beside[0], beside.at(-1)!];
    const within = own.passages.filter(
      ([first]) => first.baseline > baseline - size / 2 && first.baseline < last.baseline + size / 3,
    );
    const hasPartner = within.some(
      (passage) => passage[0].baseline < baseline + size / 2 || shareRow(passage, beside),
    );
    return count + within.length - Number(hasPartner);
  }, 0);
}

function isStoredByCell({ passages }: Side, other: Side): boolean {
  const long = passages.filter(({ length }) => length > 1);
  const isWhole = (passage: Passage): boolean =>
    !other.lines.some(
      (line) => orderOf(line) > orderOf(passage[0]) && orderOf(line) < orderOf(passage.at(-1)!),
    );
  return long.length > 0 && long.every(isWhole);
}

function areLists(left: Side, right: Side): boolean {
  if ([left, right].every(({ passages }) => shareOf(passages, ([line]) => isListed(line)) >= 0.5))
    return true;
  const isHeaded = ({ lines }: Side): boolean =>
    lines.length > 1 && shareOf(lines, isLabel) <= 0.5 && lines.slice(0, -1).some(isLabel);
  return isHeaded(left) && isHeaded(right) && shareOf(right.lines, ({ text }) => /^\d/.test(text)) < 0.5;
}

const isBeside = (a: Item, b: Item): boolean => a.top < b.bottom && b.top < a.bottom;

/** A drawn table is whole, so what stands beside it is another column. */
function standsBesideTables(items: Item[], others: Item[]): boolean {
  const tables = others.filter(isTable);
  return shareOf(items, (item) => tables.some((table) => isBeside(item, table))) >= 0.5;
}

/** Whether the left side's last sentence goes on at the top of the right, in the file as on the page. */
function flowsAcross(left: Phrase[], right: Phrase[]): boolean {
  const [end, start] = [left.at(-1), right[0]];
  if (!end || !start || start.baseline > end.baseline - end.size) return false;
  return (
    isStoredNext(end, start) &&
    runsOn(end, start) &&
    left.some(hasFullStop) &&
    right.every((line) => line.left < start.right)
  );
}

/** The two sides of a gutter, and how they stand to each other. */
interface Sides {
  left: Side;
  right: Side;
  /** The same two, by how many passages they have. */
  fewer: Side;
  more: Side;
  /** The lines that are level with each other. */
  across: Phrase[][];
  cutCount: number;
  /** Whether reading row by row keeps nearly every passage whole, and level with one on the other side. */
  fitRows: boolean;
  isStoredByColumn: boolean;
}

function sidesOf(left: Side, right: Side): Sides {
  const across = left.lines.flatMap((line) =>
    right.lines.filter((other) => isLevel(line, other)).map((other) => [line, other]),
  );
  const [fewer, more] = [left, right].sort((a, b) => a.passages.length - b.passages.length);
  const [first, second] = [left, right].map(({ lines }) => lines.map(orderOf).sort((a, b) => a - b));
  const isStoredByColumn = fewer.lines.length > 1 && (first.at(-1)! < second[0] || second.at(-1)! < first[0]);
  const cutCount = cuts(left, right) + cuts(right, left);
  const fitRows = paired(fewer, more) >= 0.7 && cutCount <= 0.2 * fewer.passages.length;
  return { left, right, fewer, more, across, cutCount, fitRows, isStoredByColumn };
}

/** A value that left its label would be a wrong fact, so these are rows whatever else they look like. */
function areLabelsAndValues({ left, right, fewer, across, cutCount }: Sides): boolean {
  const isOneParagraph = ([a, b]: Phrase[]): boolean =>
    a.words[0].tag !== undefined && a.words[0].tag.paragraph === b.words[0].tag?.paragraph;
  if (across.length > 1 && shareOf(across, isOneParagraph) > 0.7) return true;
  if (
    shareOf(across, ([label, value]) => isLabel(label) && !isLabel(value)) > 0.6 &&
    shareOf(left.lines, isLabel) > 0.5
  )
    return true;
  if (shareOf(right.lines, ({ words }) => words[0].isField === true) > 0.5) return true;
  const areValues =
    !right.isProse && shareOf(right.lines, (line) => VALUE.test(line.text) && !isListed(line)) > 0.5;
  if (areValues && (across.length >= right.lines.length || paired(right, left) >= 0.7)) return true;
  const areFew =
    !fewer.isProse &&
    !fewer.lines.some(isLabel) &&
    !fewer.lines.some(isListed) &&
    fewer.lines.length <= 2 &&
    across.length >= fewer.lines.length;
  return areFew && cutCount === 0 && !across.flat().some(breaksOff);
}

function areColumnsOfProse({ left, right, fewer, fitRows, isStoredByColumn }: Sides): boolean {
  if (!fitRows || (runsOn(left.lines.at(-1)!, right.lines[0]) && left.lines.some(hasFullStop))) return true;
  if (left.hasCells || right.hasCells) return false;
  if (isStoredByColumn) return true;
  if (fewer.passages.length > 1 && (isStoredByCell(left, right) || isStoredByCell(right, left))) return false;
  const [first, second] = [boundsOf(left.lines), boundsOf(right.lines)];
  return (
    second.left - first.left > 0.85 * widthOf(second) &&
    shareOf(left.lines, isDosed) < 0.5 &&
    left.lines.some(hasFullStop)
  );
}

function hasSideBar({ left, right, fewer, more, across, fitRows, isStoredByColumn }: Sides): boolean {
  if (fitRows) return isStoredByColumn && paired(more, fewer) < 0.7;
  const [prose, bar] = left.isProse ? [left, right] : [right, left];
  const isOneToOne = across.length >= 0.9 * Math.max(left.lines.length, right.lines.length);
  return (
    isStoredByColumn ||
    !isOneToOne ||
    (prose.lines.filter(hasFullStop).length > 1 && !bar.hasCells && shareOf(bar.lines, isDosed) < 0.7)
  );
}

function areColumnsOfEntries({ left, right, fewer, more, isStoredByColumn }: Sides): boolean {
  if (fewer.lines.length >= 3 && paired(fewer, more) < 0.4) return true;
  const isWordy = ({ lines, hasCells }: Side): boolean =>
    !hasCells &&
    median(lines.map(wordCount)) >= 3 &&
    shareOf(lines, ({ text }) => /^\p{Lu}/u.test(text)) > 0.6;
  const areAlike = Math.abs(shareOf(left.lines, isDosed) - shareOf(right.lines, isDosed)) < 0.5;
  if (!isWordy(left) || !isWordy(right) || !areAlike) return false;
  // Two lists of one kind have lines of much the same length, and no short heading.
  const isEntry = (line: Phrase): boolean =>
    wordCount(line) > 3 && !isLabelled(line) && !/[☐☒?]/.test(line.text);
  const [first, second] = [boundsOf(left.lines), boundsOf(right.lines)];
  const areEven =
    Math.abs(Math.log(widthOf(first) / widthOf(second))) < 0.3 &&
    second.left - first.left > 18 * left.lines[0].size;
  return (
    isStoredByColumn || (areEven && fewer.lines.length > 2 && [...left.lines, ...right.lines].every(isEntry))
  );
}

export function areColumns(leftItems: Item[], rightItems: Item[]): boolean {
  if (flowsAcross(phrasesIn(leftItems), phrasesIn(rightItems))) return true;
  if (!leftItems.some((item) => rightItems.some((other) => isBeside(item, other)))) return false;
  if (standsBesideTables(leftItems, rightItems) || standsBesideTables(rightItems, leftItems)) return true;
  const [leftStacks, rightStacks] = [leftItems, rightItems].map((items) => stacksOf(phrasesIn(items)));
  if (leftStacks.length === 0 || rightStacks.length === 0) return false;
  const [left, right] = [sideOf(leftStacks.toReversed()), sideOf(rightStacks)];
  const sides = sidesOf(left, right);
  const isNarrow = widthOf(boundsOf([...leftItems, ...rightItems])) < NARROWEST_PAIR * left.lines[0].size;
  if (areLabelsAndValues(sides) || (isNarrow && !sides.isStoredByColumn)) return false;
  if (leftStacks.length + rightStacks.length <= 3 && areLists(left, right)) return true;
  if (left.isProse && right.isProse) return areColumnsOfProse(sides);
  return left.isProse || right.isProse ? hasSideBar(sides) : areColumnsOfEntries(sides);
}
