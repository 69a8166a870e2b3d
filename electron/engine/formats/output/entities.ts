// An entity as the exports give it.
import type { Link } from '../../../contract/concepts/links.ts';
import { spanKey, spanText, type Document, type Range, type Span } from '../../text/document.ts';
import { codePointOffsets } from '../offsets.ts';

export type Entity = Omit<
  Span,
  'cue' | 'statusBy' | 'historicalBy' | 'linkedBy' | 'valuesAt' | 'valuesBy'
> & {
  valuesBy?: Span['valuesBy'] | 'rules';
  linkedBy?: Span['linkedBy'] | 'linker';
  text: string;
  cue?: { start: number; end: number; text: string };
  statusBy?: Span['assertedBy'];
  historicalBy?: Span['assertedBy'];
};

export interface Exported extends Document {
  /** All of the note's spans, where a filter has left some out. An allergen's reaction is looked for among them. */
  unfiltered?: Span[];
  /** Its row in the workspace, if it is stored. */
  documentId?: number;
  /** On a version that does not count. */
  retired?: 'replaced' | 'withdrawn';
}

const AROUND = 80;

const listedConcept = ({ vocabulary, code, name, score, codes }: Link): Link => ({
  vocabulary,
  code,
  name,
  score,
  codes,
});

/** In order, with offsets in code points. */
export function listedEntities({
  text,
  spans,
}: Pick<Document, 'text' | 'spans'>): { span: Span; entity: Entity }[] {
  if (!spans?.length) return [];
  const inPoints = codePointOffsets(text);
  return spans
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((span) => ({
      span,
      entity: {
        start: inPoints(span.start),
        end: inPoints(span.end),
        text: spanText(text, span),
        label: span.label,
        confidence: span.confidence === undefined ? undefined : Number(span.confidence.toFixed(4)),
        fragments: span.fragments?.map((piece) => piece.map(inPoints) as Range),
        assertion: span.assertion,
        assertedBy: span.assertedBy,
        cue: span.cue && {
          start: inPoints(span.cue[0]),
          end: inPoints(span.cue[1]),
          text: text.slice(...span.cue),
        },
        section: span.section,
        heading: span.heading,
        status: span.status,
        statusBy: span.status && (span.statusBy ?? 'rules'),
        historical: span.historical,
        historicalBy: span.historicalBy ?? (span.historical && 'rules'),
        isDrug: span.isDrug,
        doubtful: span.doubtful,
        concept: span.concept && listedConcept(span.concept),
        otherConcepts: span.otherConcepts?.map(listedConcept),
        linkedBy: span.linkedBy ?? (span.concept && 'linker'),
        isTerm: span.isTerm,
        values: span.values?.map(({ number, unit, comparator, high, specimen }) => ({
          number,
          unit,
          comparator,
          high,
          specimen,
        })),
        valuesBy: span.valuesBy ?? (span.values && 'rules'),
      },
    }));
}

/** A filter that finds only a drug's second name brings its entry, whose drug is then not among the spans. */
export function withDrugsOfEntries({ spans, entries = [] }: Document): Span[] {
  const keys = new Set(spans?.map(spanKey));
  const drugs = new Map(entries.map(({ drug }) => [spanKey(drug), drug]));
  return [...(spans ?? []), ...drugs.values().filter((drug) => !keys.has(spanKey(drug)))];
}

/** Present and, if it has a status, active. */
export const isAffirmed = ({ assertion, status = 'active' }: Span): boolean =>
  assertion === 'present' && status === 'active';

/** Its words with some on either side, on one line, and with no word cut in two. */
export function evidenceOf(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - AROUND), start);
  const after = text.slice(end, end + AROUND);
  const whole =
    (start > AROUND ? before.replace(/^\S*/, '') : before) +
    text.slice(start, end) +
    (end + AROUND < text.length ? after.replace(/\S*$/, '') : after);
  return whole.replace(/\s+/g, ' ').trim();
}
