import sharp from 'sharp';
import { expect, test } from 'vitest';
import { resourceText } from '../../../electron/engine/formats/fhir/note-text.ts';
import { reportText } from '../../../electron/engine/formats/hl7/report-text.ts';
import { segmentsOf } from '../../../electron/engine/formats/hl7/segments.ts';
import { readFiles } from '../formats/support.js';

async function embedded(bytes) {
  const text = bytes.toString();
  return { text, pages: [{ page: { text }, number: 1, start: 0 }] };
}
const reading = { embedded, remark() {}, resolve() {} };
const PAGES = ['Has gout.', 'Takes colchicine.'];
const placed = ({ text, pages }) =>
  pages.map(({ page, start }) => text.slice(start, start + page.text.length));

test('pages keep their places under headings in HL7', async () => {
  const scans = PAGES.map((text, at) => `OBX|1|ED|${at}^Referral ${at}||^IM^TIFF^Base64^${btoa(text)}`);
  const [, ...body] = segmentsOf(['MSH|^~\\&', 'NTE|1||Faxed.', ...scans]);
  expect(placed(await reportText(body, reading))).toEqual(PAGES);
});

test('pages keep their places beside a conclusion in FHIR', async () => {
  const presentedForm = PAGES.map((text) => ({ contentType: 'image/png', data: btoa(text) }));
  expect(placed(await resourceText({ presentedForm, conclusion: 'Review.' }, reading))).toEqual(PAGES);
});

test('the pictures of one note are its pages, in the report too', async () => {
  const create = { width: 8, height: 8, channels: 3, background: 'white' };
  const png = await sharp({ create }).png().toBuffer();
  const picture = String.raw`{\pict\pngblip\picwgoal9000\pichgoal9000 ${png.toString('hex')}}\par `;
  const readings = [
    { text: 'Gout.', unread: [] },
    { text: '', unread: [] },
    { text: 'Acne.', unread: [{}] },
  ];
  const { documents, lines } = await readFiles(
    { 'a.rtf': String.raw`{\rtf1 ${picture.repeat(3)}}` },
    { readScans: async () => [readings.shift()] },
  );
  expect(documents[0].document.pages.map(({ number }) => number)).toEqual([1, 3]);
  expect(
    lines
      .map(({ reason }) => reason)
      .join(' ')
      .match(/page \d/g)
      .sort(),
  ).toEqual(['page 2', 'page 3']);
});
