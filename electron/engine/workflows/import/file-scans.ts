// Stores the scanned pages and the doubtful words that came with a note.
import { isDeepStrictEqual } from 'node:util';
import { doubtfulPlacesOf } from '../../clinical/doubt.ts';
import { addDoubtfulWords, inheritChecks } from '../../store/scans/doubtful-words.ts';
import { pageKeysOf, setPages } from '../../store/scans/pages.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';

/** Call inside a transaction, for a stored note with the document's text. Says what changed, if anything did. */
export function fileScans(workspace: Workspace, id: number, document: Document): string | null {
  const { pages = [], doubtfulWords } = document;
  if (pages.length === 0)
    return doubtfulWords && addDoubtfulWords(workspace, id, doubtfulWords) > 0
      ? 'It now has the doubtful words that the file marks.'
      : null;
  const stored = pageKeysOf(workspace, id);
  if (
    isDeepStrictEqual(
      stored,
      pages.map(({ page }) => page.key),
    )
  )
    return null;
  setPages(workspace, id, pages);
  addDoubtfulWords(workspace, id, doubtfulPlacesOf(document));
  inheritChecks(workspace, id);
  return stored.length === 0
    ? 'It now has its scanned pages.'
    : "Its text is the same, and its scanned pages are now this file's.";
}
