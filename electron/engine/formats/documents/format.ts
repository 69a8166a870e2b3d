// The formats whose file is one note and nothing more.
import { allBytes, type Content } from '../containers/content.ts';
import type { TextFile } from '../containers/text-file.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Match, Reader } from '../reader.ts';
import { HTML_OPENING, RTF_OPENING } from './embedded.ts';

const WORD_MEDIA_TYPE = /(?:wordprocessingml|ms-word)\.[\w.]{1,50}\.main\+xml/;

const bytesOf = (content: Content): Promise<Buffer> => allBytes(content, MAX_WHOLE_BYTES, 'a document');

export const plainText = (file: TextFile): Match => ({
  narrative: async () => ({ text: (await file.asNote()).text }),
});

export const textReader: Reader = {
  name: 'text',
  description: 'plain text',
  label: 'Plain text',
  // In a brat folder, a note with no .ann file is plain text.
  recognise: ({ file, source }) => (source.format === 'text' || source.format === 'brat') && plainText(file),
};

async function isWordFile(entries: Map<string, Content>): Promise<boolean> {
  if (entries.keys().some((name) => /^word\/document\d*\.xml$/.test(name))) return true;
  const types = entries.get('[Content_Types].xml');
  return types !== undefined && WORD_MEDIA_TYPE.test((await bytesOf(types)).toString('latin1'));
}

export const docxReader: Reader = {
  name: 'docx',
  description: 'a Word document',
  async recogniseBinary({ entries }) {
    if (!entries || !(await isWordFile(entries))) return false;
    return {
      narrative: async (remark, embedded) =>
        (await import('../docx/read.ts')).docxText(entries, remark, embedded),
    };
  },
};

export const rtfReader: Reader = {
  name: 'rtf',
  description: 'RTF',
  hasOwnEncoding: true,
  recognise: ({ file }) =>
    RTF_OPENING.test(file.opening.slice(0, 1000)) && {
      async narrative(remark, embedded) {
        const { rtfText } = await import('../rtf/read.ts');
        // RTF names its own code page, unless an editor has saved it again as Unicode.
        const rtf = /^utf/i.test(file.encoding) ? await file.asDocument() : await bytesOf(file.content);
        return rtfText(rtf, remark, embedded);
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
      narrative: async (remark, embedded) =>
        (await import('../html/read.ts')).htmlNote(await file.asDocument(), remark, embedded),
    };
  },
};
