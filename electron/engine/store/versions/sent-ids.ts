// What senders have said under each of their ids: one row for each id and patient.
import { shortHash, type Sent, type VersionOrder } from '../../text/origin.ts';
import type { Workspace } from '../workspace.ts';

/** Only this many rows of one id are read, since some senders give every note the same id. */
const MOST_READ = 12;

export interface SenderFacts {
  standard: Sent['standard'];
  /** These three are hashes, since they could name a person. */
  authority?: number;
  sender?: number;
  part?: number;
  /** Of its latest text. */
  order?: VersionOrder;
  stage?: Sent['stage'];
  lacksReport?: true;
  ending?: { kind: NonNullable<Sent['ending']>; order: VersionOrder };
  /** Its successor may only add to it. */
  isInDoubt?: true;
}

export interface SentRow {
  id: number;
  corpusId: number;
  key: number;
  patient: number | null;
  /** Its latest text. Null until one has come. */
  documentId: number | null;
  /** The row of the note that replaces it. */
  successorId: number | null;
  said: SenderFacts;
}

export type RowKey = Pick<SentRow, 'corpusId' | 'key' | 'patient' | 'said'>;

/** Of the value alone, since a patient's id gains its authority when a second person has that value. */
export const patientHash = (patient: string | null | undefined): number | null =>
  patient ? shortHash(patient.split('@')[0]) : null;

/** A person who turns out to have two numbers may come to be shown by the other one. */
export function followPatient(workspace: Workspace, documentId: number, before: string, now: string): void {
  workspace
    .sql('UPDATE sent_ids SET patient = ? WHERE document_id = ? AND patient = ?')
    .run(patientHash(now), documentId, patientHash(before));
}

/** What was said of one reading of a record holds for the next. */
export function moveSentRows(workspace: Workspace, from: number, to: number): void {
  workspace.sql('UPDATE sent_ids SET document_id = ? WHERE document_id = ?').run(to, from);
}

function rowsWhere(workspace: Workspace, condition: string, ...values: unknown[]): SentRow[] {
  return workspace
    .sql<Omit<SentRow, 'said'> & { said: string }>(
      `SELECT id, corpus_id AS corpusId, key, patient, document_id AS documentId, successor_id AS successorId, said FROM sent_ids WHERE ${condition}`,
    )
    .all(values)
    .map((row) => ({ ...row, said: JSON.parse(row.said) }));
}

/** The oldest first: this patient's, those that name no patient, and some of other patients'. */
export function rowsWithKey(
  workspace: Workspace,
  { corpusId, key, patient }: Omit<RowKey, 'said'>,
): SentRow[] {
  const ofKey = 'corpus_id = ? AND key = ?';
  const some = rowsWhere(workspace, `${ofKey} LIMIT ${MOST_READ}`, corpusId, key);
  const ofPatient = (own: number | null): SentRow[] =>
    rowsWhere(workspace, `${ofKey} AND patient IS ? ORDER BY id DESC LIMIT ${MOST_READ}`, corpusId, key, own);
  const rows = some.length < MOST_READ ? some : [...some, ...ofPatient(patient), ...ofPatient(null)];
  return [...new Map(rows.map((row) => [row.id, row])).values()].sort((a, b) => a.id - b.id);
}

export const sentRow = (workspace: Workspace, id: number): SentRow => rowsWhere(workspace, 'id = ?', id)[0];

export const rowsOfNote = (workspace: Workspace, documentId: number): SentRow[] =>
  rowsWhere(workspace, 'document_id = ?', documentId);

export const rowsReplacedBy = (workspace: Workspace, id: number): SentRow[] =>
  rowsWhere(workspace, 'successor_id = ?', id);

export function addSentRow(workspace: Workspace, row: RowKey & Pick<SentRow, 'documentId'>): SentRow {
  const { lastInsertRowid } = workspace
    .sql('INSERT INTO sent_ids (corpus_id, key, patient, document_id, said) VALUES (?, ?, ?, ?, ?)')
    .run(row.corpusId, row.key, row.patient, row.documentId, JSON.stringify(row.said));
  return { ...row, id: Number(lastInsertRowid), successorId: null };
}

/** Says whether anything in it is new. */
export function saveSentRow(workspace: Workspace, { id, documentId, successorId, said }: SentRow): boolean {
  const update = workspace.sql(
    `UPDATE sent_ids SET (document_id, successor_id, said) = (@documentId, @successorId, @said)
     WHERE id = @id AND (document_id, successor_id, said) IS NOT (@documentId, @successorId, @said)`,
  );
  return update.run({ id, documentId, successorId, said: JSON.stringify(said) }).changes > 0;
}
