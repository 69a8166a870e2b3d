// All that one import does about versions: by what the sender says where it says anything, and otherwise by the evidence.
import type { ImportLine } from '../../../contract/importing.ts';
import {
  anyNoteBetween,
  nextFromRow,
  notesBetween,
  positionsIn,
  setRowHash,
  setSource,
  type IdRange,
} from '../../store/versions/candidates.ts';
import { hasEarlierReadings, markReadAgain } from '../../store/versions/earlier-readings.ts';
import { markPossible, markSettled, pendingNotes } from '../../store/versions/possible-versions.ts';
import { rowsOfNote } from '../../store/versions/sent-ids.ts';
import { findVersion, newestOf, versionOf, type Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { EarlierReadings } from './earlier-readings.ts';
import { SameIdReview, type NewRecord, type Finding } from './same-id-review.ts';
import { SeenNotes } from './seen-notes.ts';
import { SenderVersions } from './sender-versions.ts';
import { VersionChanges } from './version-changes.ts';

export interface Incoming {
  document: Document;
  origin: Origin;
  path: string;
  /** Some of its file's annotations did not fit it. */
  hasLostSpans?: boolean;
}

/** One step of settling, to be taken inside a transaction. */
export type Settling = () => ImportLine[];

/** With this many ids that name quite different notes, the ids are taken for row numbers. */
const LEAST_CLASHES = 3;

const isPosition = ({ givenId, rowHash }: Version): boolean => rowHash !== null && /\/\d+$/.test(givenId);

/** A row with no id of its own is the same note wherever in its table it stands. */
export const hasOnlyMoved = (stored: Version, { document, origin }: Incoming, textHash: string): boolean =>
  origin.idFrom === 'position' &&
  isPosition(stored) &&
  stored.textHash === textHash &&
  (['patient', 'date', 'type'] as const).every((field) => stored[field] === (document[field] ?? null));

export class ImportVersions {
  readonly seen = new SeenNotes();
  readonly changes: VersionChanges;
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #senders: SenderVersions;
  /** Undefined if the corpus has no notes from an earlier release's readers. */
  readonly #earlier: EarlierReadings | undefined;
  /** What an interrupted import left unsettled. */
  readonly #leftOver: Set<number>;
  /** By the range of ids among which their earlier versions would be. */
  readonly #newRecords = new Map<string, IdRange & { newRecords: NewRecord[] }>();
  /** Earlier versions that a file has again, and that file. */
  readonly #returning = new Map<number, string>();
  readonly #hadPositions = new Map<string, boolean>();
  /** For a row that a table repeats, the last stored note that was tried for it. */
  readonly #lastFromRow = new Map<number, number>();

  constructor(workspace: Workspace, corpusId: number) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
    this.changes = new VersionChanges(workspace);
    this.#senders = new SenderVersions(workspace, corpusId, this.changes, this.seen);
    if (hasEarlierReadings(workspace, corpusId)) this.#earlier = new EarlierReadings(workspace, corpusId);
    this.#leftOver = new Set(pendingNotes(workspace));
  }

  get hasUnsettled(): boolean {
    return this.#newRecords.size + this.#returning.size > 0;
  }

  /** The notes that were read from these very rows before, under another id or with other columns. */
  fromSameRows({ origin, path }: Incoming): Version[] {
    return (origin.rows ?? []).flatMap((rowHash) => {
      for (let after = this.#lastFromRow.get(rowHash) ?? 0; ;) {
        const before = Math.min(this.seen.firstAdded, Number.MAX_SAFE_INTEGER);
        const note = nextFromRow(this.#workspace, this.#corpusId, rowHash, [after, before]);
        if (!note) return [];
        this.#lastFromRow.set(rowHash, (after = note.id));
        // Two files with no ids may well have the same short row.
        const isSameFile = finishedName(note.source) === finishedName(path);
        const isTold = isSameFile || !(origin.idFrom === 'position' && isPosition(note));
        if (isTold && note.retired !== 'replaced' && !this.seen.has(note.id)) return note;
      }
    });
  }

  /** A record that is new. `store` saves it, and gives its number. */
  add(incoming: Incoming, sameRows: Version[], store: () => number): void {
    const { document, origin, path } = incoming;
    const sameId = anyNoteBetween(this.#workspace, this.#corpusId, { from: document.id, to: document.id });
    const hadPositions = origin.idFrom === 'position' && this.#hadPositionsIn(positionsIn(document.id));
    const earlierReading = sameRows.length === 0 ? this.#earlier?.of(incoming) : undefined;
    const id = store();
    this.seen.firstAdded = Math.min(this.seen.firstAdded, id);
    if (incoming.hasLostSpans) this.changes.withLostSpans.add(id);
    if (origin.rows) setRowHash(this.#workspace, id, origin.rows[0]);
    for (const earlier of sameRows) this.changes.replace(earlier.id, id);
    if (earlierReading) this.changes.readAnew(earlierReading, id);
    for (const part of this.#earlier?.partsOf(incoming) ?? []) {
      // The work on each part is added to what the note has.
      this.changes.withLostSpans.add(id);
      this.changes.replace(part.id, id);
    }
    for (const { id: read } of earlierReading ? [earlierReading] : sameRows)
      markReadAgain(this.#workspace, read);
    if (earlierReading) {
      this.seen.add(earlierReading, path);
      return this.addKnown({ id, source: path }, incoming);
    }
    const { sent } = origin;
    if (sent) this.#senders.follow({ document, sent, path, note: { id, isNew: true } });
    if (sameRows.length > 0 || (sameId === undefined && !hadPositions)) return;
    if (sent?.ids.length && sameId !== undefined) return this.#afterSender(id, sameId, incoming);
    markPossible(this.#workspace, id, origin.idFrom === 'position' ? null : sameId!, true);
    this.#defer(id, incoming);
  }

  /** A record that is stored already. */
  addKnown(stored: { id: number; source: string }, incoming: Incoming): void {
    const { document, origin, path } = incoming;
    const { id, source } = stored;
    const { sent, rows } = origin;
    const wasLeftOver = this.#leftOver.delete(id);
    this.seen.add(stored, path, !wasLeftOver);
    if (this.#earlier) markReadAgain(this.#workspace, id);
    if (wasLeftOver) this.#defer(id, incoming);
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
    if (isNews && !this.changes.hasRemarks)
      this.changes.remark(
        'It withdraws or replaces a note that does not count here. That is remembered, in case the note comes.',
      );
    return this.changes.takeRemarks();
  }

  /** Call once every file is read. At a null, the caller takes the steps so far before it asks for more. */
  *settlings(): Generator<Settling | null> {
    for (const [id, path] of this.#returning) yield () => this.#return(id, path);
    // What follows reads the notes as those steps leave them.
    yield null;
    const findings: Finding[] = [];
    for (const { newRecords, ...range } of this.#newRecords.values()) {
      const notes = notesBetween(this.#workspace, this.#corpusId, range);
      const newest = new Set(notes.map(({ id }) => id));
      for (const { id } of newRecords.filter((newRecord) => !newest.has(newRecord.id)))
        yield () => (markSettled(this.#workspace, id), []);
      for (const finding of new SameIdReview(this.#workspace, this.seen, notes, newRecords).findings()) {
        findings.push(finding);
        yield null;
      }
    }
    const byFile = Map.groupBy(findings, ({ path }) => path);
    const trust = new Map(byFile.entries().map(([path, own]) => [path, this.#hasRealIds(own, path)]));
    for (const finding of findings.sort((a, b) => a.id - b.id))
      yield () => this.#settle(finding, trust.get(finding.path)!);
  }

  /** Whether a file's ids name records, or only number its rows, so that another file has them for other notes. */
  #hasRealIds(findings: Finding[], path: string): boolean {
    const clashes = findings.filter(({ clash }) => clash === 'all' || clash === 'text').length;
    const agreements = findings.filter(({ clash, verdict }) => !clash && verdict === 'later').length;
    return clashes < LEAST_CLASHES || clashes <= agreements + this.seen.keptBy(path);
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
    else if (verdict === 'unsure' || !isTrusted) this.changes.ask(other.id, id);
    else if (verdict === 'later') this.changes.replace(other.id, id);
    else this.changes.replace(id, other.id);
    return this.#lines(note, path);
  }

  /** A file that once more has an earlier version, and no longer the newest, was changed back. */
  #return(id: number, path: string): ImportLine[] {
    const note = findVersion(this.#workspace, id);
    if (note?.retired !== 'replaced') return [];
    const newest = newestOf(this.#workspace, id);
    if (newest.source === path && !newest.retired && !newest.placed && !this.seen.isIn(newest, path))
      this.changes.bringBack(id);
    return this.#lines(note, path);
  }

  #lines({ givenId }: Version, path: string): ImportLine[] {
    return this.changes
      .takeRemarks()
      .map((reason) => ({ subject: 'record', outcome: 'repaired', path, item: givenId, reason }));
  }

  #hadPositionsIn(range: IdRange): boolean {
    const isStored = (): boolean => anyNoteBetween(this.#workspace, this.#corpusId, range) !== undefined;
    return this.#hadPositions.getOrInsertComputed(range.from, isStored);
  }

  #defer(id: number, { document, origin, path }: Incoming): void {
    const range =
      origin.idFrom === 'position' ? positionsIn(document.id) : { from: document.id, to: document.id };
    this.#newRecords
      .getOrInsert(`${range.from}\n${range.to}`, { ...range, newRecords: [] })
      .newRecords.push({ id, path, idFrom: origin.idFrom });
  }

  /** For a record whose id is taken, and which its sender's ids did not link to any other. */
  #afterSender(id: number, sameId: number, incoming: Incoming): void {
    const note = versionOf(this.#workspace, id);
    const other = newestOf(this.#workspace, sameId);
    if (note.series !== id || note.retired || this.changes.hasRemarks) return;
    const isOverwritten = incoming.origin.idFrom === 'file' && this.seen.isGoneFrom(other, incoming.path);
    if (!isOverwritten) this.#remarkOnId(note);
    // A half-written or older reading of this file, which showed no id of its own.
    else if (rowsOfNote(this.#workspace, other.id).length === 0 && other.patient === note.patient)
      this.changes.replace(other.id, id);
    else this.changes.ask(other.id, id);
  }

  #remarkOnId({ givenId, recordId }: Version): void {
    if (recordId !== givenId)
      this.changes.remark(
        `A different record has the id "${givenId}". That one and its annotations are untouched, and this one is kept as "${recordId}".`,
      );
  }
}
