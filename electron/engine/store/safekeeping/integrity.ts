// What must hold in a sound workspace, beyond what SQLite checks.
import { UserError } from '../../../contract/errors.ts';
import { loadBundle } from '../bundles.ts';
import { hashOf } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

const PAGE_SIZE = 500;

export function countDocuments(workspace: Workspace): number {
  return workspace.value<number>('SELECT count(*) FROM documents')!;
}

interface NoteRow {
  id: number;
  recordId: string;
  textHash: string;
  text: string | null;
  spans: number;
  lastEnd: number | null;
}

/** A page at a time: each note's number of spans, and what is wrong with it. */
export function* checkNotes(workspace: Workspace): Generator<{ spans: number; problem: string | null }> {
  const ids = workspace
    .sql<number>(`SELECT id FROM documents WHERE id > ? ORDER BY id LIMIT ${PAGE_SIZE}`)
    .pluck();
  const note = workspace.sql<NoteRow>(
    `SELECT id, record_id AS recordId, text_hash AS textHash, text, spans, lastEnd
     FROM documents LEFT JOIN texts ON document_id = id,
       (SELECT count(*) AS spans, max(end) AS lastEnd FROM covered JOIN spans USING (layer_id, document_id)
        WHERE covered.document_id = @id)
     WHERE id = @id`,
  );
  for (let page = ids.all(0); page.length > 0; page = ids.all(page.at(-1))) {
    for (const { recordId, textHash, text, spans, lastEnd } of page.flatMap((id) => note.all({ id }))) {
      const fault =
        text === null || hashOf(text) !== textHash
          ? 'does not have the text that was imported'
          : (lastEnd ?? 0) > text.length && 'has a span beyond its end';
      yield { spans, problem: fault ? `The note "${recordId}" ${fault}.` : null };
    }
  }
}

/** For each model, embedding, draft and checkpoint: null if it has its checksum. */
export function* checkBundles(workspace: Workspace): Generator<string | null> {
  const isThere = workspace.sql('SELECT 1 FROM bundles WHERE id = ?');
  for (const bundle of workspace.sql<{ id: number; name: string }>('SELECT id, name FROM bundles').all()) {
    try {
      // A running job replaces its checkpoint.
      workspace.read(() => isThere.get(bundle.id) && loadBundle(workspace, bundle));
      yield null;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield error.message;
    }
  }
}
