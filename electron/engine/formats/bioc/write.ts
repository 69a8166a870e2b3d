// BioC, as XML or JSON. A note is one passage, and offsets count code points.
import { escapeUTF8 } from 'entities';
import { piecesOf, spanText, type Document } from '../../text/document.ts';
import { codePointOffsets } from '../offsets.ts';
import { conceptsToWrite, joinedCodes } from '../output/codes.ts';
import type { Documents, Writing } from '../writer.ts';

interface Annotation {
  id: string;
  infons: Record<string, string>;
  text: string;
  locations: { offset: number; length: number }[];
}

/** XML cannot hold these, even as numbered characters. */
const NOT_IN_XML = /[[\p{Cc}\ufffe\uffff]--[\t\n\r\x7f-\x9f]]/gv;

function annotationsOf(document: Document, writing: Writing): Annotation[] {
  const { report } = writing;
  const spans = document.spans?.toSorted((a, b) => a.start - b.start || a.end - b.end) ?? [];
  const inPoints = codePointOffsets(document.text);
  report.loseFacts(spans);
  report.loseDoubt(spans);
  report.loseDetails(document);
  report.spans += spans.length;
  return spans.map((span, at) => {
    const links = conceptsToWrite(span, writing);
    const infons: Annotation['infons'] = { type: span.label };
    if (links.length > 0) infons.identifier = joinedCodes(links);
    if (links[0]?.vocabulary) infons.vocabulary = links[0].vocabulary;
    if (links.length === 1 && links[0].name !== links[0].code) infons.name = links[0].name;
    const locations = piecesOf(span).map(([start, end]) => ({
      offset: inPoints(start),
      length: inPoints(end) - inPoints(start),
    }));
    return { id: String(at + 1), infons, text: spanText(document.text, span), locations };
  });
}

export async function* biocJson(documents: Documents, writing: Writing): AsyncGenerator<string> {
  yield `{"source":${JSON.stringify(writing.system)},"date":"","key":"","infons":{},"documents":[`;
  let separator = '\n';
  for await (const document of documents) {
    const annotations = annotationsOf(document, writing);
    const passage = { offset: 0, infons: {}, text: document.text, sentences: [], annotations, relations: [] };
    yield (
      separator +
      JSON.stringify({ id: document.id, infons: {}, passages: [passage], annotations: [], relations: [] })
    );
    separator = ',\n';
  }
  yield '\n]}\n';
}

/** A parser would read a bare carriage return as a line feed. */
const escaped = (text: string): string => escapeUTF8(text.replace(NOT_IN_XML, ' ')).replaceAll('\r', '&#13;');

function annotationXml({ id, infons, text, locations }: Annotation): string {
  const parts = [
    ...Object.entries(infons).map(([key, value]) => `<infon key="${key}">${escaped(value)}</infon>`),
    ...locations.map(({ offset, length }) => `<location offset="${offset}" length="${length}"/>`),
    `<text>${escaped(text)}</text>`,
  ];
  return `<annotation id="${id}">${parts.join('')}</annotation>\n`;
}

export async function* biocXml(documents: Documents, writing: Writing): AsyncGenerator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<collection><source>${escaped(writing.system)}</source><date/><key/>\n`;
  for await (const document of documents) {
    if (document.text.search(NOT_IN_XML) >= 0)
      writing.report.lose('XML cannot hold control characters, so spaces stand for them in {document}.');
    const annotations = annotationsOf(document, writing).map(annotationXml).join('');
    const passage = `<passage><offset>0</offset><text>${escaped(document.text)}</text>\n${annotations}</passage>`;
    yield `<document><id>${escaped(document.id)}</id>${passage}</document>\n`;
  }
  yield '</collection>\n';
}
