// What passes between a PDF's thread and the one that opened it.
import type { Box } from '../../text/scanned-pages.ts';
import type { Margin } from '../layout/text-layout.ts';
import type { Block } from '../page-layout/words.ts';

export type LeftOut = [noun: string, count: number][];

export interface PdfPage {
  /** The typed text that can be seen, in reading order. */
  blocks: Block[];
  /** Why the page has words that only text recognition can read, if it does. */
  scan: 'picture' | 'outlines' | 'garbled' | undefined;
  /** The invisible text of a scan that was made searchable. */
  fallback: string;
}

export interface PdfContent {
  /** `asides` are read after the page's blocks. */
  pages: (PdfPage & { asides: string[] })[];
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
}

export type Request = { open: Uint8Array } | { render: number } | { close: true };
export type Reply<Result> = { result: Result; isSpent: boolean } | { refusal: string; isSpent: boolean };
