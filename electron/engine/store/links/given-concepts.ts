// The concepts that a file or a person has given some words of a note, which take the place of the linker's.
import type { GivenConcepts } from '../../linking/given.ts';
import { conceptsOf, piecesOf, type Range, type Span } from '../../text/document.ts';
import type { Workspace } from '../workspace.ts';
import { packLinks, unpackLinks } from './link-columns.ts';

/** Ask `withFiles` only for annotations, or what a file says would pass for the linker's work. */
export function givenConceptsOf(
  workspace: Workspace,
  documentId: number,
  withFiles: boolean,
): GivenConcepts[] {
  return workspace
    .sql<{ pieces: string; giver: GivenConcepts['giver']; label: string; concepts: string }>(
      "SELECT pieces, giver, label, concepts FROM given_concepts WHERE document_id = ? AND (? OR giver = 'person')",
    )
    .all(documentId, Number(withFiles))
    .map((row) => ({ ...row, pieces: JSON.parse(row.pieces), concepts: unpackLinks(row.concepts) }));
}

/** Says whether it changed anything. */
export function saveGivenConcepts(
  workspace: Workspace,
  documentId: number,
  { pieces, giver, label, concepts }: GivenConcepts,
  replaces = true,
): boolean {
  const save = workspace.sql(
    `INSERT INTO given_concepts SELECT id, ?, ?, ?, ?, home_id FROM documents WHERE id = ?
     ON CONFLICT DO UPDATE SET concepts = excluded.concepts WHERE ? AND concepts != excluded.concepts`,
  );
  return (
    save.run(JSON.stringify(pieces), giver, label, packLinks(concepts), documentId, Number(replaces))
      .changes > 0
  );
}

/** Takes back what a person said. */
export function deleteGivenConcepts(workspace: Workspace, documentId: number, pieces: Range[]): void {
  workspace
    .sql("DELETE FROM given_concepts WHERE document_id = ? AND pieces = ? AND giver = 'person'")
    .run(documentId, JSON.stringify(pieces));
}

/** Replaces what an earlier file said of the same words. Says whether anything is new. */
export function saveImportedConcepts(workspace: Workspace, documentId: number, spans: Span[]): boolean {
  return spans
    .filter(({ linkedBy }) => linkedBy)
    .map((span) => ({
      pieces: piecesOf(span),
      giver: 'file' as const,
      label: span.label,
      concepts: conceptsOf(span),
    }))
    .map((given) => saveGivenConcepts(workspace, documentId, given))
    .includes(true);
}

/** The notes of a layer that have any. */
export function codedNotes(
  workspace: Workspace,
  layerId: number,
): { id: number; textHash: string; split: string | null }[] {
  return workspace
    .sql<{ id: number; textHash: string; split: string | null }>(
      `SELECT id, text_hash AS textHash, split FROM documents WHERE id IN (SELECT document_id FROM given_concepts)
         AND EXISTS (SELECT 1 FROM covered WHERE layer_id = ? AND document_id = id) ORDER BY id`,
    )
    .all(layerId);
}
