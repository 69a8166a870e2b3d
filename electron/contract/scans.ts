// Checking a note against the scanned pages that it was read from.
import { z } from 'zod';
import { id, returns } from './call.ts';
import { fieldKinds } from './rules.ts';

/** Left, top, width and height, in the pixels of the page's image. */
export type Box = [number, number, number, number];

/** The parts of a medication entry, any of which may rest on a doubtful word. */
export const entryParts = ['drug', ...fieldKinds, 'otherNames', 'previous'] as const;
export type EntryPart = (typeof entryParts)[number];

const PART_NAMES: Partial<Record<EntryPart, string>> = {
  drug: 'name',
  otherNames: 'other name',
  previous: 'previous value',
};
export const entryPartName = (part: EntryPart): string => PART_NAMES[part] ?? part;

export interface DoubtfulWord {
  start: number;
  end: number;
  /** A person has found it right, so it flags nothing. */
  isChecked: boolean;
}

export interface NotePage {
  pageId: number;
  /** In its file, from 1. */
  number: number;
  /** Where its text lies in the note's. */
  start: number;
  end: number;
  width: number;
  height: number;
  /** The parts whose marks gave no text. */
  unread: Box[];
}

/** How much of a page gave text. */
export function pageState({ start, end, unread }: NotePage): 'read' | 'partly read' | 'not read' | 'blank' {
  if (start === end) return unread.length > 0 ? 'not read' : 'blank';
  return unread.length > 0 ? 'partly read' : 'read';
}

/** Both are in the order of the text. A note from JSON Lines has doubtful words and no pages. */
export interface NoteScan {
  pages: NotePage[];
  doubtfulWords: DoubtfulWord[];
}

export interface PageContent {
  mediaType: 'image/png' | 'image/jpeg';
  /** In Base64. */
  image: string;
  /** Their offsets are from the page's start. */
  words: { start: number; end: number; box: Box }[];
}

export const scanCalls = {
  'scans.ofNote': returns<NoteScan>()(z.object({ documentId: id })),
  'scans.page': returns<PageContent>()(z.object({ documentId: id, pageId: id })),
  /** For the doubtful word that starts there. It holds in every layer. */
  'scans.check': returns<null>()(z.object({ documentId: id, start: id, isChecked: z.boolean() })),
};
