// What a file or a person has said of a note's entities, which no rule overrides.
import { facts, type Fact, type FactValue } from '../../../contract/corrections.ts';
import type { Assertion, Status } from '../../../contract/records.ts';
import { bearingsOn, deciding, type GivenFact, type Origin } from '../../clinical/given-facts.ts';
import { piecesOf, type MedicationEntry, type Range, type Span } from '../../text/document.ts';
import { currentEdition } from '../rules.ts';
import type { Workspace } from '../workspace.ts';

/** Each has a column named for its fact. */
export const GIVEN_TABLES: Record<Fact, string> = {
  assertion: 'given_assertions',
  status: 'given_statuses',
  historical: 'given_times',
};

const inSql = (value: FactValue): string | number => (typeof value === 'boolean' ? Number(value) : value);

/** A file's word is for annotations alone, or it would pass for a model's work. */
export function isAnnotationLayer(workspace: Workspace, layerId: number): boolean {
  const kind = workspace.sql<string>('SELECT kind FROM layers WHERE id = ?').pluck().get(layerId);
  return kind === 'annotations' || kind === 'unfinished';
}

export function givenFacts(workspace: Workspace, documentId: number, isAnnotation: boolean): GivenFact[] {
  const selects = facts.map(
    (fact) =>
      `SELECT '${fact}' AS fact, pieces, giver, ${fact} AS value, label, previous_end AS previousEnd, next_start AS nextStart
       FROM ${GIVEN_TABLES[fact]} WHERE document_id = @documentId AND (@withFiles OR giver = 'person')`,
  );
  return workspace
    .sql<Omit<GivenFact, 'pieces'> & { pieces: string }>(selects.join(' UNION ALL '))
    .all({ documentId, withFiles: Number(isAnnotation) })
    .map((row) => ({
      ...row,
      pieces: JSON.parse(row.pieces),
      value: row.fact === 'historical' ? Boolean(row.value) : row.value,
    }));
}

function fieldsOf({ fact, value, giver }: GivenFact): Partial<Span> {
  switch (fact) {
    case 'assertion':
      return { assertion: value as Assertion, assertedBy: giver, cue: undefined };
    case 'status':
      return { status: value as Status, statusBy: giver };
    case 'historical':
      return { historical: value === true || undefined, historicalBy: giver };
  }
}

/** `spans` are all that a layer has in the note. A span of which nothing was said has no entry. */
export function givenFields(
  workspace: Workspace,
  { id, text }: { id: number; text: string },
  spans: Span[],
  isAnnotation: boolean,
): Map<Span, Partial<Span>> {
  const fields = new Map<Span, Partial<Span>>();
  const givens = givenFacts(workspace, id, isAnnotation);
  if (givens.length === 0) return fields;
  const { kindOf } = currentEdition(workspace).rulebook;
  for (const fact of facts) {
    for (const [span, bearing] of bearingsOn(text, spans, givens, fact, kindOf)) {
      const given = deciding(bearing);
      if (given) fields.set(span, { ...fields.get(span), ...fieldsOf(given) });
    }
  }
  return fields;
}

/** A note's annotations, with what files and people said of them and nothing from the rules. */
export function withGivenFacts(
  workspace: Workspace,
  note: { id: number; text: string },
  spans: Span[],
): Span[] {
  const given = givenFields(workspace, note, spans, true);
  return spans.map((span) => ({ ...span, ...given.get(span) }));
}

export function saveCorrection(
  workspace: Workspace,
  documentId: number,
  {
    fact,
    pieces,
    value,
    label,
    previousEnd,
    nextStart,
  }: Pick<GivenFact, 'fact' | 'pieces' | 'value'> & Origin,
): void {
  workspace
    .sql(
      `INSERT OR REPLACE INTO ${GIVEN_TABLES[fact]} (document_id, pieces, giver, ${fact}, label, previous_end, next_start)
       VALUES (?, ?, 'person', ?, ?, ?, ?)`,
    )
    .run(documentId, JSON.stringify(pieces), inSql(value), label, previousEnd, nextStart);
}

export function deleteCorrection(
  workspace: Workspace,
  documentId: number,
  fact: Fact,
  pieces: Range[],
): void {
  workspace
    .sql(`DELETE FROM ${GIVEN_TABLES[fact]} WHERE document_id = ? AND pieces = ? AND giver = 'person'`)
    .run(documentId, JSON.stringify(pieces));
}

/** The notes of a layer in which a person has corrected anything. */
export function correctedNotes(workspace: Workspace, layerId: number): number[] {
  const selects = facts.map((fact) => `SELECT document_id FROM ${GIVEN_TABLES[fact]} WHERE giver = 'person'`);
  return workspace
    .sql<number>(
      `SELECT document_id FROM covered WHERE layer_id = ? AND document_id IN (${selects.join(' UNION ALL ')})
       ORDER BY document_id`,
    )
    .pluck()
    .all(layerId);
}

export function givenEntries(workspace: Workspace, documentId: number): MedicationEntry[] | undefined {
  const stored = workspace
    .sql<string>('SELECT entries FROM given_entries WHERE document_id = ?')
    .pluck()
    .get(documentId);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** A file says that an entity is not historical by `historicalBy` alone. */
function factOfFile(span: Span, fact: Fact): FactValue | undefined {
  return fact === 'historical' ? (span.historical ?? (span.historicalBy && false)) : span[fact];
}

/** Replaces what an earlier file said of the same things. Says whether anything is new. */
export function keepGiven(
  workspace: Workspace,
  documentId: number,
  spans: Span[],
  entries: MedicationEntry[] | undefined,
): boolean {
  const tie = workspace.sql(
    `INSERT INTO given_entries (document_id, entries) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET entries = excluded.entries WHERE entries != excluded.entries`,
  );
  let changes = entries ? tie.run(documentId, JSON.stringify(entries)).changes : 0;
  for (const fact of facts) {
    const give = workspace.sql(
      `INSERT INTO ${GIVEN_TABLES[fact]} (document_id, pieces, giver, ${fact}) VALUES (?, ?, 'file', ?)
       ON CONFLICT DO UPDATE SET ${fact} = excluded.${fact} WHERE ${fact} != excluded.${fact}`,
    );
    const values = new Map<string, FactValue>();
    for (const span of spans) {
      const value = factOfFile(span, fact);
      if (value !== undefined) values.set(JSON.stringify(piecesOf(span)), value);
    }
    for (const [pieces, value] of values) changes += give.run(documentId, pieces, inSql(value)).changes;
  }
  return changes > 0;
}
