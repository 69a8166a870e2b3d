// The formats whose file is one note and nothing more.
import { allBytes, type Content } from '../containers/content.ts';
import type { TextFile } from '../containers/text-file.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Match, Reader } from '../reader.ts';
import { refuse, tooLarge } from '../wording.ts';
import { HTML_OPENING, RTF_OPENING } from './embedded.ts';

const bytesOf = (content: Content): Promise<Buffer> => allBytes(content, MAX_WHOLE_BYTES, 'a document');

export const plainText = (file: TextFile): Match => ({
  narrative: async () => ({ text: (await file.asNote()).text }),
});

const officeFile = (format: 'pdf' | 'docx', content: Content): Match => ({
  async narrative(remark) {
    const { officeText } = await import('./office.ts');
    return { text: await officeText({ format, bytes: await bytesOf(content) }, remark) };
  },
});

export const textReader: Reader = {
  name: 'text',
  description: 'plain text',
  label: 'Plain text',
  // In a brat folder, a note with no .ann file is plain text.
  recognise: ({ file, source }) => (source.format === 'text' || source.format === 'brat') && plainText(file),
};

export const pdfReader: Reader = {
  name: 'pdf',
  description: 'PDF',
  recogniseBinary: ({ content, first }) =>
    /^(?:\xEF\xBB\xBF)?\s*%PDF-\d/.test(first.toString('latin1', 0, 100)) && officeFile('pdf', content),
};

export const docxReader: Reader = {
  name: 'docx',
  description: 'a Word document',
  recogniseBinary({ content, entries }) {
    if (!entries?.keys().some((name) => /^word\/document\d*\.xml$/.test(name))) return false;
    // The library unpacks a Word document whole, so its size is checked first.
    const markup = [...entries.values()].filter(({ extension }) => extension === 'xml');
    if (markup.reduce((sum, { size }) => sum + size!, 0) > MAX_WHOLE_BYTES)
      refuse(tooLarge('a document, unpacked', MAX_WHOLE_BYTES));
    return officeFile('docx', content);
  },
};

export const rtfReader: Reader = {
  name: 'rtf',
  description: 'RTF',
  hasOwnEncoding: true,
  recognise: ({ file }) =>
    RTF_OPENING.test(file.opening.slice(0, 1000)) && {
      async narrative() {
        const { rtfText, rtfTextOf } = await import('./rtf.ts');
        // RTF names its own code page, unless an editor has saved it again as Unicode.
        if (/^utf/i.test(file.encoding)) return { text: await rtfTextOf(await file.asDocument()) };
        return { text: await rtfText(await bytesOf(file.content)) };
      },
    },
};

export const htmlReader: Reader = {
  name: 'html',
  description: 'HTML',
  recognise({ file, xmlRoot }) {
    const isHtml = /^x?html?$/.test(file.content.extension) || HTML_OPENING.test(file.opening.slice(0, 1000));
    if (!isHtml && xmlRoot !== 'html') return false;
    return {
      narrative: async () => ({ text: (await import('./markup.ts')).htmlText(await file.asDocument()) }),
    };
  },
};
