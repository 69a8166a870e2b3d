// JSON Lines and CSV, which list entities with offsets in code points.
import { spanText, type Document, type Range, type Span } from '../text/document.ts';
import { csvLines, inert } from './csv.ts';
import type { Account } from './losses.ts';
import { codePointOffsets } from './offsets.ts';

function entitiesOf({ text, spans }: Document): (Span & { text: string })[] {
  const inPoints = codePointOffsets(text);
  return (spans ?? [])
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((span) => ({
      start: inPoints(span.start),
      end: inPoints(span.end),
      text: spanText(text, span),
      label: span.label,
      confidence: span.confidence === undefined ? undefined : Number(span.confidence.toFixed(4)),
      fragments: span.fragments?.map((piece) => piece.map(inPoints) as Range),
    }));
}

export function jsonLine(document: Document, account: Account): string {
  const { id, patient, date, type, text } = document;
  const entities = entitiesOf(document);
  account.spans += entities.length;
  if (!document.spans) account.lose('unannotated');
  const line = JSON.stringify({ id, patient, date, type, text, entities });
  // Some readers, Python's splitlines among them, end a line at these too.
  return `${line.replace(/[\u0085\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}

const COLUMNS = ['id', 'patient', 'date', 'type', 'start', 'end', 'text', 'label', 'confidence', 'fragments'];

export const csvHeader = csvLines([COLUMNS], { bom: true });

export function csvRows(document: Document, account: Account): string {
  const { id, patient, date, type } = document;
  const rows = entitiesOf(document).map(({ start, end, text, label, confidence, fragments }) => {
    const pieces = fragments?.map((piece) => piece.join(' ')).join(';');
    const cells = [id, patient, date, type, start, end, text, label, confidence, pieces];
    const safe = cells.map(inert);
    if (safe.some((cell, column) => cell !== cells[column])) account.lose('formula');
    return safe;
  });
  account.spans += rows.length;
  if (rows.length === 0) account.lose('noRows');
  return csvLines(rows);
}
