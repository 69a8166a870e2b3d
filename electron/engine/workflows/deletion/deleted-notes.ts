// Keeps deleted patients and notes out of an import, and their names out of its report.
import type { ImportLine } from '../../../contract/importing.ts';
import type { ReadDocument } from '../../formats/collector.ts';
import type { ReadItem } from '../../formats/read.ts';
import { counted } from '../../formats/wording.ts';
import { deletionFinder, type DeletionFinder, type Remembered } from '../../store/safekeeping/deletions.ts';
import { hashOf } from '../../store/documents.ts';
import { currentCopies, holdsNote } from '../../store/safekeeping/erasure.ts';
import { underEveryName } from '../../store/patients/patient-identities.ts';
import { setRetired } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { finishedName } from '../../text/origin.ts';
import { idsOf } from '../../text/patient-id.ts';
import { noteMarksSought, patientMarksSought } from './deletion-marks.ts';
import { mayBeEarlierDeletion } from './earlier-deletions.ts';

type Read = Exclude<ReadItem, { kind: 'skipped' }>;

/** A note may have been deleted with the text and date that an earlier release read. */
function readingsOf(read: ReadDocument): ReadDocument[] {
  const { former } = read.origin;
  if (!former?.text.trim() || (former.text === read.document.text && former.date === read.document.date))
    return [read];
  return [read, { ...read, document: { ...read.document, text: former.text, date: former.date } }];
}

export class DeletedNotes {
  readonly #workspace: Workspace;
  readonly #corpus: string;
  readonly #skipped: Record<Remembered['kind'], number> = { patient: 0, record: 0 };
  /** Those that only their id and patient told. */
  #skippedById = 0;
  readonly #withdrawn: string[] = [];
  /** Over the parts of the file that is being read. */
  #file = { hasKept: false, hasSkipped: false };

  constructor(workspace: Workspace, corpus: string) {
    this.#workspace = workspace;
    this.#corpus = corpus;
  }

  get count(): number {
    return this.#skipped.patient + this.#skipped.record + this.#skippedById;
  }

  /** For the end of the report. They name no file, since a file's name may be the patient's. */
  get lines(): ImportLine[] {
    const { patient, record } = this.#skipped;
    const parts = [
      patient > 0 && `${counted(patient, 'note')} of deleted patients`,
      record > 0 && `${counted(record, 'note')} that had been deleted`,
    ].filter(Boolean);
    const reasons = [
      ...(parts.length > 0 ? [`Skipped ${parts.join(', and ')}.`] : []),
      ...(this.#skippedById > 0
        ? [
            `Skipped ${counted(this.#skippedById, 'note')} with the id of a deleted one. An earlier release read the deleted note, so their texts cannot be compared. To import another note with that id, allow the deleted one again, or give the new one another id or file name.`,
          ]
        : []),
      ...this.#withdrawn.map(
        (id) =>
          `The stored note "${id}" turns out to be a deleted patient's, so it no longer counts. Delete it to erase it.`,
      ),
    ];
    return reasons.map((reason) => ({ subject: 'record', outcome: 'dropped', path: '', item: null, reason }));
  }

  /** Call inside the transaction that saves them, since something may be deleted at any time before. */
  screen(items: ReadItem[]): ReadItem[] {
    const find = deletionFinder(this.#workspace);
    if (!find) return items;
    return items.flatMap((item) => {
      const left = item.kind === 'skipped' ? this.#unlessTheirs(item, find) : this.#without(item, find);
      if (item.kind !== 'part') this.#file = { hasKept: false, hasSkipped: false };
      return left ?? [];
    });
  }

  /** A file that cannot be read may still be a deleted patient's by its path. */
  #unlessTheirs(item: Exclude<ReadItem, Read>, find: DeletionFinder): ReadItem | null {
    if (find(patientMarksSought(item)).length === 0) return item;
    this.#skipped.patient++;
    return null;
  }

  #without(item: Read, find: DeletionFinder): Read | null {
    const spans = { ...item.spans };
    // Two names may have been made one authority's since the deletion.
    const ids = underEveryName(
      this.#workspace,
      item.documents.map(({ document }) => idsOf(document)),
    );
    const documents = item.documents.filter((given, at) => {
      const read = { ...given, document: { ...given.document, patientIds: ids[at] } };
      const isNotice = read.origin.sent?.isNotice;
      const ofPatient = find(patientMarksSought(read.document)).at(0);
      const readings = isNotice ? [] : readingsOf(read);
      const deletion =
        ofPatient ?? readings.map((own) => this.#deletionOfNote(own, item.path, find)).find(Boolean);
      const isById =
        !deletion &&
        !isNotice &&
        mayBeEarlierDeletion(this.#workspace, this.#corpus, { ...read, path: item.path }, find);
      if (!deletion && !isById) return true;
      if (isNotice) return false;
      if (ofPatient) for (const own of readings) this.#withdrawMisfiled(own, item.path);
      if (deletion) this.#skipped[deletion.kind]++;
      else this.#skippedById++;
      for (const key of ['read', 'kept', 'repaired', 'dropped'] as const) spans[key] -= read.spans[key];
      return false;
    });
    this.#file.hasKept ||= documents.length > 0 || item.lines.some(({ subject }) => subject === 'record');
    this.#file.hasSkipped ||= documents.length < item.documents.length;
    return this.#file.hasSkipped && !this.#file.hasKept ? null : { ...item, documents, spans };
  }

  #deletionOfNote(
    { document, origin }: ReadDocument,
    path: string,
    find: DeletionFinder,
  ): Remembered | undefined {
    const givenId = document.id;
    const textHash = hashOf(document.text);
    const { same, changed, row } = noteMarksSought(document, origin, textHash, path);
    const holds = (what: { givenId?: string; textHash?: string }, exceptId: number | null): boolean =>
      holdsNote(this.#workspace, this.#corpus, what, exceptId);
    // A corpus that kept its own copy of the note goes on taking it.
    return (
      find(same).find(({ corpusId }) => !holds({ givenId, textHash }, corpusId)) ??
      find(changed).find(({ corpusId }) => !holds({ givenId }, corpusId)) ??
      // When a row is taken out of a table, the next one moves into its place.
      find(row).find(() => !holds({ textHash }, null))
    );
  }

  /** To skip a correction of a note's patient would otherwise leave it under the wrong one, or under none. */
  #withdrawMisfiled({ document, origin: { idFrom, sent } }: ReadDocument, path: string): void {
    for (const stored of currentCopies(this.#workspace, this.#corpus, document.id, hashOf(document.text))) {
      const isSameFile = finishedName(stored.source) === finishedName(path);
      const isOwnId = idFrom === undefined || idFrom === 'file';
      const isSameRecord = isSameFile ? isOwnId || stored.patient === null : sent?.stage === 'correction';
      if (!isSameRecord || stored.placed) continue;
      setRetired(this.#workspace, stored.id, 'withdrawn');
      this.#withdrawn.push(stored.recordId);
    }
  }
}
