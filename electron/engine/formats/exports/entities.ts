// An entity as the exports give it.
import { spanText, type Document, type Range, type Span } from '../../text/document.ts';
import { codePointOffsets } from '../offsets.ts';

export type Entity = Omit<Span, 'cue'> & { text: string; cue?: { start: number; end: number; text: string } };

const AROUND = 80;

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
      },
    }));
}

/** Its words with some on either side, on one line, and with no word cut in two. */
export function evidenceOf(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(Math.max(0, start - AROUND), start), text.slice(end, end + AROUND)];
  const whole =
    (start > AROUND ? before.replace(/^\S*/, '') : before) +
    text.slice(start, end) +
    (end + AROUND < text.length ? after.replace(/\S*$/, '') : after);
  return whole.replace(/\s+/g, ' ').trim();
}
