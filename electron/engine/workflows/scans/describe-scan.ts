// A note's pages and doubtful words as the command line and the saved files give them.
import { pageState, type Box, type NotePage } from '../../../contract/scans.ts';
import { codePointOffsets } from '../../formats/offsets.ts';
import { evidenceOf } from '../../formats/output/entities.ts';
import { textOf } from '../../store/documents.ts';
import { doubtfulWordsIn } from '../../store/scans/doubtful-words.ts';
import { pageOfNote, pagesOf } from '../../store/scans/pages.ts';
import type { Workspace } from '../../store/workspace.ts';

export interface ScanDescription {
  /** `page` counts the note's scanned pages from 1. `number` is the page's own in its file. */
  pages: (Pick<NotePage, 'number' | 'width' | 'height' | 'unread'> & {
    page: number;
    state: ReturnType<typeof pageState>;
  })[];
  /** Offsets count code points. */
  doubtfulWords: {
    page?: number;
    start: number;
    end: number;
    text: string;
    checked: boolean;
    box?: Box;
    context: string;
  }[];
}

export function describeScan(workspace: Workspace, documentId: number): ScanDescription {
  const text = textOf(workspace, documentId);
  const inPoints = codePointOffsets(text);
  const pages = pagesOf(workspace, documentId);
  const places = new Map<number, { page: number; box: Box }>();
  for (const [at, { pageId, start }] of pages.entries())
    for (const word of pageOfNote(workspace, documentId, pageId).words)
      if (word.isDoubtful) places.set(start + word.start, { page: at + 1, box: word.box });
  return {
    pages: pages.map((own, at) => {
      const { number, width, height, unread } = own;
      return { page: at + 1, number, state: pageState(own), width, height, unread };
    }),
    doubtfulWords: doubtfulWordsIn(workspace, documentId).map(({ start, end, isChecked }) => ({
      ...places.get(start),
      start: inPoints(start),
      end: inPoints(end),
      text: text.slice(start, end),
      checked: isChecked,
      context: evidenceOf(text, { start, end, label: '' }),
    })),
  };
}
