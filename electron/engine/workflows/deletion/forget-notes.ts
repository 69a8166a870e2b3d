// Erases a patient or single notes: their rows, their names in reports, and all but a keyed hash of who they were.
import { audit } from '../../store/safekeeping/audit.ts';
import { rememberDeletion, type Mark } from '../../store/safekeeping/deletions.ts';
import { deleteNotes, everySource, hasRecord, hasText } from '../../store/safekeeping/erasure.ts';
import { keysToRemember, namesOf } from '../../store/patients/patient-identities.ts';
import { earlierMark } from '../../store/schema/earlier-deletions.ts';
import { isEarlierReading } from '../../store/versions/earlier-readings.ts';
import { historyOf } from '../../store/versions/version-lists.ts';
import { versionOf, type Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { clearJobs } from './clear-jobs.ts';
import {
  marksOfNote,
  marksOfPatientsNote,
  marksOfVersion,
  patientMarks,
  type DeletedNote,
} from './deletion-marks.ts';
import { ErasedNames } from './erased-names.ts';

/** `mayReadOtherwise`: an earlier release made it, and its file may now give another text. */
type Removed = Version & DeletedNote & { mayReadOtherwise: boolean };

const earlierMarks = (what: 'note' | 'version', note: Removed, patient = note.patient): Mark[] =>
  note.mayReadOtherwise ? [earlierMark(what, note.givenId, patient)] : [];

function remove(workspace: Workspace, ids: number[], patientIds: string[]): Removed[] {
  const versions = ids.map((id) => {
    const version = versionOf(workspace, id);
    return {
      ...version,
      mayReadOtherwise: isEarlierReading(workspace, id) && !/\.txt$/i.test(version.source),
    };
  });
  const keys = new Map<string | null, string[]>([[null, []]]);
  for (const { patient } of versions)
    keys.getOrInsertComputed(patient, () => keysToRemember(workspace, patient!));
  deleteNotes(workspace, ids);
  const notes = versions.map(({ givenId, recordId, source }) => ({ ids: [givenId, recordId], source }));
  clearJobs(workspace, new ErasedNames(notes, patientIds, everySource(workspace)));
  return versions.map((version) => ({
    ...version,
    patientKeys: keys.get(version.patient)!,
    sharesText: hasText(workspace, version.textHash),
    sharesId: hasRecord(workspace, version.corpusId, version.givenId, version.patient),
  }));
}

/** Call inside a transaction. `what` is for the audit log. */
export function forgetPatient(workspace: Workspace, patient: string, ids: number[], what: string): void {
  const keys = keysToRemember(workspace, patient);
  const notes = remove(workspace, ids, namesOf(workspace, patient));
  audit(workspace, { action: 'deleted', what, patient });
  // A note that was first sent under someone else's id must not come back as theirs.
  const marks = notes.flatMap((note) =>
    note.patient === patient ? marksOfPatientsNote(note) : marksOfNote(note),
  );
  // An id that holds their number, as a path does, is theirs even when it comes with no patient.
  for (const note of notes)
    if (note.givenId.split(/[\\/_ ]/).includes(patient.split('@')[0]))
      marks.push(...earlierMarks('note', note, null));
  rememberDeletion(workspace, { kind: 'patient', corpusId: null }, [...patientMarks(keys), ...marks]);
}

/** Call inside a transaction. Each note, or earlier version on its own, is remembered apart, to be allowed apart. */
export function forgetRecords(workspace: Workspace, corpus: string, ids: number[]): void {
  const shown = new Map<number, string>();
  for (const id of ids)
    if (!shown.has(id)) for (const own of historyOf(workspace, id)) shown.set(own.documentId, own.recordId);
  function remember(record: string, { patient, corpusId }: Version, marks: Mark[]): void {
    audit(workspace, { action: 'deleted', what: `A note in ${corpus}`, record, patient });
    rememberDeletion(workspace, { kind: 'record', corpusId }, marks);
  }
  for (const versions of Map.groupBy(remove(workspace, ids, []), ({ series }) => series).values()) {
    const newest = versions.find(({ retired }) => retired !== 'replaced');
    if (newest)
      remember(
        newest.recordId,
        newest,
        versions.flatMap((own) => [...marksOfNote(own), ...earlierMarks('note', own)]),
      );
    else
      for (const version of versions)
        remember(shown.get(version.id)!, version, [
          ...marksOfVersion(version),
          ...earlierMarks('version', version),
        ]);
  }
}
