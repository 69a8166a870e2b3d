// Gathers one flow of RTF text into paragraphs and tables. RTF says only at a paragraph's end where it belongs.
import { Fields } from '../word/fields.ts';
import type { Cell, Item } from '../word/items.ts';
import { OldLists } from './old-lists.ts';
import type { Control } from './parse.ts';

interface OpenTable {
  rows: Cell[][];
  cells: Item[][];
  /** The cell that has not ended yet. */
  items: Item[];
}

interface RowShape {
  left: number;
  isShaded?: boolean;
  cells: { right: number; isCovered: boolean; isShaded: boolean }[];
}

const USUAL_WIDTH = 1440;
/** Tables that claim to be deeper are read at this depth. */
const DEEPEST_TABLE = 20;

function append(to: Item[], items: Item[]): void {
  for (const item of items) to.push(item);
}

export class Flow {
  paragraph: Item[] = [];
  /** Whether the paragraph has had its number or bullet, if it has one. */
  hasStarted = false;
  readonly fields = new Fields((item) => this.paragraph.push(item));
  readonly oldLists = new OldLists();
  readonly #items: Item[] = [];
  readonly #tables: OpenTable[] = [];
  #shape: RowShape = { left: 0, cells: [] };
  #outerShape = this.#shape;
  #isCovered = false;
  #isShaded = false;
  /** For writers that do not mark a row's paragraphs with `\intbl`. */
  #isInRow = false;

  /** False for a word that is not about tables. */
  applyTableWord({ word, param = 0 }: Control, depth: number): boolean {
    if (word === 'trowd') {
      this.#shape = { left: 0, cells: [] };
      this.#isInRow = true;
    } else if (word === 'trleft') this.#shape.left = param;
    else if (word === 'clvmrg') this.#isCovered = true;
    else if (word === 'cellx') {
      this.#shape.cells.push({ right: param, isCovered: this.#isCovered, isShaded: this.#isShaded });
      this.#isCovered = this.#isShaded = false;
    } else if (word === 'nesttableprops') this.#outerShape = this.#shape;
    else if (word === 'cell' || word === 'nestcell') {
      const table = this.#place(word === 'cell' ? 1 : Math.max(2, depth))!;
      table.cells.push(table.items);
      table.items = [];
    } else if (word === 'row') {
      this.#endRow(this.#place(1)!);
      this.#isInRow = false;
    } else if (word === 'nestrow') {
      this.#endRow(this.#place(Math.max(2, this.#tables.length))!);
      this.#shape = this.#outerShape;
    } else return false;
    return true;
  }

  /** For the row or the cell that is being described. */
  shade(what: 'row' | 'cell'): void {
    if (what === 'row') this.#shape.isShaded = true;
    else this.#isShaded = true;
  }

  endParagraph(depth: number): void {
    this.paragraph.push({ kind: 'edge', next: 'lineBreak' });
    this.#place(depth || Number(this.#isInRow || this.#tables[0]?.cells.length > 0));
  }

  finish(): Item[] {
    this.#place(0);
    return this.#items;
  }

  /** Puts the paragraph in the table at this depth, and ends any that are deeper. */
  #place(given: number): OpenTable | undefined {
    const [tables, depth] = [this.#tables, Math.min(given, DEEPEST_TABLE)];
    while (tables.length > depth) {
      const table = tables.pop()!;
      // Text that no cell's end follows comes after the table.
      const after = table.items.splice(0);
      this.#endRow(table);
      const around = tables.at(-1)?.items ?? this.#items;
      if (table.rows.length > 0) around.push({ kind: 'table', rows: table.rows });
      append(around, after);
    }
    while (tables.length < depth) tables.push({ rows: [], cells: [], items: [] });
    append(tables.at(-1)?.items ?? this.#items, this.paragraph);
    [this.paragraph, this.hasStarted] = [[], false];
    return tables.at(-1);
  }

  #endRow(table: OpenTable): void {
    const last = table.items.splice(0);
    const isCell = last.some((item) => (item.kind === 'text' ? /\S/.test(item.text) : item.kind !== 'edge'));
    if (isCell) table.cells.push(last);
    let edge = this.#shape.left;
    const row = table.cells.splice(0).map((items, at): Cell => {
      const { right = -Infinity, isCovered, isShaded } = this.#shape.cells.at(at) ?? {};
      if (isShaded || this.#shape.isShaded) items.push({ kind: 'backdrop' });
      const left = edge;
      edge = right > left ? right : left + USUAL_WIDTH;
      return { left, right: edge, items, removed: isCovered && table.rows.length > 0 ? 'hidden' : undefined };
    });
    if (row.length > 0) table.rows.push(row);
  }
}
