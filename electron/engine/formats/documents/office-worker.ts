// Reads PDF and Word files in a thread that can be stopped, since a damaged one may keep its library busy for ever.
import { parentPort } from 'node:worker_threads';
import { counted } from '../wording.ts';
import { htmlText } from './markup.ts';

export interface OfficeTask {
  format: 'pdf' | 'docx';
  bytes: Uint8Array;
}

export type OfficeReply = { text: string; remarks: string[] } | { refusal: string };

const ONLY_ERRORS = 0;
/** A scanned page often has a line of real text stamped on it, such as a fax's header. */
const SCAN = { mostCharacters: 200, leastCover: 0.8 };

async function readPdf(bytes: Uint8Array): Promise<OfficeReply> {
  const { extractText, getDocumentProxy, inspectPages } = await import('unpdf');
  const pdf = await getDocumentProxy(bytes, { verbosity: ONLY_ERRORS, useSystemFonts: false });
  try {
    const pages = (await extractText(pdf)).text.map((text) => text.trim());
    const sparse = pages.flatMap(({ length }, at) => (length < SCAN.mostCharacters ? [at + 1] : []));
    const inspected = sparse.length > 0 ? (await inspectPages(pdf, { pages: sparse })).pages : [];
    const scans = sparse.filter(
      (page, at) => inspected[at].imageCoverage > (pages[page - 1] === '' ? 0 : SCAN.leastCover),
    );
    const text = pages.filter((page) => page !== '').join('\n\n');
    if (text === '' || scans.length === pages.length)
      return {
        refusal:
          'It is a PDF with no text layer, such as a scan. Put it through text recognition (OCR) first.',
      };
    const remark = `A scan, whose words cannot be read, takes up ${counted(scans.length, 'page')}: ${scans.join(', ')}.`;
    return { text, remarks: scans.length > 0 ? [remark] : [] };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function readDocx(bytes: Uint8Array): Promise<OfficeReply> {
  const { default: mammoth } = await import('mammoth');
  let pictures = 0;
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      externalFileAccess: false,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: String(pictures++) })),
    },
  );
  // A footnote's link back to its place is not part of the note.
  const text = htmlText(value.replaceAll(/<a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, ''));
  if (text.trim() === '' && pictures > 0)
    return { refusal: 'It is a Word document with pictures and no text, such as a scan.' };
  return { text, remarks: pictures > 0 ? [`Left out: ${counted(pictures, 'picture')}.`] : [] };
}

parentPort!.on('message', async ({ format, bytes }: OfficeTask) => {
  const reply = await (format === 'pdf' ? readPdf(bytes) : readDocx(bytes)).catch(
    (error: Error): OfficeReply => ({
      refusal:
        error.name === 'PasswordException'
          ? 'It is a PDF that needs a password. Save it without one.'
          : `It is a damaged ${format === 'pdf' ? 'PDF' : 'Word document'}.`,
    }),
  );
  parentPort!.postMessage(reply);
});
