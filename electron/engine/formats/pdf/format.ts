import { allBytes } from '../containers/content.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Reader } from '../reader.ts';

export const pdfReader: Reader = {
  name: 'pdf',
  description: 'PDF',
  recogniseBinary: ({ content, first }) =>
    /^(?:\xEF\xBB\xBF)?\s*%PDF-\d/.test(first.toString('latin1', 0, 100)) && {
      async narrative(remark, embedded, readScans) {
        const { pdfText } = await import('./read.ts');
        return pdfText(await allBytes(content, MAX_WHOLE_BYTES, 'a document'), remark, embedded, readScans);
      },
    },
};
