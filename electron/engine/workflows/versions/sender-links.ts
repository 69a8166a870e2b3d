// Applies what senders have said of their ids to the notes that have come, whenever either is new.
import { textOf } from '../../store/documents.ts';
import { rowsOfNote, rowsWithKey, sentRow, type Said, type SentRow } from '../../store/versions/sent-ids.ts';
import { versionOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { compareOrders } from '../../text/origin.ts';
import { areAlike } from '../../text/unchanged-words.ts';
import type { Reviser } from './reviser.ts';

export const agree = <Value>(a: Value | null | undefined, b: Value | null | undefined): boolean =>
  a === undefined || a === null || b === undefined || b === null || a === b;

/** Whether an id means the same note under both. */
export const isSameIssue = (a: Said, b: Said): boolean =>
  (a.authority && b.authority ? a.authority === b.authority : agree(a.sender, b.sender)) &&
  agree(a.part, b.part);

/** An ending stands unless the note was issued again afterwards. */
export const endingOf = ({ ending }: Said, { order }: Said): Said['ending'] =>
  ending && !(order && compareOrders(order, ending.order) > 0) ? ending : undefined;

export class SenderLinks {
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #reviser: Reviser;

  constructor(workspace: Workspace, corpusId: number, reviser: Reviser) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.#reviser = reviser;
  }

  /** The rows of the same id, itself among them, whoever their patient. */
  kinOf(row: Pick<SentRow, 'key' | 'patient' | 'said'>): SentRow[] {
    return rowsWithKey(this.#workspace, this.#corpusId, row.key, row.patient).filter(({ said }) =>
      isSameIssue(said, row.said),
    );
  }

  /** Links it to its successor, and then withdraws or restores what it is about. */
  apply(rowId: number): void {
    const row = sentRow(this.#workspace, rowId);
    const successor = row.successorId === null ? null : sentRow(this.#workspace, row.successorId).documentId;
    const notes = this.#notesMeantBy(row);
    for (const id of notes) {
      if (successor !== null) {
        if (notes.length === 1 && this.#isSure(row, id, successor)) this.#reviser.replace(id, successor);
        else this.#reviser.ask(id, successor);
      }
      this.#review(id);
    }
  }

  /** A row with no text of its own may be about a note that came under another patient, or under none. */
  #notesMeantBy(row: SentRow): number[] {
    if (row.documentId !== null) return [row.documentId];
    if (row.successorId === null && !row.said.ending) return [];
    return this.kinOf(row).flatMap(({ documentId }) => documentId ?? []);
  }

  /** A bare FHIR id is unique only on a server that it does not name, so it takes more to cross from one patient to another. */
  #isSure({ said }: SentRow, id: number, successor: number): boolean {
    if (said.isInDoubt) return false;
    const [earlier, later] = [id, successor].map((one) => versionOf(this.#workspace, one));
    return (
      agree(earlier.patient, later.patient) ||
      said.standard !== 'fhir' ||
      said.authority !== undefined ||
      areAlike(textOf(this.#workspace, id), textOf(this.#workspace, successor))
    );
  }

  #review(id: number): void {
    const note = versionOf(this.#workspace, id);
    if (note.retired === 'replaced') return;
    const rows = rowsOfNote(this.#workspace, id);
    const endings = rows.flatMap((row) => this.#endingsOf(row));
    const retired = endings.includes('withdrawn') ? 'withdrawn' : (endings.at(0) ?? null);
    const standing =
      retired === 'withdrawn' ? rows.flatMap((row) => this.#misfiledFrom(row)).at(0) : undefined;
    if (standing === undefined) this.#reviser.setStanding(note, retired);
    else this.#reviser.bringBack(standing);
  }

  #endingsOf(row: SentRow): ('withdrawn' | 'superseded')[] {
    const kin = this.kinOf(row);
    const patients = new Set(
      kin.filter(({ documentId }) => documentId !== null).map(({ patient }) => patient),
    );
    // What names no patient is about this note only if no other patient has one with that id.
    const isAbout = (other: SentRow): boolean =>
      other.documentId === null &&
      (other.patient === row.patient || (agree(other.patient, row.patient) && patients.size === 1));
    return [row, ...kin.filter(isAbout)].flatMap(({ said, successorId }) => {
      const isAwaited =
        successorId !== null && !said.isInDoubt && sentRow(this.#workspace, successorId).documentId === null;
      return endingOf(said, row.said)?.kind ?? (isAwaited ? 'superseded' : []);
    });
  }

  /** HL7 withdraws the copy that went to the wrong patient, and the right patient's may have come first. */
  #misfiledFrom(row: SentRow): number[] {
    if (row.said.standard !== 'hl7' || row.said.stage === 'correction') return [];
    const { series } = versionOf(this.#workspace, row.documentId!);
    return this.kinOf(row).flatMap(({ documentId, patient, said, successorId }) =>
      documentId !== null &&
      !agree(patient, row.patient) &&
      !endingOf(said, said) &&
      successorId === null &&
      versionOf(this.#workspace, documentId).series === series
        ? documentId
        : [],
    );
  }
}
