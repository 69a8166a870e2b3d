import { pdfText } from '../../../../electron/engine/formats/pdf/read.ts';
import { drawnPdf } from '../../../support/formats/pdf-files.js';

export async function read(pages, options, readScans) {
  const report = [];
  const { text } = await pdfText(drawnPdf(pages, options), (line) => report.push(line), undefined, readScans);
  return { text, report };
}

/** The lines of a one-page PDF, without the blank ones. */
export const linesOf = async (page, options) =>
  (await read([page], options)).text.split('\n').filter(Boolean);

export const annotated = (content, ...annotations) => ({
  content,
  entries: `/Annots[${annotations.map((own) => (own.endsWith(' R') ? own : `<</Type/Annot${own}>>`)).join(' ')}]`,
});
