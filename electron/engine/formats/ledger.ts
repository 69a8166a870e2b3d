import type { ImportLine, SpanTally } from '../../contract/importing.ts';
import { spanKey, type Document, type Span } from '../text/document.ts';
import { counted } from './wording.ts';

export interface ReadDocument {
  document: Document;
  spans: SpanTally;
}

/** What became of one span of a file. `item` names it in the report, and is never note text. */
export type Finding = { item: string } & ({ span: Span; repair?: string } | { dropped: string });

export function emptyTally(): SpanTally {
  return { read: 0, kept: 0, repaired: 0, dropped: 0 };
}

/** One file's documents and report. Every span goes through here, so the tallies always add up. */
export class Ledger {
  readonly documents: ReadDocument[] = [];
  readonly lines: ImportLine[] = [];
  readonly spans = emptyTally();
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** `findings` is null for a note that nobody annotated. */
  addDocument(id: string, text: string, findings: Finding[] | null): void {
    const tally = emptyTally();
    const spans = new Map<string, Span>();
    for (const finding of findings ?? []) {
      let outcome: 'kept' | 'repaired' | 'dropped' = 'dropped';
      let reason: string | undefined;
      if ('dropped' in finding) reason = finding.dropped;
      else if (spans.has(spanKey(finding.span)))
        reason = 'It is a duplicate: the same place and label as an earlier span.';
      else {
        spans.set(spanKey(finding.span), finding.span);
        reason = finding.repair;
        outcome = reason ? 'repaired' : 'kept';
      }
      tally.read++;
      tally[outcome]++;
      this.count(outcome, finding.item, reason);
    }
    const sorted = findings && [...spans.values()].sort((a, b) => a.start - b.start || a.end - b.end);
    this.documents.push({ document: { id, text, spans: sorted }, spans: tally });
  }

  /** A span that belongs to no document. */
  dropStray(item: string, reason: string): void {
    this.count('dropped', item, reason);
  }

  /** Something to know about a file that was read all the same. */
  remark(reason: string, item: string | null = null): void {
    this.lines.push({ subject: 'file', outcome: 'kept', path: this.path, item, reason });
  }

  /** Counts by singular noun. */
  remarkNotKept(counts: Map<string, number>): void {
    const parts = [...counts].filter(([, count]) => count > 0).map(([noun, count]) => counted(count, noun));
    if (parts.length > 0)
      this.remark(`Chartmark keeps only spans and labels. Left out: ${parts.join(', ')}.`);
  }

  remarkUnread(lineNumbers: number[], why: string): void {
    if (lineNumbers.length === 0) return;
    const listed = lineNumbers.slice(0, 10).join(', ') + (lineNumbers.length > 10 ? ', …' : '');
    this.remark(`${counted(lineNumbers.length, 'line')} left out: ${why}.`, `line ${listed}`);
  }

  private count(outcome: 'kept' | 'repaired' | 'dropped', item: string, reason: string | undefined): void {
    this.spans.read++;
    this.spans[outcome]++;
    if (reason) this.lines.push({ subject: 'span', outcome, path: this.path, item, reason });
  }
}
