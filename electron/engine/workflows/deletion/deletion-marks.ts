// What is remembered of a deleted patient or note, and what an incoming note is looked up by.
// A mark too few brings a note back, and one too many keeps out somebody else's.
import type { Mark } from '../../store/safekeeping/deletions.ts';
import type { Document } from '../../text/document.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { keysToSeek, type Identified } from '../../text/patient-id.ts';

/** A mark of a note ends with whose note it stops: a patient's key, or one of these. */
const NO_PATIENT = null;
const ANYONE = '';

export interface DeletedNote {
  givenId: string;
  source: string;
  textHash: string;
  rowHash: number | null;
  date: string | null;
  type: string | null;
  /** Empty if it had no patient. */
  patientKeys: string[];
  /** Whether a note that stays has the same text, or the same id and patient in the same corpus. */
  sharesText: boolean;
  sharesId: boolean;
}

export const patientMarks = (keys: string[]): Mark[] => keys.map((key) => ['patient', key]);

const textMark = (textHash: string): Mark => ['text', textHash, null, NO_PATIENT];

/** A results file knows a note by its text alone. This only tells why the note is missing, and keeps nothing out. */
export const resultsMark = (textHash: string): Mark => ['results', textHash];

/** A note by its id alone. They are left out for a note whose id another one has too. */
export const recordMarks = (id: string, patientKeys: string[]): Mark[] =>
  (patientKeys.length > 0 ? patientKeys : [NO_PATIENT]).map((key) => ['record', id, key]);

/** The same row of the same table, whichever columns are chosen. */
const cellsMarks = (source: string, rowHash: number | null | undefined): Mark[] =>
  rowHash ? [['cells', finishedName(source), String(rowHash)]] : [];

/** A patient's note may come again without their id, as from a table whose patient column was not chosen. */
export function marksOfPatientsNote(note: DeletedNote): Mark[] {
  const { givenId, source, textHash, rowHash, date, sharesText } = note;
  return [
    resultsMark(textHash),
    ['copy', givenId, textHash, NO_PATIENT],
    ['file', givenId, finishedName(source), NO_PATIENT],
    ...(sharesText
      ? []
      : [textMark(textHash), ['text', textHash, date, NO_PATIENT], ...cellsMarks(source, rowHash)]),
  ];
}

/** A single note must be known again under another name, and when its text has changed. */
export function marksOfNote(note: DeletedNote): Mark[] {
  const { givenId, textHash, date, type, patientKeys, sharesText, sharesId } = note;
  const source = finishedName(note.source);
  const marks: Mark[] = [resultsMark(textHash), ['copy', givenId, textHash, ANYONE]];
  const whose = patientKeys.length > 0 ? patientKeys : [NO_PATIENT];
  if (!sharesText)
    marks.push(
      textMark(textHash),
      ...cellsMarks(source, note.rowHash),
      ...[...patientKeys, NO_PATIENT].map((key) => ['text', textHash, date, key]),
    );
  if (sharesId) return marks;
  marks.push(['file', givenId, source, patientKeys.length > 0 ? NO_PATIENT : ANYONE]);
  marks.push(...recordMarks(givenId, patientKeys), ...whose.map((key) => ['part', givenId, type, key]));
  if (date) for (const key of patientKeys) marks.push(['row', givenId, source, date, type, key]);
  return marks;
}

/** One earlier version was deleted, and the note's others must still come in. */
export function marksOfVersion({ givenId, textHash, date, type, patientKeys }: DeletedNote): Mark[] {
  const whose = patientKeys.length > 0 ? patientKeys : [NO_PATIENT];
  return [resultsMark(textHash), ...whose.map((key) => ['version', givenId, textHash, date, type, key])];
}

export function patientMarksSought(note: Identified & Pick<Document, 'formerPatient'>): Mark[] {
  return [
    ...patientMarks(keysToSeek(note)),
    ...(note.formerPatient ? [['former patient', note.formerPatient]] : []),
  ];
}

/** `same` find it with its text unchanged, `changed` by its id, and `row` by its place in a table that has no ids. */
export function noteMarksSought(
  note: Document,
  { idFrom, sent, rows }: Origin,
  textHash: string,
  path: string,
): Record<'same' | 'changed' | 'row', Mark[]> {
  const { id, date = null, type = null } = note;
  const keys = keysToSeek(note);
  const source = finishedName(path);
  const whose = keys.length > 0 ? keys : [NO_PATIENT];
  const same = [
    ...[...whose, ANYONE].map((key) => ['copy', id, textHash, key]),
    ...whose.map((key) => ['text', textHash, date, key]),
    ...whose.map((key) => ['version', id, textHash, date, type, key]),
    ...cellsMarks(path, rows?.at(0)),
  ];
  if (idFrom === 'position' || idFrom === 'encounter')
    return { same, changed: [], row: keys.map((key) => ['row', id, source, date, type, key]) };
  // With no patient, only a sender's id tells a note outside its own file.
  const known = sent ? whose : keys;
  const replaced = sent?.replaces?.flatMap(({ givenId }) => givenId ?? []) ?? [];
  const changed = [
    ...[...whose, ANYONE].map((key) => ['file', id, source, key]),
    ...known.map((key) => (sent?.part ? ['part', id, type, key] : ['record', id, key])),
    ...replaced.flatMap((other) => known.map((key) => ['record', other, key])),
  ];
  return { same, changed, row: [] };
}
