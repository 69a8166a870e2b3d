// Collects what a reader finds in one file: its documents, and the lines of the import report.
import type { ImportLine, SpanTally } from '../../contract/importing.ts';
import { spanKey, type Document, type Span } from '../text/document.ts';
import type { Origin } from '../text/origin.ts';
import { namesSomeone } from '../text/patient-id.ts';
import { MAX_NOTE_CHARACTERS } from './limits.ts';
import { counted, reasonOf, refuse } from './wording.ts';

export interface ReadDocument {
  document: Document;
  spans: SpanTally;
  origin: Origin;
}

/** What became of one span of a file. `item` names it in the report, and is never note text. */
export type SpanResult = { item: string } & ({ span: Span; repair?: string } | { dropped: string });

export function emptyTally(): SpanTally {
  return { read: 0, kept: 0, repaired: 0, dropped: 0 };
}

export type Details = Pick<
  Document,
  | 'patient'
  | 'patientIds'
  | 'formerPatient'
  | 'date'
  | 'time'
  | 'type'
  | 'title'
  | 'pages'
  | 'doubtfulWords'
  | 'entries'
  | 'correctedEntries'
  | 'fields'
> & { origin?: Origin };

/** A reader of a long file pauses after each record, so that what it has read can be stored. */
export type Steps = AsyncGenerator<void>;

export interface Collected {
  documents: ReadDocument[];
  lines: ImportLine[];
  spans: SpanTally;
}

const HAS_WORDS = /[^\s\p{Cc}\p{Cf}]/u;
const ITEMS_LISTED = 10;
const LONGEST_DETAIL = 500;

/** Every span goes through here, so the tallies always add up. */
export class Collector {
  /** Of the documents added since the last `take`. */
  characters = 0;
  /** In the whole file. */
  documentCount = 0;
  private entries: Collected = { documents: [], lines: [], spans: emptyTally() };
  private readonly path: string;
  private readonly keepsSpans: boolean;
  private readonly patientInPath: string | null | undefined;
  private readonly fileId: string | undefined;
  private readonly frequent = new Map<string, { count: number; items: string[] }>();

  /** `patientInPath` is null if the path was to name the patient, and does not. */
  constructor(path: string, keepsSpans = true, patientInPath?: string | null, fileId?: string) {
    this.fileId = fileId;
    this.patientInPath = patientInPath;
    this.path = path;
    this.keepsSpans = keepsSpans;
  }

  /** Hands over what has been collected since the last call. */
  take(): Collected {
    const { entries } = this;
    this.entries = { documents: [], lines: [], spans: emptyTally() };
    this.characters = 0;
    return entries;
  }

  /** `given` is null for a note that nobody annotated. */
  addDocument(id: string, text: string, given: SpanResult[] | null, details: Details = {}): void {
    if (text.length > MAX_NOTE_CHARACTERS)
      refuse(`It has a note longer than the limit of ${counted(MAX_NOTE_CHARACTERS, 'character')}.`);
    if (!HAS_WORDS.test(text) && !details.origin?.sent?.isNotice) this.remarkOften('A note is empty.', id);
    const results = this.keepsSpans ? given : null;
    const tally = emptyTally();
    const spans = new Map<string, Span>();
    for (const result of results ?? []) {
      let outcome: 'kept' | 'repaired' | 'dropped' = 'dropped';
      let reason: string | undefined;
      if ('dropped' in result) reason = result.dropped;
      else if (spans.has(spanKey(result.span)))
        reason = 'It is a duplicate: the same place and label as an earlier span.';
      else {
        spans.set(spanKey(result.span), result.span);
        reason = result.repair;
        outcome = reason ? 'repaired' : 'kept';
      }
      tally.read++;
      tally[outcome]++;
      this.count(outcome, result.item, reason);
    }
    const sorted = results && [...spans.values()].sort((a, b) => a.start - b.start || a.end - b.end);
    const document: Document = { id: id.toWellFormed(), text: text.toWellFormed(), spans: sorted };
    for (const field of ['date', 'type', 'title'] as const) {
      const value = details[field]?.trim().slice(0, LONGEST_DETAIL).toWellFormed();
      if (value) document[field] = value;
    }
    if (document.date && details.time) document.time = details.time;
    this.addPatient(document, details);
    if (details.pages) document.pages = details.pages;
    if (details.doubtfulWords?.length) document.doubtfulWords = details.doubtfulWords;
    if (results && details.entries) document.entries = details.entries;
    if (results && details.correctedEntries?.length) document.correctedEntries = details.correctedEntries;
    if (results && details.fields?.length) document.fields = details.fields;
    const idFrom = id === this.fileId ? 'file' : id.startsWith(`${this.fileId}/`) ? 'position' : undefined;
    this.entries.documents.push({
      document,
      spans: tally,
      origin: { ...details.origin, ...(idFrom && { idFrom }) },
    });
    this.characters += text.length;
    this.documentCount++;
  }

  /** A message with no text may still withdraw or replace a note. False if it says nothing of the kind. */
  addNotice(id: string, { origin, ...details }: Details): boolean {
    const sent = origin?.sent;
    if (!sent?.ending && !sent?.replaces?.length) return false;
    if (sent.ids.length === 0 && !sent.aliases?.length) return false;
    this.addDocument(id, '', null, { ...details, origin: { sent: { ...sent, isNotice: true } } });
    return true;
  }

  /** A row, message or resource that gives no note, while the rest of its file goes on. */
  dropRecord(item: string, reason: string): void {
    this.entries.lines.push({ subject: 'record', outcome: 'dropped', path: this.path, item, reason });
  }

  /** Reads one record, and drops it if it is refused. */
  async attempt<Result>(item: string, read: () => Result): Promise<Awaited<Result> | void> {
    try {
      return await read();
    } catch (error) {
      this.dropRecord(item, reasonOf(error));
    }
  }

  /** A span that belongs to no document. */
  dropStray(item: string, reason: string): void {
    if (this.keepsSpans) this.count('dropped', item, reason);
  }

  /** Something to know about a file that was read all the same. */
  remark(reason: string, item: string | null = null, needsAttention = false): void {
    this.entries.lines.push({
      subject: 'file',
      outcome: needsAttention ? 'repaired' : 'kept',
      path: this.path,
      item,
      reason,
    });
  }

  /** For a remark that may apply to every record. At `close`, its repeats become one line. */
  remarkOften(reason: string, item: string): void {
    const seen = this.frequent.getOrInsert(reason, { count: 0, items: [] });
    if (++seen.count <= ITEMS_LISTED) seen.items.push(item);
  }

  close(): void {
    for (const [reason, { count, items }] of this.frequent)
      this.remark(
        reason,
        items.join('; ') + (count > items.length ? `; ${count.toLocaleString('en')} in all` : ''),
        true,
      );
    this.frequent.clear();
  }

  /** Reports the annotations other than spans that a file had. The keys are singular nouns. */
  remarkNotKept(counts: Record<string, number>): void {
    const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
    if (this.keepsSpans && parts.length > 0)
      this.remark(`Chartmark keeps only spans, labels and codes. Left out: ${parts.join(', ')}.`);
  }

  remarkUnread(lineNumbers: number[], why: string): void {
    if (lineNumbers.length === 0) return;
    const listed = lineNumbers.slice(0, 10).join(', ') + (lineNumbers.length > 10 ? ', …' : '');
    this.remark(`${counted(lineNumbers.length, 'line')} left out: ${why}.`, `line ${listed}`);
  }

  private addPatient(document: Document, { patient, patientIds, formerPatient = patient }: Details): void {
    const value = patientIds?.at(0)?.value ?? patient?.trim().toWellFormed() ?? '';
    const former = formerPatient?.trim().slice(0, LONGEST_DETAIL).toWellFormed();
    const inPath = this.patientInPath;
    if (namesSomeone(value)) {
      document.patient = value;
      if (inPath && inPath !== value && !patientIds?.some((id) => id.value === inPath))
        this.remarkOften(
          "The path names another patient than the note does. The note's own id is kept.",
          document.id,
        );
    } else if (inPath && namesSomeone(inPath)) document.patient = inPath;
    else if (inPath !== undefined)
      this.remarkOften('A note was kept without a patient: its path does not fit the pattern.', document.id);
    else if (former)
      this.remarkOften(
        'A note was kept without a patient: its id is masked, unknown, cut short or too long, and could be anybody’s.',
        document.id,
      );
    if (patientIds?.length) document.patientIds = patientIds;
    if (former && (patientIds || !document.patient)) document.formerPatient = former;
  }

  private count(outcome: 'kept' | 'repaired' | 'dropped', item: string, reason: string | undefined): void {
    this.entries.spans.read++;
    this.entries.spans[outcome]++;
    if (reason) this.entries.lines.push({ subject: 'span', outcome, path: this.path, item, reason });
  }
}
