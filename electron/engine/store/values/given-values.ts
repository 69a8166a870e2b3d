// The values that an imported file has given some words of a note, which take the place of those that would be read.
import type { GivenValues } from '../../measurements/given.ts';
import { piecesOf, type Span } from '../../text/document.ts';
import type { Workspace } from '../workspace.ts';

export function givenValuesOf(workspace: Workspace, documentId: number): GivenValues {
  const rows = workspace
    .sql<[pieces: string, measured: string]>(
      'SELECT pieces, measured FROM given_values WHERE document_id = ?',
    )
    .raw()
    .all(documentId);
  return new Map(rows.map(([pieces, measured]) => [pieces, JSON.parse(measured)]));
}

/** Replaces what an earlier file said of the same words. Says whether anything is new. */
export function saveImportedValues(workspace: Workspace, documentId: number, spans: Span[]): boolean {
  const save = workspace.sql(
    `INSERT INTO given_values VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET measured = excluded.measured WHERE measured != excluded.measured`,
  );
  return spans
    .filter(({ valuesBy }) => valuesBy)
    .map((span) => save.run(documentId, JSON.stringify(piecesOf(span)), JSON.stringify(span.values ?? [])))
    .some(({ changes }) => changes > 0);
}
