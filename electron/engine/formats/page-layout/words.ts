// Words that are placed on a page, and the lines and tables that they make. Lengths may be in any one unit.
import type { Position } from '../layout/line.ts';
import type { Removal } from '../layout/omissions.ts';
import type { CellSpan } from '../layout/table.ts';
import type { Rect } from './geometry.ts';

export interface Word extends Rect {
  text: string;
  baseline: number;
  /** Of its type. Distances are judged in multiples of it. */
  size: number;
  /** How many spaces were typed between it and the word that is stored before it, if that is known. */
  spaces?: number;
  isBold?: boolean;
  removed?: Removal;
  /** The value of a form's field, which may be several words. */
  isField?: boolean;
  tag?: Tag;
}

/** Where the file itself says that a word belongs. */
export interface Tag {
  paragraph: number;
  /** From the outermost table inwards. */
  cells: TaggedCell[];
}

export interface TaggedCell extends CellSpan {
  /** Its rows. Null is a cell with nothing on this page. */
  table: (TaggedCell | null)[][];
}

export interface PlacedWord extends Word {
  /** Its place among the words as they were given. */
  order: number;
  position?: Position;
  /** Whether no space comes before it. */
  isJoined?: boolean;
  /** The key of the footnote that it is the mark of. */
  footnote?: string;
}

/** Words on one line with no wide gap between them. */
export interface Phrase extends Rect {
  words: PlacedWord[];
  text: string;
  baseline: number;
  size: number;
}

/** The margins and spacing of the column or cell that a line is in. */
export interface Column {
  left: number;
  right: number;
  /** From one baseline to the next, in multiples of the type's size. */
  leading: number;
  /** Whether lines are known to wrap at `right`, which may otherwise be only where the longest one ends. */
  wraps: boolean;
}

export interface Line extends Phrase {
  column: Column;
  /** What joins it to whatever is read next. */
  end: 'nothing' | 'space' | 'line' | 'paragraph';
}

export interface Cell extends CellSpan {
  blocks: Block[];
}

export interface Table extends Rect {
  rows: Cell[][];
}

export type Block = Line | Table;

export const isTable = (item: Phrase | Table): item is Table => 'rows' in item;

export function linesIn(blocks: Block[]): Line[] {
  return blocks.flatMap((block) =>
    isTable(block) ? block.rows.flat().flatMap((cell) => linesIn(cell.blocks)) : block,
  );
}
