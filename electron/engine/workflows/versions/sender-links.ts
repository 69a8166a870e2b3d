// Applies what senders have said of their ids to the notes that have come, whenever either is new.
import { textOf } from '../../store/documents.ts';
import {
  rowsOfNote,
  rowsWithKey,
  sentRow,
  type RowKey,
  type SenderFacts,
  type SentRow,
} from '../../store/versions/sent-ids.ts';
import { versionOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { compareOrders } from '../../text/origin.ts';
import { areAlike } from '../../text/unchanged-words.ts';
import type { VersionChanges } from './version-changes.ts';

export const agree = <Value>(a: Value | null | undefined, b: Value | null | undefined): boolean =>
  a === undefined || a === null || b === undefined || b === null || a === b;

/** Whether an id means the same note under both. */
export const isSameIssuer = (a: SenderFacts, b: SenderFacts): boolean =>
  (a.authority && b.authority ? a.authority === b.authority : agree(a.sender, b.sender)) &&
  agree(a.part, b.part);

/** An ending stands unless the note was issued again afterwards. */
export const endingOf = ({ ending }: SenderFacts, { order }: SenderFacts): SenderFacts['ending'] =>
  ending && !(order && compareOrders(order, ending.order) > 0) ? ending : undefined;

/** The rows of the same id, itself among them, whoever their patient. */
export function rowsOfSameId(workspace: Workspace, row: RowKey): SentRow[] {
  return rowsWithKey(workspace, row).filter(({ said }) => isSameIssuer(said, row.said));
}

/** Links it to its successor, and then withdraws or restores what it is about. */
export function applyLinks(workspace: Workspace, changes: VersionChanges, rowId: number): void {
  const row = sentRow(workspace, rowId);
  const successor = row.successorId === null ? null : sentRow(workspace, row.successorId).documentId;
  const notes = notesMeantBy(workspace, row);
  for (const id of notes) {
    if (successor !== null) {
      if (notes.length === 1 && isSure(workspace, row, id, successor)) changes.replace(id, successor);
      else changes.ask(id, successor);
    }
    review(workspace, changes, id);
  }
}

/** A row with no text of its own may be about a note that came under another patient, or under none. */
function notesMeantBy(workspace: Workspace, row: SentRow): number[] {
  if (row.documentId !== null) return [row.documentId];
  if (row.successorId === null && !row.said.ending) return [];
  return rowsOfSameId(workspace, row).flatMap(({ documentId }) => documentId ?? []);
}

/** A bare FHIR id is unique only on a server that it does not name, so it takes more to cross from one patient to another. */
function isSure(workspace: Workspace, { said }: SentRow, id: number, successor: number): boolean {
  if (said.isInDoubt) return false;
  const [earlier, later] = [id, successor].map((one) => versionOf(workspace, one));
  return (
    agree(earlier.patient, later.patient) ||
    said.standard !== 'fhir' ||
    said.authority !== undefined ||
    areAlike(textOf(workspace, id), textOf(workspace, successor))
  );
}

function review(workspace: Workspace, changes: VersionChanges, id: number): void {
  const note = versionOf(workspace, id);
  if (note.retired === 'replaced') return;
  const rows = rowsOfNote(workspace, id);
  const endings = rows.flatMap((row) => endingsOf(workspace, row));
  const retired = endings.includes('withdrawn') ? 'withdrawn' : (endings.at(0) ?? null);
  const rightCopy =
    retired === 'withdrawn' ? rows.flatMap((row) => misfiledFrom(workspace, row)).at(0) : undefined;
  if (rightCopy === undefined) changes.withdrawOrRestore(note, retired);
  else changes.bringBack(rightCopy);
}

function endingsOf(workspace: Workspace, row: SentRow): ('withdrawn' | 'superseded')[] {
  const sameId = rowsOfSameId(workspace, row);
  const patients = new Set(
    sameId.filter(({ documentId }) => documentId !== null).map(({ patient }) => patient),
  );
  // What names no patient is about this note only if no other patient has one with that id.
  const isAbout = (other: SentRow): boolean =>
    other.documentId === null &&
    (other.patient === row.patient || (agree(other.patient, row.patient) && patients.size === 1));
  return [row, ...sameId.filter(isAbout)].flatMap(({ said, successorId }) => {
    const isAwaited =
      successorId !== null && !said.isInDoubt && sentRow(workspace, successorId).documentId === null;
    return endingOf(said, row.said)?.kind ?? (isAwaited ? 'superseded' : []);
  });
}

/** HL7 withdraws the copy that went to the wrong patient, and the right patient's may have come first. */
function misfiledFrom(workspace: Workspace, row: SentRow): number[] {
  if (row.said.standard !== 'hl7' || row.said.stage === 'correction') return [];
  const { series } = versionOf(workspace, row.documentId!);
  return rowsOfSameId(workspace, row).flatMap(({ documentId, patient, said, successorId }) =>
    documentId !== null &&
    !agree(patient, row.patient) &&
    !endingOf(said, said) &&
    successorId === null &&
    versionOf(workspace, documentId).series === series
      ? documentId
      : [],
  );
}
