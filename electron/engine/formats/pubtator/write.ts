import type { Document } from '../../text/document.ts';
import { codePointOffsets } from '../offsets.ts';
import { conceptsToWrite, joinedCodes } from '../output/codes.ts';
import { BLANK, FRAGMENTED } from '../output/losses.ts';
import type { Writing } from '../writer.ts';

const LONGEST_ID = 100;
const BREAKS = /[\t-\r\u0085\u2028\u2029]/g;

/** The note's first line is the title, and the rest the abstract. A space for each break keeps the offsets. */
export function pubTatorRecord(document: Document, writing: Writing): string {
  const { text } = document;
  const { report } = writing;
  const id = document.id.replace(/[|\s]/g, '_').slice(0, LONGEST_ID).toWellFormed();
  if (id !== document.id)
    report.lose('The id of {document} was too long, or had a space or "|", and was changed.');
  const flat = text.replace(BREAKS, ' ');
  const titleEnd = text.includes('\n') ? text.indexOf('\n') : text.length;
  const [title, abstract] = [flat.slice(0, titleEnd), flat.slice(titleEnd + 1)];
  if (title + abstract !== text.replace('\n', ''))
    report.lose(
      'The format has two lines for a note, so spaces stand for tabs and later line breaks in {document}.',
    );
  report.loseFacts(document.spans ?? []);
  report.loseDoubt(document.spans ?? []);
  report.loseDetails(document);

  const inPoints = codePointOffsets(text);
  const lines = [`${id}|t|${title}`, `${id}|a|${abstract}`];
  for (const span of document.spans?.toSorted((a, b) => a.start - b.start || a.end - b.end) ?? []) {
    const quote = flat.slice(span.start, span.end);
    if (span.fragments || quote.trim() === '') {
      report.lose(span.fragments ? FRAGMENTED : BLANK);
      continue;
    }
    const codes = joinedCodes(conceptsToWrite(span, writing));
    lines.push(
      [id, inPoints(span.start), inPoints(span.end), quote, span.label.replace(BREAKS, ' '), codes].join(
        '\t',
      ),
    );
    report.spans++;
  }
  return `${lines.join('\n')}\n\n`;
}
