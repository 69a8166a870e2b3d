// The lines of a document's body, a table's cell or a footnote.
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import { lineOf, type Piece } from './line.ts';

const JOINED = new Set<Piece['kind']>(['plain', 'raised', 'lowered', 'struck', 'deleted', 'hidden']);
const SEEN = new Set<Piece['kind']>(['plain', 'raised', 'lowered', 'box', 'mark']);

const isBlankPage = (line: string | NoteText): boolean => typeof line !== 'string' && line.text === '';

export class Block {
  /** Text that has scanned pages stays whole, since they are placed in it by offset. */
  readonly lines: (string | NoteText)[] = [];
  hasTable = false;
  /** A list item's number or bullet, which waits for its words. */
  label = '';
  #pieces: Piece[] = [];
  #breaks = 0;
  #wantsSpace = false;
  #endsInSpace = true;

  add(piece: Piece): void {
    if (this.#wantsSpace && !this.#endsInSpace && !/^\s/.test(piece.text))
      this.#push({ kind: 'plain', text: ' ' });
    this.#wantsSpace = false;
    if (this.label !== '' && SEEN.has(piece.kind)) {
      if (piece.text.trim() === '') return;
      this.#push({ kind: 'label', text: this.label });
      this.label = '';
    }
    this.#push(piece);
  }

  space(): void {
    this.#wantsSpace = true;
  }

  lineBreak(): void {
    this.breakAtLeast(0);
    this.#breaks++;
  }

  breakAtLeast(breaks: number): void {
    const line = this.#pieces.length > 0 ? lineOf(this.#pieces) : '';
    [this.#pieces, this.#wantsSpace, this.#endsInSpace] = [[], false, true];
    if (line.trim() !== '') this.addLine(line);
    this.#breaks = Math.max(this.#breaks, breaks);
  }

  /** The line before it must have been ended. */
  addLine(line: string | NoteText): void {
    // A scanned page that gave no text keeps its place, and takes no line.
    const last = this.lines.at(-1);
    if (last !== undefined && isBlankPage(line))
      return void this.lines.splice(-1, 1, joinTexts([last, line], ''));
    if (last !== undefined && isBlankPage(last)) line = joinTexts([this.lines.pop()!, line], '');
    if (this.lines.length > 0) for (; this.#breaks > 1; this.#breaks--) this.lines.push('');
    this.lines.push(line);
    this.#breaks = 0;
  }

  #push(piece: Piece): void {
    const last = this.#pieces.at(-1);
    if (last?.kind === piece.kind && JOINED.has(piece.kind)) last.text += piece.text;
    else this.#pieces.push(piece);
    this.#endsInSpace = /[ \t]/.test(piece.text.at(-1)!);
  }
}
