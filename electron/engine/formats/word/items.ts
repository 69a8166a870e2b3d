// A word processor's document, as DOCX and RTF both describe one.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { Removal } from '../layout/omissions.ts';
import type { Margin, TextStyle } from '../layout/text-layout.ts';

/** All lengths are in twips, of which an inch has 1,440. */
export const LETTER_WIDTH = 12_240;

export interface Cell {
  left: number;
  right: number;
  items: Item[];
  removed?: Removal;
}

export interface Picture {
  kind: 'picture';
  /** As it is shown, where the file says. */
  width?: number;
  height?: number;
  isCropped?: boolean;
  /** The same for a picture that is shown twice. */
  key: unknown;
  bytes(): Promise<Buffer | undefined>;
}

export type Item = TextStyle &
  (
    | { kind: 'text'; text: string; isWhite?: boolean; isTiny?: boolean }
    | { kind: 'label' | 'equation'; text: string }
    /** Shading or a drawing behind the items that it is among, against which white text can be seen. */
    | { kind: 'backdrop' }
    | { kind: 'box'; isTicked: boolean }
    /** The edge of a paragraph or, with `gap`, of a control. `next` is a method of the layout. */
    | { kind: 'edge'; next: 'gap' | 'space' | 'lineBreak' | 'endLine' | 'endParagraph' }
    /** `grid` has the edges of columns that every row may have merged. */
    | { kind: 'table'; rows: Cell[][]; grid?: number[] }
    /** Two marks of one footnote share its `items`. */
    | { kind: 'footnote' | 'text-box' | Margin; items: Item[] }
    | { kind: 'document'; key: unknown; read(): Promise<NoteText> }
    | { kind: 'left-out'; noun: string }
    | { kind: 'comment' }
    | { kind: 'remark'; line: string }
    | Picture
  );

export const FORM_PROMPT = 'unanswered form prompt';

export const isNearlyWhite = (channels: number[]): boolean => channels.every((value) => value >= 0xf8);

/** One point or less, which nobody can read. Some writers give 0 for the usual size. */
export const isTiny = (halfPoints = 0): boolean => halfPoints > 0 && halfPoints <= 2;

/** Small shifts only line text up with its neighbours. */
export function positionOf(halfPoints = 0): TextStyle['position'] {
  if (Math.abs(halfPoints) < 4) return undefined;
  return halfPoints > 0 ? 'raised' : 'lowered';
}

export const isWords = (item: Item): boolean => item.kind === 'text' && !item.removed && /\S/.test(item.text);

/** Whether the author saw any words here, besides those of the page's margins. */
export function hasWords(items: Item[]): boolean {
  return items.some((item) => {
    if (item.removed) return false;
    if (item.kind === 'table') return item.rows.flat().some((cell) => !cell.removed && hasWords(cell.items));
    return item.kind === 'text-box'
      ? hasWords(item.items)
      : /^(?:document|equation)$/.test(item.kind) || isWords(item);
  });
}

/** Takes out the mark that an author typed for a footnote, where the footnote repeats it. */
export function dropOwnMark(items: Item[], mark: string): boolean {
  const at = items.findIndex(isWords);
  const first = items.at(at);
  const isRepeated = at >= 0 && first?.kind === 'text' && first.text.trim() === mark.trim();
  if (isRepeated) items.splice(at, 1);
  return isRepeated;
}

export const UNKNOWN_FONT: Item = {
  kind: 'remark',
  line: 'It has text in a symbol font that Chartmark does not know. Its author saw other characters there.',
};

/** For text in a font that is declared to hold symbols. LibreOffice's own has Unicode's characters. */
export const mayHideSymbols = (text: string, font: string): boolean =>
  !/^(?:open|star)symbol/i.test(font) && /[!-\xFF\uF021-\uF0FF]/.test(text);
