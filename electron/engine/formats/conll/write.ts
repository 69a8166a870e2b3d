import type { Document } from '../../text/document.ts';
import { flattenSpans } from '../../text/flatten.ts';
import { segment } from '../../text/segment.ts';
import { BLANK, FRAGMENTED, type ExportReport } from '../output/losses.ts';

/** One document in BIO. Tokens are cut at the edges of spans, and no sentence ends inside one. */
export function conllDocument(document: Document, report: ExportReport): string {
  const { text } = document;
  const { kept, overlapping, fragmented } = flattenSpans(document.spans ?? []);
  const rows = [`-DOCSTART-\tid=${encodeURIComponent(document.id.toWellFormed())}\tO`];
  let current = 0;
  let begun = -1;
  let label = '';
  let written = 0;

  for (const sentence of segment(text)) {
    const insideSpan = begun === current && kept[current].end > sentence[0].start;
    if (!insideSpan) rows.push('');
    for (const token of sentence) {
      for (let start = token.start, end; start < token.end; start = end) {
        while (current < kept.length && kept[current].end <= start) current++;
        const span = kept.at(current);
        const inside = span !== undefined && span.start <= start;
        end = Math.min(token.end, inside ? span.end : (span?.start ?? Infinity));
        const piece = text.slice(start, end).trim();
        if (piece === '') continue;
        if (!inside) rows.push(`${piece}\tO`);
        else if (begun === current) rows.push(`${piece}\tI-${label}`);
        else {
          begun = current;
          label = report.oneWord(span.label);
          written++;
          rows.push(`${piece}\tB-${label}`);
        }
      }
    }
  }

  report.spans += written;
  report.lose('Left out: {span} overlapping another that is at least as long.', overlapping);
  report.lose(FRAGMENTED, fragmented);
  report.lose(BLANK, kept.length - written);
  report.loseFacts(document.spans ?? []);
  report.loseDoubt(kept);
  report.loseConcepts(document.spans ?? []);
  report.loseDetails(document);
  if (!document.spans)
    report.lose('The format cannot mark {document} as not annotated, rather than annotated with nothing.');
  if (text !== '')
    report.lose('The spacing and line breaks of {document} are not kept: CoNLL holds tokens only.');
  return `${rows.join('\n')}\n\n`;
}
