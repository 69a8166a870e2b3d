import { expect, test } from 'vitest';
import { resourceText } from '../../../electron/engine/formats/fhir/note-text.ts';
import { reportText } from '../../../electron/engine/formats/hl7/report-text.ts';
import { segmentsOf } from '../../../electron/engine/formats/hl7/segments.ts';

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
