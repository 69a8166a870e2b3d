// Writes a formatted document as plain text, by the same rules for every format.
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import { Block } from './block.ts';
import type { Position } from './line.ts';
import { Omissions, PASSAGES, type Removal } from './omissions.ts';
import { EMPTY_BOX, TICKED_BOX, UNKNOWN_SYMBOL, withSymbols } from './symbols.ts';
import { Table, type CellSpan } from './table.ts';

export interface TextStyle {
  position?: Position;
  /** Only a symbol font makes a difference. */
  font?: string;
  /** Such text is counted, and not written. */
  removed?: Removal;
}

const MARGINS = { header: 'Page header:', footer: 'Page footer:' };
export type Margin = keyof typeof MARGINS;

/** What is open. Text in a table but outside its cells goes to the block around the table. */
type Frame = { block: Block } & ({ kind: 'body' | 'cell' | 'aside' } | { kind: 'table'; table: Table });

/** Soft hyphens, and spaces that have no width. */
const INVISIBLE = /[\u00AD\u200B\u2060\uFEFF]/g;
const CONTROLS = /[^\P{Cc}\t-\r\x80-\x9F]+/gu;
const ONLY_A_PAGE_NUMBER =
  /^[\s|–—-]{0,9}(?:p(?:age|\.)[\s|:]{0,3})?\d{0,3}(?: {0,2}(?:\/|of) {0,2}\d{0,3})?[\s|–—-]{0,9}$/i;
const LINE_END = /[\n\v\f\u2028\u2029]/;

/** Word keeps its two special hyphens as control characters. Any other only keeps its neighbours apart. */
function controlsAs(controls: string, at: number, text: string): string {
  if (controls === '\x1E' || controls === '\x1F') return controls === '\x1E' ? '-' : '';
  return /^[\p{L}\d]{2}$/u.test((text[at - 1] ?? '') + (text[at + controls.length] ?? '')) ? ' ' : '';
}

function textOf(lines: (string | NoteText)[]): NoteText {
  const parts = lines.flatMap((line, at) => (at > 0 ? ['\n', line] : [line]));
  return joinTexts(parts, '');
}

export class TextLayout {
  readonly omissions: Omissions;
  readonly #frames: Frame[] = [{ kind: 'body', block: new Block() }];
  readonly #footnotes = new Map<unknown, { mark: string; block: Block }>();
  readonly #margins: Record<Margin, Block[]> = { header: [], footer: [] };
  /** The kind of the passage that is being left out, so that it is counted once. */
  #removing: Removal | undefined;

  constructor(omissions = new Omissions()) {
    this.omissions = omissions;
  }

  /** Spaces and tabs are kept as given, and a line feed breaks the line. */
  write(given: string, { position, font, removed }: TextStyle = {}): void {
    if (given === '') return;
    if (removed) return this.#remove(given, removed);
    const text = withSymbols(given, font)
      .replace(INVISIBLE, '')
      .replaceAll('\u2011', '-')
      .replace(CONTROLS, controlsAs);
    if (text.includes(UNKNOWN_SYMBOL) && !given.includes(UNKNOWN_SYMBOL))
      this.omissions.remark(
        `It has symbols that Chartmark does not know. Each is shown as ${UNKNOWN_SYMBOL}.`,
      );
    if (/\S/.test(text)) this.#removing = undefined;
    for (const [at, line] of text.split(LINE_END).entries()) {
      if (at > 0) this.lineBreak();
      if (line !== '') this.#block.add({ kind: position ?? 'plain', text: line });
    }
  }

  /** One space, if words come before and after it on the line with no other. */
  space(): void {
    this.#block.space();
  }

  /** Keeps apart the words on either side of something that is not written. */
  gap(): void {
    this.#block.add({ kind: 'struck', text: ' ' });
  }

  /** Each call adds a line break. */
  lineBreak(): void {
    this.#block.lineBreak();
  }

  /** What comes next starts a line. */
  endLine(): void {
    this.#block.breakAtLeast(1);
  }

  /** What comes next follows a blank line. */
  endParagraph(): void {
    this.#block.breakAtLeast(2);
  }

  checkBox(isTicked: boolean): void {
    this.#removing = undefined;
    this.#block.add({ kind: 'box', text: isTicked ? TICKED_BOX : EMPTY_BOX });
  }

  /** It goes before the next words. Give an empty one at the item's end, in case none came. */
  listLabel(label: string, font?: string): void {
    this.#block.label = withSymbols(label, font).replaceAll(UNKNOWN_SYMBOL, '•').trim();
  }

  /** Another document's text, on lines of its own. */
  embed(note: NoteText): void {
    this.endParagraph();
    if (note.pages?.length) this.#block.addLine(note);
    else if (note.text.trim() !== '') for (const line of note.text.split('\n')) this.#block.addLine(line);
    this.endParagraph();
  }

  startTable(): void {
    this.endLine();
    this.#block.hasTable = true;
    this.#frames.push({ kind: 'table', block: this.#block, table: new Table() });
  }

  /** Ends the cell before it. The places that a span covers, in this row and those below, are kept. */
  startCell(span: CellSpan = {}): void {
    this.endCell();
    const frame = this.#frame;
    if (frame.kind === 'table') this.#frames.push({ kind: 'cell', block: frame.table.startCell(span) });
    else this.write('\t');
  }

  endCell(): void {
    if (this.#frame.kind !== 'cell') return;
    this.endLine();
    this.#frames.pop();
  }

  /** Call it once for each row. */
  endRow(): void {
    this.endCell();
    this.endLine();
    const frame = this.#frame;
    if (frame.kind === 'table') for (const line of frame.table.endRow()) frame.block.addLine(line);
  }

  endTable(): void {
    this.endRow();
    if (this.#frame.kind === 'table') this.#frames.pop();
  }

  /** The key is anything that tells this footnote from the others. They are numbered as they are first met. */
  footnoteMark(key: unknown): void {
    this.#block.add({ kind: 'mark', text: this.#footnote(key).mark });
  }

  /** Until `endAside`, what is written is this footnote's. It may come before or after its mark. */
  startFootnote(key: unknown): void {
    this.#frames.push({ kind: 'aside', block: this.#footnote(key).block });
  }

  /** Until `endAside`, what is written is a page's header or footer. These follow the body, each once. */
  startMargin(margin: Margin): void {
    const block = new Block();
    this.#margins[margin].push(block);
    this.#frames.push({ kind: 'aside', block });
  }

  endAside(): void {
    this.#endTables();
    if (this.#frame.kind === 'aside') this.#frames.pop();
  }

  /** Ends whatever is open, and makes the report's lines. */
  finish(remark: (line: string) => void): NoteText {
    do this.endAside();
    while (this.#frames.length > 1);
    this.endLine();
    const footnotes = Array.from(this.#footnotes.values(), ({ mark, block }) =>
      joinTexts(
        [mark, textOf(block.lines.map((line) => (typeof line === 'string' ? line.trim() : line)))],
        ' ',
      ),
    );
    const parts = [textOf(this.#block.lines)];
    if (footnotes.length > 0) parts.push(textOf(['Footnotes:', ...footnotes]));
    for (const margin of ['header', 'footer'] as const) {
      const texts = this.#margins[margin].map(({ lines }) => textOf(lines));
      const distinct = new Map(texts.map((note) => [note.text, note]));
      const worded = [...distinct.values()].filter(
        ({ text, pages }) => pages || !ONLY_A_PAGE_NUMBER.test(text.trim()),
      );
      if (worded.length > 0) parts.push(textOf([MARGINS[margin], ...worded]));
    }
    for (const line of this.omissions.lines) remark(line);
    return joinTexts(parts, '\n\n');
  }

  get #frame(): Frame {
    return this.#frames.at(-1)!;
  }

  get #block(): Block {
    return this.#frame.block;
  }

  #footnote(key: unknown): { mark: string; block: Block } {
    return this.#footnotes.getOrInsertComputed(key, () => ({
      mark: `[${this.#footnotes.size + 1}]`,
      block: new Block(),
    }));
  }

  #endTables(): void {
    while (this.#frame.kind === 'table' || this.#frame.kind === 'cell') this.endTable();
    this.endLine();
  }

  #remove(text: string, removal: Removal): void {
    // Striking out takes up room on the page, so tabs and line ends stay.
    for (const part of removal === 'struck' ? text.split(/([\t\n])/) : [text]) {
      if (removal === 'struck' && /^[\t\n]?$/.test(part)) this.write(part);
      else this.#block.add({ kind: removal, text: part });
    }
    if (this.#removing === removal || !/\S/.test(text)) return;
    this.#removing = removal;
    this.omissions.leaveOut(PASSAGES[removal]);
  }
}
