// Scanned notes made without OCR. A word between braces, as in "Warfarin {5} mg", is doubtful.
import { createHash } from 'node:crypto';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { ensureCorpus } from '../../electron/engine/store/corpora.ts';
import { identify } from '../../electron/engine/store/patients/identify.ts';
import { joinTexts } from '../../electron/engine/text/scanned-pages.ts';
import { RecordFiler } from '../../electron/engine/workflows/import/record-filer.ts';

const LETTER = { width: 10, height: 20 };

/** Its words are laid out as if typed in a fixed-width font. Its image only names it. */
export function pageOf(marked, more = {}) {
  const words = [];
  let text = '';
  for (const [row, line] of marked.split('\n').entries()) {
    if (row > 0) text += '\n';
    const lineStart = text.length;
    for (const [, space, word] of line.matchAll(/( *)(\S+)/g)) {
      const plain = word.replace(/[{}]/g, '');
      const start = text.length + space.length;
      text += space + plain;
      const box = [(start - lineStart) * LETTER.width, row * 30, plain.length * LETTER.width, LETTER.height];
      words.push({ start, end: text.length, box, isDoubtful: plain !== word });
    }
  }
  const image = Buffer.from(`image of ${text}`);
  const key = createHash('sha256').update(marked).digest('hex');
  return { key, image, mediaType: 'image/png', width: 800, height: 1000, text, words, unread: [], ...more };
}

export function scannedNote(id, pages, details = {}) {
  const parts = pages
    .map((page) => (typeof page === 'string' ? pageOf(page) : page))
    .map((page, at) => ({ text: page.text, pages: [{ page, number: at + 1, start: 0 }] }));
  return { id, spans: null, ...joinTexts(parts, '\n\n'), ...details };
}

/** Its pages also mark entities, as in "Has [[{asthma}]]". */
export function annotatedScan(id, pages, details = {}) {
  const { spans } = fromBrackets(pages.join('\n\n').replace(/[{}]/g, ''));
  return scannedNote(
    id,
    pages.map((page) => fromBrackets(page).text),
    { spans, ...details },
  );
}

/** Files them as one import does. */
export function fileNotes(workspace, corpus, documents) {
  return workspace.write(() => {
    const filer = new RecordFiler(workspace, ensureCorpus(workspace, corpus));
    identify(workspace, documents);
    return documents.map((document) => filer.file({ document, origin: {}, path: `${document.id}.tif` }));
  });
}
