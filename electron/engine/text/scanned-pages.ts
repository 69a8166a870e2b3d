// The scanned pages that a note's text was read from.
import type { Box } from '../../contract/scans.ts';

export type { Box };

/** Its offsets are in its page's text. */
export interface ScannedWord {
  start: number;
  end: number;
  box: Box;
  isDoubtful: boolean;
}

export interface ScannedPage {
  /** A hash of what it was read from, and of how. Two pages with one key are the same in every way. */
  key: string;
  /** Upright and straightened. */
  image: Uint8Array;
  mediaType: 'image/png' | 'image/jpeg';
  width: number;
  height: number;
  text: string;
  words: ScannedWord[];
  /** The parts that have marks which could not be read, such as handwriting. They give no text. */
  unread: Box[];
}

export interface PlacedPage {
  page: ScannedPage;
  /** In its file, from 1. */
  number: number;
  /** Where the page's text starts in the note's. */
  start: number;
}

export interface NoteText {
  text: string;
  pages?: PlacedPage[];
}

/** A part with no text gets no separator, and keeps its pages. */
export function joinTexts(parts: (NoteText | string)[], separator: string): NoteText {
  let text = '';
  const pages: PlacedPage[] = [];
  for (const part of parts) {
    const own = typeof part === 'string' ? { text: part } : part;
    if (text !== '' && own.text !== '') text += separator;
    for (const placed of own.pages ?? []) pages.push({ ...placed, start: text.length + placed.start });
    text += own.text;
  }
  return pages.length > 0 ? { text, pages } : { text };
}
