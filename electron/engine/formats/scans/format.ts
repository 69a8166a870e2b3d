import { allBytes } from '../containers/content.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import type { Reader } from '../reader.ts';
import { scannedText } from './scanned-text.ts';

/** TIFF in either byte order, BigTIFF, PNG and JPEG. */
const SIGNATURE = /^(?:49492[ab]00|4d4d002[ab]|89504e47|ffd8ff)/;

export const scanReader: Reader = {
  name: 'scan',
  description: 'a scan, by text recognition',
  recogniseBinary: ({ content, first }) =>
    SIGNATURE.test(first.toString('hex', 0, 4)) && {
      async narrative(remark, _, readScans, pagesBefore) {
        const { openPictures } = await import('./pictures.ts');
        return scannedText(
          await openPictures(await allBytes(content, MAX_WHOLE_BYTES, 'a scan')),
          readScans,
          remark,
          pagesBefore,
        );
      },
    },
};
