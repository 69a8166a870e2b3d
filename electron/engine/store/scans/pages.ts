// Scanned pages, each stored once by its key, and the notes that refer to them.
import { UserError } from '../../../contract/errors.ts';
import type { Box, NotePage } from '../../../contract/scans.ts';
import type { PlacedPage, ScannedPage, ScannedWord } from '../../text/scanned-pages.ts';
import type { Workspace } from '../workspace.ts';

/** Start, end, 1 if doubtful, and then the box. */
type StoredWord = [number, number, number, ...Box];
type PageRow = Omit<ScannedPage, 'words' | 'unread'> & { words: string; unread: string };

const packWord = ({ start, end, isDoubtful, box }: ScannedWord): StoredWord => [
  start,
  end,
  Number(isDoubtful),
  ...box,
];

const unpackWords = (stored: string): ScannedWord[] =>
  (JSON.parse(stored) as StoredWord[]).map(([start, end, doubt, ...box]) => ({
    start,
    end,
    box,
    isDoubtful: doubt === 1,
  }));

const pageId = (workspace: Workspace, key: string): number | undefined =>
  workspace.value<number>('SELECT id FROM scanned_pages WHERE key = ?', key);

/** A page that is stored already is left as it is. */
export function savePage(workspace: Workspace, page: ScannedPage): void {
  workspace
    .sql(
      `INSERT INTO scanned_pages (key, media_type, width, height, unread, text, words, image)
       VALUES (@key, @mediaType, @width, @height, @unread, @text, @words, @image) ON CONFLICT DO NOTHING`,
    )
    .run({ ...page, unread: JSON.stringify(page.unread), words: JSON.stringify(page.words.map(packWord)) });
}

export function pageByKey(workspace: Workspace, key: string): ScannedPage | undefined {
  const row = workspace
    .sql<PageRow>(
      'SELECT key, media_type AS mediaType, width, height, unread, text, words, image FROM scanned_pages WHERE key = ?',
    )
    .get(key);
  return row && { ...row, unread: JSON.parse(row.unread) as Box[], words: unpackWords(row.words) };
}

/** Erases the pages that no note refers to: those of deleted notes, and those that a stopped import had read. */
export function dropUnusedPages(workspace: Workspace): void {
  workspace
    .sql(
      'DELETE FROM scanned_pages WHERE NOT EXISTS (SELECT 1 FROM note_pages WHERE page_id = scanned_pages.id)',
    )
    .run();
}

/** In the order of the note's text. */
export function pageKeysOf(workspace: Workspace, documentId: number): string[] {
  return workspace.column<string>(
    'SELECT key FROM note_pages JOIN scanned_pages p ON p.id = page_id WHERE document_id = ? ORDER BY position',
    documentId,
  );
}

/** In the order of the note's text. */
export function pagesOf(workspace: Workspace, documentId: number): NotePage[] {
  return workspace
    .sql<Omit<NotePage, 'unread'> & { unread: string }>(
      `SELECT page_id AS pageId, number, start, end, width, height, unread
       FROM note_pages JOIN scanned_pages p ON p.id = page_id WHERE document_id = ? ORDER BY position`,
    )
    .all(documentId)
    .map((row) => ({ ...row, unread: JSON.parse(row.unread) as Box[] }));
}

/** A page is given only through a note that has it, so that its viewing is logged under the right patient. */
export function pageOfNote(workspace: Workspace, documentId: number, id: number): ScannedPage {
  const key = workspace.value<string>(
    'SELECT key FROM note_pages JOIN scanned_pages p ON p.id = page_id WHERE document_id = ? AND page_id = ?',
    documentId,
    id,
  );
  if (key === undefined) throw new UserError('not-found', 'That page is no longer in the workspace.');
  return pageByKey(workspace, key)!;
}

/** Undefined for a note that has neither pages nor doubtful words. */
export function scanOfNote(workspace: Workspace, documentId: number): { pages: number } | undefined {
  const pages = workspace.value<number>('SELECT count(*) FROM note_pages WHERE document_id = ?', documentId)!;
  const isScanned =
    pages > 0 || workspace.exists('SELECT 1 FROM doubtful_words WHERE document_id = ?', documentId);
  return isScanned ? { pages } : undefined;
}

/** Call inside a transaction. They take the place of any that the note had. */
export function setPages(workspace: Workspace, documentId: number, pages: PlacedPage[]): void {
  const former = workspace.column<number>(
    'DELETE FROM note_pages WHERE document_id = ? RETURNING page_id',
    documentId,
  );
  for (const [position, { page, number, start }] of pages.entries()) {
    // A deletion may have dropped it since it was read.
    if (pageId(workspace, page.key) === undefined) savePage(workspace, page);
    workspace
      .sql(
        'INSERT INTO note_pages (document_id, position, page_id, number, start, end) VALUES (?, ?, ?, ?, ?, ?)',
      )
      .run(documentId, position, pageId(workspace, page.key), number, start, start + page.text.length);
  }
  for (const id of former)
    workspace
      .sql(
        'DELETE FROM scanned_pages WHERE id = @id AND NOT EXISTS (SELECT 1 FROM note_pages WHERE page_id = @id)',
      )
      .run({ id });
}
