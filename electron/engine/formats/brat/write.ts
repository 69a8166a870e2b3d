import type { Link } from '../../../contract/concepts/links.ts';
import { piecesOf, type Document, type Range } from '../../text/document.ts';
import { conceptsToWrite, NO_PREFIX } from '../output/codes.ts';
import { FileNames } from '../output/file-names.ts';
import { BLANK, RENAMED_FILE } from '../output/losses.ts';
import { codePointOffsets } from '../offsets.ts';
import type { Documents, Files, Writing } from '../writer.ts';

/** A quote is one line, so brat writes a span across a line break as pieces. */
function splitAtLineBreaks(text: string, [start, end]: Range): Range[] {
  const lines = text.slice(start, end).matchAll(/[^\r\n]+/g);
  return Array.from(lines, (line): Range => [start + line.index, start + line.index + line[0].length]);
}

/** Whether joining the pieces at line breaks, as the reader does, would fail to give these back. */
function dependsOnLineBreak(text: string, pieces: Range[]): boolean {
  return pieces.some(
    ([start, end], index) =>
      /[\r\n]/.test(text[start] + text[end - 1]) ||
      (index > 0 && /^[\r\n]+$/.test(text.slice(pieces[index - 1][1], start))),
  );
}

function referenceTo({ vocabulary, code, written }: Link): string {
  const prefixed = written?.includes(':')
    ? written.replace(/^[|+;,]/, '')
    : `${vocabulary || NO_PREFIX}:${code}`;
  return prefixed.replace(/\s/g, '_');
}

function annotationsOf({ text, spans }: Document, writing: Writing): string {
  const { report } = writing;
  const references: string[] = [];
  const inPoints = codePointOffsets(text);
  const lines: string[] = [];
  const attributes: string[] = [];
  for (const span of spans!.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const pieces = piecesOf(span).flatMap((piece) => splitAtLineBreaks(text, piece));
    if (pieces.length === 0) {
      report.lose(BLANK);
      continue;
    }
    if (dependsOnLineBreak(text, piecesOf(span)))
      report.lose('A line break at the edge of a piece could not be marked in {span}.');
    const offsets = pieces.map((piece) => piece.map(inPoints).join(' ')).join(';');
    const quote = pieces.map((piece) => text.slice(...piece)).join(' ');
    lines.push(`T${lines.length + 1}\t${report.oneWord(span.label)} ${offsets}\t${quote}\n`);
    if (span.doubtful) attributes.push(`A${attributes.length + 1}\tDoubtful T${lines.length}\n`);
    for (const link of conceptsToWrite(span, writing))
      references.push(
        `N${references.length + 1}\tReference T${lines.length} ${referenceTo(link)}\t${link.name.replace(/\s+/g, ' ')}\n`,
      );
  }
  report.spans += lines.length;
  return lines.concat(attributes, references).join('');
}

export async function* bratFiles(documents: Documents, writing: Writing): Files {
  const { report } = writing;
  const names = new FileNames();
  for await (const document of documents) {
    const name = names.claim(document.id);
    if (name !== document.id) report.lose(RENAMED_FILE);
    report.loseFacts(document.spans ?? []);
    report.loseDetails(document);
    yield { name: `${name}.txt`, content: document.text };
    yield { name: `${name}.ann`, content: document.spans && annotationsOf(document, writing) };
  }
}
