// Cuts a note into blocks, so that only those on screen are drawn, and a block into highlighted runs.
import type { Range, Span } from '../../electron/contract/records.ts';

const BLOCK_LENGTH = 2000;

export interface Highlight extends Span {
  /** Set while it is only a suggestion: a model's, or words that are marked elsewhere in the note. */
  suggested?: 'model' | 'phrase';
}

/** What a scan adds to its note's text. */
export interface ScanMarks {
  /** The doubtful words that nobody has checked. */
  doubts?: Range[];
  /** The word that is pointed out on the page too. */
  found?: Range;
  ondoubt?: (word: Range) => void;
}

/** One fragment of a span, or the whole of a span that has none. */
export interface Piece {
  start: number;
  end: number;
  span: Highlight;
  /** From 1. */
  part: number;
  parts: number;
}

export interface Block {
  start: number;
  end: number;
  /** Those that touch the block, by start, and the longer first. */
  pieces: Piece[];
}

export interface Run {
  start: number;
  end: number;
  text: string;
  /** Outermost first. */
  covering: Piece[];
  /** Those that end with this run, innermost first. */
  ending: Piece[];
}

export function rangesOf(span: Span): Range[] {
  return span.fragments ?? [[span.start, span.end]];
}

/** Equal for two spans with the same place and label. */
export function keyOf({ start, end, fragments, label }: Span): string {
  return `${start},${end};${fragments ?? ''} ${label}`;
}

export function textOf(text: string, span: Span): string {
  return rangesOf(span)
    .map(([start, end]) => text.slice(start, end))
    .join(' … ');
}

export function byPosition(a: { start: number; end: number }, b: { start: number; end: number }): number {
  return a.start - b.start || b.end - a.end;
}

/** A block ends a line on screen, so it ends where the note has a line end, or else a sentence or a word. */
function blockEnd(text: string, start: number): number {
  const limit = start + BLOCK_LENGTH;
  if (limit >= text.length) return text.length;
  const stretch = text.slice(start, limit);
  for (const boundary of ['\n', '. ', ' ']) {
    const at = stretch.lastIndexOf(boundary);
    if (at >= 0) return start + at + boundary.length;
  }
  const splitsPair = /[\ud800-\udbff\r]$/.test(stretch);
  return splitsPair ? limit - 1 : limit;
}

export function blockIndexAt(blocks: Block[], offset: number): number {
  let low = 0;
  let high = blocks.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (blocks[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function blocksOf(text: string, spans: Highlight[]): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < text.length; start = blocks[blocks.length - 1].end) {
    blocks.push({ start, end: blockEnd(text, start), pieces: [] });
  }
  const pieces = spans.flatMap((span) =>
    rangesOf(span).map(([start, end], index, all) => ({
      start,
      end,
      span,
      part: index + 1,
      parts: all.length,
    })),
  );
  for (const piece of pieces.sort(byPosition)) {
    for (let index = blockIndexAt(blocks, piece.start); blocks[index]?.start < piece.end; index++) {
      blocks[index].pieces.push(piece);
    }
  }
  return blocks;
}

/** Runs also end wherever one of the `marked` ranges begins or ends. */
export function runsOf(text: string, block: Block, marked: Range[] = []): Run[] {
  const inside = block.pieces
    .flatMap(({ start, end }) => [start, end])
    .concat(marked.flat())
    .filter((offset) => offset > block.start && offset < block.end);
  const cuts = [...new Set([block.start, ...inside, block.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covering = block.pieces.filter((piece) => piece.start <= start && piece.end >= end);
    return {
      start,
      end,
      text: text.slice(start, end),
      covering,
      ending: covering.filter((piece) => piece.end === end).reverse(),
    };
  });
}

/** A browser breaks no line at a lone carriage return. One unit replaces one, so every offset holds. */
export function displayable(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}
