// What a file or a person has said of a note's entities, which no rule overrides.
import type { Assertion } from '../../contract/records.ts';
import { piecesOf, type MedicationEntry, type Range, type Span } from '../text/document.ts';
import type { Workspace } from './workspace.ts';

type Giver = 'file' | 'person';

export function giveAssertion(
  workspace: Workspace,
  documentId: number,
  pieces: Range[],
  giver: Giver,
  assertion: Assertion | null,
): void {
  const key = [documentId, JSON.stringify(pieces), giver];
  if (assertion)
    workspace
      .sql(
        'INSERT OR REPLACE INTO given_assertions (document_id, pieces, giver, assertion) VALUES (?, ?, ?, ?)',
      )
      .run(key, assertion);
  else
    workspace.sql('DELETE FROM given_assertions WHERE document_id = ? AND pieces = ? AND giver = ?').run(key);
}

/** A person's word counts before a file's. A file's is for annotations alone, or it would pass for a model's work. */
export function withGivenAssertions<Own extends Span>(
  workspace: Workspace,
  documentId: number,
  spans: Own[],
  isAnnotation: boolean,
): Own[] {
  const rows = workspace
    .sql<{ pieces: string; giver: Giver; assertion: Assertion }>(
      "SELECT pieces, giver, assertion FROM given_assertions WHERE document_id = ? AND (? OR giver = 'person') ORDER BY giver",
    )
    .all(documentId, Number(isAnnotation));
  if (rows.length === 0) return spans;
  const byPieces = new Map(rows.map((row) => [row.pieces, row]));
  return spans.map((span) => {
    const given = byPieces.get(JSON.stringify(piecesOf(span)));
    return given ? { ...span, assertion: given.assertion, assertedBy: given.giver, cue: undefined } : span;
  });
}

export function givenEntries(workspace: Workspace, documentId: number): MedicationEntry[] | undefined {
  const stored = workspace
    .sql<string>('SELECT entries FROM given_entries WHERE document_id = ?')
    .pluck()
    .get(documentId);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** Replaces what an earlier file said of the same things. Says whether anything is new. */
export function keepGiven(
  workspace: Workspace,
  documentId: number,
  spans: Span[],
  entries: MedicationEntry[] | undefined,
): boolean {
  const assert = workspace.sql(
    `INSERT INTO given_assertions (document_id, pieces, giver, assertion) VALUES (?, ?, 'file', ?)
     ON CONFLICT DO UPDATE SET assertion = excluded.assertion WHERE assertion != excluded.assertion`,
  );
  const tie = workspace.sql(
    `INSERT INTO given_entries (document_id, entries) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET entries = excluded.entries WHERE entries != excluded.entries`,
  );
  const asserted = new Map(
    spans.flatMap((span) =>
      span.assertion ? [[JSON.stringify(piecesOf(span)), span.assertion] as const] : [],
    ),
  );
  let changes = entries ? tie.run(documentId, JSON.stringify(entries)).changes : 0;
  for (const [pieces, assertion] of asserted) changes += assert.run(documentId, pieces, assertion).changes;
  return changes > 0;
}
