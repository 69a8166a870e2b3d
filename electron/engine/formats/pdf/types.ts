// What passes between a PDF's thread and the one that opened it.
import type { Box } from '../../text/scanned-pages.ts';
import type { Margin } from '../layout/text-layout.ts';
import type { Rect } from '../page-layout/geometry.ts';
import type { Block } from '../page-layout/words.ts';

export type LeftOut = [noun: string, count: number][];

export type TypedLine = Rect & { text: string; size: number };

/** Typed lines that lie on a scan, and the rest of the page without them. */
export interface Overlay extends Pick<PdfPage, 'blocks' | 'scanAt'> {
  /** In points, as are the lines. */
  page: Rect;
  lines: TypedLine[];
}

export interface PdfPage {
  /** The typed text that can be seen, in reading order. */
  blocks: Block[];
  /** Why the page has words that only text recognition can read, if it does. */
  scan: 'picture' | 'outlines' | 'garbled' | undefined;
  /** The invisible text of a scan that was made searchable. */
  fallback: string;
  /** How many blocks come before the scan. */
  scanAt: number;
  overlay: Overlay | undefined;
  /** Text that is read after the blocks: what runs in another direction, and addenda. */
  asides: string[];
}

export interface PdfContent {
  pages: PdfPage[];
  footnotes: Map<string, Block[]>;
  margins: Record<Margin, (Block[] | string)[]>;
  comments: string[];
  attachments: { bytes: Uint8Array; mediaType: string }[];
  leftOut: LeftOut;
  /** Whole lines for the report. */
  remarks: string[];
}

export interface RenderedPage {
  /** One byte to a pixel, from black to white. */
  pixels: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  dpi: number;
  /** The typed words that can be seen, struck ones too. They have been read already. */
  typed: Box[];
  /** Those of them that are to be read in their places among the scan's words. */
  overlay: TypedLine[];
}

export type Request = { open: Uint8Array } | { render: number } | { close: true };
export type Reply<Result> = { result: Result; isSpent: boolean } | { refusal: string; isSpent: boolean };
