import { hash } from 'node:crypto';
import { UserError } from '../../contract/errors.ts';
import type { DocumentHeading, DocumentView, Split } from '../../contract/records.ts';
import type { Document, StoredNote } from '../text/document.ts';
import { indexFinishedBlock } from './block-index/block-index.ts';
import { noteIndex } from './block-index/note-index.ts';
import { LAYER_ORDER } from './layers.ts';
import { linkNote } from './patients/identify.ts';
import { scanOfNote } from './scans/pages.ts';
import type { Workspace } from './workspace.ts';

const PAGE_SIZE = 1000;

export interface StoredHeading extends Omit<DocumentHeading, 'corpus'> {
  source: string;
  length: number;
  textHash: string;
  annotationHash: string | null;
  /** 1 once a person has worked on its annotations. */
  edited: 0 | 1;
}

export const HEADING_COLUMNS = 'd.id, record_id AS recordId, split, patient, date, time, type, title';
const STORED_COLUMNS = `${HEADING_COLUMNS}, source, length, text_hash AS textHash, annotation_hash AS annotationHash, edited`;

export function hashOf(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** A corpus's documents in the order of import. Read in pages, so the caller may write meanwhile. */
export function* headingsOf(workspace: Workspace, corpusId: number, split?: Split): Generator<StoredHeading> {
  const page = workspace.sql<StoredHeading>(
    `SELECT ${STORED_COLUMNS} FROM documents d
     WHERE corpus_id = @corpusId AND id > @after AND (@split IS NULL OR split = @split) ORDER BY id LIMIT ${PAGE_SIZE}`,
  );
  for (let after: number | undefined = 0; after !== undefined;) {
    const headings: StoredHeading[] = page.all({ corpusId, after, split: split ?? null });
    yield* headings;
    after = headings.at(-1)?.id;
  }
}

export function noSuchDocument(): never {
  throw new UserError('not-found', 'That document is no longer in the workspace.');
}

export function textOf(workspace: Workspace, documentId: number): string {
  return (
    workspace.value<string>('SELECT text FROM texts WHERE document_id = ?', documentId) ?? noSuchDocument()
  );
}

export const noteOf = (workspace: Workspace, id: number): StoredNote => ({ id, text: textOf(workspace, id) });

export function corpusOf(workspace: Workspace, documentId: number): number {
  return (
    workspace.value<number>('SELECT home_id FROM documents WHERE id = ?', documentId) ?? noSuchDocument()
  );
}

/** Whether this text is in the test split of any corpus. */
export function isTestText(workspace: Workspace, textHash: string): boolean {
  return workspace.exists("SELECT 1 FROM documents WHERE text_hash = ? AND split = 'test'", textHash);
}

export function viewDocument(workspace: Workspace, id: number): DocumentView {
  const heading = workspace
    .sql<Omit<DocumentView, 'text' | 'layers'>>(
      `SELECT ${HEADING_COLUMNS}, source, retired, c.name AS corpus FROM documents d JOIN corpora c ON c.id = home_id WHERE d.id = ?`,
    )
    .get(id);
  const layers = workspace
    .sql<DocumentView['layers'][number]>(
      `SELECT id, kind, name FROM layers JOIN covered ON layer_id = id WHERE document_id = ?
       AND kind != 'suggestions' ORDER BY ${LAYER_ORDER}`,
    )
    .all(id);
  return {
    ...(heading ?? noSuchDocument()),
    text: textOf(workspace, id),
    scan: scanOfNote(workspace, id),
    layers,
  };
}

/** The versions that came with this id, and are the same note in every other way. */
export function copiesOf(
  workspace: Workspace,
  corpusId: number,
  { id, patient, date, type }: Document,
  textHash: string,
): StoredHeading[] {
  return workspace
    .sql<StoredHeading>(
      `SELECT ${STORED_COLUMNS} FROM documents d INDEXED BY documents_by_given_id
       WHERE home_id = ? AND given_id = ? AND text_hash = ? AND patient IS ? AND date IS ? AND type IS ? ORDER BY id`,
    )
    .all(corpusId, id, textHash, patient ?? null, date ?? null, type ?? null);
}

/** A version that does not count keeps its id, since it may come back. */
export function isRecordIdTaken(workspace: Workspace, corpusId: number, recordId: string): boolean {
  const find = workspace.sql(
    `SELECT 1 FROM documents WHERE corpus_id = @corpusId AND record_id = @recordId
     UNION ALL SELECT 1 FROM documents WHERE former_corpus_id = @corpusId AND record_id = @recordId`,
  );
  return find.get({ corpusId, recordId }) !== undefined;
}

/** Call inside a transaction. */
export function addDocument(
  workspace: Workspace,
  { id: givenId, text, patient, patientIds, date, time, type, title }: Document,
  place: { corpusId: number; recordId: string; source: string; split: Split | null; textHash: string },
): number {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO documents (corpus_id, given_id, record_id, split, patient, date, time, type, title, source, length, text_hash, reading)
       VALUES (@corpusId, @givenId, @recordId, @split, @patient, @date, @time, @type, @title, @source, @length, @textHash, NULL)`,
    )
    .run({
      ...place,
      givenId,
      patient: patient ?? null,
      date: date ?? null,
      time: time ?? null,
      type: type ?? null,
      title: title ?? null,
      length: text.length,
    });
  workspace.sql('INSERT INTO texts (document_id, text) VALUES (?, ?)').run(lastInsertRowid, text);
  linkNote(workspace, Number(lastInsertRowid), { patient, patientIds });
  indexFinishedBlock(workspace, noteIndex, place.corpusId, Number(lastInsertRowid));
  return Number(lastInsertRowid);
}

export function setSplit(workspace: Workspace, documentId: number, split: Split): void {
  workspace.sql('UPDATE documents SET split = ? WHERE id = ?').run(split, documentId);
}

export function setTime(workspace: Workspace, documentId: number, time: string): void {
  workspace.sql('UPDATE documents SET time = ? WHERE id = ?').run(time, documentId);
}

export function setAnnotationHash(
  workspace: Workspace,
  documentId: number,
  annotationHash: string | null,
): void {
  workspace.sql('UPDATE documents SET annotation_hash = ? WHERE id = ?').run(annotationHash, documentId);
}

/** In every corpus. */
export function documentsWithText(
  workspace: Workspace,
  textHash: string,
): (StoredHeading & { corpusId: number })[] {
  return workspace
    .sql<StoredHeading & { corpusId: number }>(
      `SELECT ${STORED_COLUMNS}, corpus_id AS corpusId FROM documents d WHERE text_hash = ? ORDER BY id`,
    )
    .all(textHash);
}

/** An experiment remembers notes that may have been deleted since. */
export function hasDocument(workspace: Workspace, documentId: number): boolean {
  return workspace.exists('SELECT 1 FROM documents WHERE id = ?', documentId);
}

export function headingOf(workspace: Workspace, documentId: number): StoredHeading {
  return (
    workspace.sql<StoredHeading>(`SELECT ${STORED_COLUMNS} FROM documents d WHERE id = ?`).get(documentId) ??
    noSuchDocument()
  );
}
