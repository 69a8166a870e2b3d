// All that one import does about versions: by the sender's word where there is one, and otherwise by the evidence.
import type { ImportLine } from '../../../contract/importing.ts';
import {
  anyNamesake,
  hasIdsBetween,
  nextFromRow,
  notesBetween,
  positionsIn,
  setRowHash,
  setSource,
} from '../../store/versions/namesakes.ts';
import { markPossible, markSettled, pendingNotes } from '../../store/versions/possible-versions.ts';
import { rowsOfNote } from '../../store/versions/sent-ids.ts';
import { findVersion, newestOf, versionOf, type Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { Meetings } from './meetings.ts';
import { NamesakeReview, type Arrival, type Finding } from './namesake-review.ts';
import { Reviser } from './reviser.ts';
import { SenderVersions } from './sender-versions.ts';

export interface Incoming {
  document: Document;
  origin: Origin;
  path: string;
  /** Some of its file's annotations did not fit it. */
  hasLostSpans?: boolean;
}

/** One step of settling, to be taken inside a transaction. */
export type Settling = () => ImportLine[];

/** So many ids that clash in everything are mere row numbers. */
const LEAST_CLASHES = 3;

const isPosition = ({ givenId, rowHash }: Version): boolean => rowHash !== null && /\/\d+$/.test(givenId);

/** A row with no id of its own is the same note wherever in its table it stands. */
export const hasOnlyMoved = (stored: Version, { document, origin }: Incoming, textHash: string): boolean =>
  origin.idFrom === 'position' &&
  isPosition(stored) &&
  stored.textHash === textHash &&
  (['patient', 'date', 'type'] as const).every((field) => stored[field] === (document[field] ?? null));

export class ImportVersions {
  readonly meetings = new Meetings();
  readonly reviser: Reviser;
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #senders: SenderVersions;
  /** What an interrupted import left unsettled. */
  readonly #leftOver: Set<number>;
  /** By the range of ids among which their earlier versions would be. */
  readonly #arrivals = new Map<string, { from: string; to: string; arrivals: Arrival[] }>();
  /** Earlier versions that a file has again, and that file. */
  readonly #returning = new Map<number, string>();
  readonly #hadPositions = new Map<string, boolean>();
  /** For a row that a table repeats, the last stored note that was tried for it. */
  readonly #lastFromRow = new Map<number, number>();

  constructor(workspace: Workspace, corpusId: number) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.reviser = new Reviser(workspace);
    this.#senders = new SenderVersions(workspace, corpusId, this.reviser, this.meetings);
    this.#leftOver = new Set(pendingNotes(workspace));
  }

  get hasUnsettled(): boolean {
    return this.#arrivals.size + this.#returning.size > 0;
  }

  /** The notes that were read from these very rows before, under another id or with other columns. */
  fromSameRows({ origin, path }: Incoming): Version[] {
    return (origin.rows ?? []).flatMap((rowHash) => {
      for (let after = this.#lastFromRow.get(rowHash) ?? 0; ;) {
        const before = Math.min(this.meetings.firstAdded, Number.MAX_SAFE_INTEGER);
        const note = nextFromRow(this.#workspace, this.#corpusId, rowHash, [after, before]);
        if (!note) return [];
        this.#lastFromRow.set(rowHash, (after = note.id));
        // Two files with no ids may well have the same short row.
        const isSameFile = finishedName(note.source) === finishedName(path);
        const isTold = isSameFile || !(origin.idFrom === 'position' && isPosition(note));
        if (isTold && note.retired !== 'replaced' && !this.meetings.has(note.id)) return note;
      }
    });
  }

  /** A record that is new. `store` saves it, and gives its number. */
  add(incoming: Incoming, sameRows: Version[], store: () => number): void {
    const { document, origin, path } = incoming;
    const namesake = anyNamesake(this.#workspace, this.#corpusId, document.id);
    const hadPositions =
      origin.idFrom === 'position' &&
      this.#hadPositions.getOrInsertComputed(positionsIn(document.id).from, () =>
        hasIdsBetween(this.#workspace, this.#corpusId, positionsIn(document.id)),
      );
    const id = store();
    this.meetings.firstAdded = Math.min(this.meetings.firstAdded, id);
    if (incoming.hasLostSpans) this.reviser.withLostSpans.add(id);
    if (origin.rows) setRowHash(this.#workspace, id, origin.rows[0]);
    for (const earlier of sameRows) this.reviser.replace(earlier.id, id);
    const { sent } = origin;
    if (sent) this.#senders.follow({ document, sent, path, note: { id, isNew: true } });
    if (sameRows.length > 0 || (namesake === undefined && !hadPositions)) return;
    if (sent?.ids.length && namesake !== undefined) return this.#afterSender(id, namesake, incoming);
    markPossible(this.#workspace, id, origin.idFrom === 'position' ? null : namesake!, true);
    this.#await(id, incoming);
  }

  /** A record that is stored already. */
  meet(stored: { id: number; source: string }, incoming: Incoming): void {
    const { document, origin, path } = incoming;
    const [{ id, source }, { sent, rows }] = [stored, origin];
    const wasLeftOver = this.#leftOver.delete(id);
    this.meetings.add(stored, path, !wasLeftOver);
    if (wasLeftOver) this.#await(id, incoming);
    if (rows) setRowHash(this.#workspace, id, rows[0]);
    if (source !== path && finishedName(source) === path) setSource(this.#workspace, id, path);
    const followed = sent && this.#senders.follow({ document, sent, path, note: { id, isNew: false } });
    if (sent?.ids.length ? followed!.mayReturn : versionOf(this.#workspace, id).retired === 'replaced') {
      this.#returning.set(id, path);
    }
  }

  /** A message with no text. Gives what the user should know of it. */
  notice({ document, origin, path }: Incoming): string[] {
    const { isNews } = this.#senders.follow({ document, sent: origin.sent!, path });
    if (isNews && !this.reviser.hasRemarks)
      this.reviser.remark(
        'It withdraws or replaces a note that does not count here. That is remembered, in case the note comes.',
      );
    return this.reviser.takeRemarks();
  }

  /** Call once every file is read. At a null, the caller takes the steps so far before it asks for more. */
  *settlings(): Generator<Settling | null> {
    for (const [id, path] of this.#returning) yield () => this.#return(id, path);
    // What follows reads the notes as those steps leave them.
    yield null;
    const findings: Finding[] = [];
    for (const { arrivals, ...range } of this.#arrivals.values()) {
      const notes = notesBetween(this.#workspace, this.#corpusId, range);
      const newest = new Set(notes.map(({ id }) => id));
      for (const { id } of arrivals.filter((arrival) => !newest.has(arrival.id)))
        yield () => (markSettled(this.#workspace, id), []);
      for (const finding of new NamesakeReview(this.#workspace, this.meetings, notes, arrivals).findings()) {
        findings.push(finding);
        yield null;
      }
    }
    const trust = new Map(
      [...Map.groupBy(findings, ({ path }) => path)].map(([path, own]) => [path, this.#trustIn(own, path)]),
    );
    for (const finding of findings.sort((a, b) => a.id - b.id))
      yield () => this.#settle(finding, trust.get(finding.path)!);
  }

  /** Whether a file's ids name records, or only number its rows, so that another file has them for other notes. */
  #trustIn(findings: Finding[], path: string): boolean {
    const clashes = findings.filter(({ clash }) => clash === 'all' || clash === 'text').length;
    const agreements = findings.filter(({ clash, verdict }) => !clash && verdict === 'later').length;
    return clashes < LEAST_CLASHES || clashes <= agreements + this.meetings.keptBy(path);
  }

  #settle({ id, otherId, verdict, clash, path }: Finding, isTrusted: boolean): ImportLine[] {
    markSettled(this.#workspace, id);
    // Either may have been deleted meanwhile.
    const [note, other] = [id, otherId].map((one) =>
      one === undefined ? one : findVersion(this.#workspace, one),
    );
    if (!note) return [];
    const isApart = !other || verdict === 'apart' || (!isTrusted && clash === 'all');
    if (isApart) this.#remarkOnId(note);
    else if (verdict === 'unsure' || !isTrusted) this.reviser.ask(other.id, id);
    else if (verdict === 'later') this.reviser.replace(other.id, id);
    else this.reviser.replace(id, other.id);
    return this.#lines(note, path);
  }

  /** A file that once more has an earlier version, and no longer the newest, was changed back. */
  #return(id: number, path: string): ImportLine[] {
    const note = findVersion(this.#workspace, id);
    if (note?.retired !== 'replaced') return [];
    const newest = newestOf(this.#workspace, id);
    if (newest.source === path && !newest.retired && !newest.placed && !this.meetings.isIn(newest, path))
      this.reviser.bringBack(id);
    return this.#lines(note, path);
  }

  #lines({ givenId }: Version, path: string): ImportLine[] {
    return this.reviser
      .takeRemarks()
      .map((reason) => ({ subject: 'record', outcome: 'repaired', path, item: givenId, reason }));
  }

  #await(id: number, { document, origin, path }: Incoming): void {
    const range =
      origin.idFrom === 'position' ? positionsIn(document.id) : { from: document.id, to: document.id };
    this.#arrivals
      .getOrInsert(`${range.from}\n${range.to}`, { ...range, arrivals: [] })
      .arrivals.push({ id, path, idFrom: origin.idFrom });
  }

  /** Its sender's ids have settled all that they can. */
  #afterSender(id: number, namesake: number, incoming: Incoming): void {
    const [note, other] = [versionOf(this.#workspace, id), newestOf(this.#workspace, namesake)];
    if (note.series !== id || note.retired || this.reviser.hasRemarks) return;
    const isOverwritten = incoming.origin.idFrom === 'file' && this.meetings.isGoneFrom(other, incoming.path);
    if (!isOverwritten) this.#remarkOnId(note);
    // A half-written or older reading of this file, which showed no id of its own.
    else if (rowsOfNote(this.#workspace, other.id).length === 0 && other.patient === note.patient)
      this.reviser.replace(other.id, id);
    else this.reviser.ask(other.id, id);
  }

  #remarkOnId({ givenId, recordId }: Version): void {
    if (recordId !== givenId)
      this.reviser.remark(
        `A different record has the id "${givenId}". That one and its annotations are untouched, and this one is kept as "${recordId}".`,
      );
  }
}
