// Reads PDF files in a thread that can be stopped, since a damaged one may keep its library busy for ever.
import { parentPort } from 'node:worker_threads';
import { counted } from '../wording.ts';

export interface OfficeTask {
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

parentPort!.on('message', async ({ bytes }: OfficeTask) => {
  const reply = await readPdf(bytes).catch((error: Error): OfficeReply => ({
    refusal:
      error.name === 'PasswordException'
        ? 'It is a PDF that needs a password. Save it without one.'
        : 'It is a damaged PDF.',
  }));
  parentPort!.postMessage(reply);
});
