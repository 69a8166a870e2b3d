import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { crc32, gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { parseLines } from '../support/workspace.js';
import { base64, cdaOf, hl7Of, zipOf } from '../unit/formats/makers.js';
import { documentsOf, folderWith, readFiles } from '../unit/formats/support.js';
import {
  faxed,
  faxOfLines,
  imageOf,
  linesOf,
  pdfOf,
  pictureOf,
  printed,
  scribble,
  spaced,
  text,
  tiffOf,
} from './support.js';

const [FIRST, SECOND] = ['She has had a fever since Monday.', 'We gave her aspirin and she went home.'];
let first, second, handwritten, tiff;
beforeAll(async () => {
  [first, second] = [await faxOfLines([FIRST]), await faxOfLines([SECOND])];
  handwritten = await faxed(await printed(scribble(30, 150, 300) + scribble(30, 110, 300, 2)));
  tiff = await tiffOf([first, second]);
});

test('every kind of scan is read, also inside a message', async () => {
  const png = await imageOf(first).png().toBuffer();
  const scannedPdf = pdfOf([{ picture: await pictureOf(first) }]);
  const attachment = { contentType: 'image/png', data: base64(png) };
  const folder = folderWith({
    'fax.TIF': tiff,
    'no-extension': png,
    'photo.jpg': await imageOf(first).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    'packed.zip': zipOf({ 'inner.png': png }),
    'partly.pdf': pdfOf([
      { drawing: linesOf(['This page was typed.']) },
      { picture: await pictureOf(second) },
    ]),
    'scan.pdf': scannedPdf,
    'message.hl7': hl7Of(
      'ORU^R01',
      'OBR|1||hl7',
      'OBX|1|TX|||See the fax.',
      `OBX|2|ED|||^IM^TIFF^Base64^${base64(tiff)}`,
    ),
    'resource.json': JSON.stringify({
      resourceType: 'DocumentReference',
      id: 'fhir',
      content: [{ attachment }],
    }),
    'wrapped.xml': cdaOf(
      `<nonXMLBody><text mediaType="application/pdf" representation="B64">${base64(scannedPdf)}</text></nonXMLBody>`,
    ),
  });
  const { status, stdout, stderr } = await runCommand(['tag', folder, '--format', 'jsonl']);
  const notes = parseLines(stdout);
  expect([status, stderr.match(/Warning|Skipped/)]).toEqual([0, null]);
  expect(Object.fromEntries(notes.map(({ id, text }) => [id, spaced(text)]))).toEqual({
    fax: `${FIRST} ${SECOND}`,
    'no-extension': FIRST,
    photo: FIRST,
    'packed/inner': FIRST,
    partly: `This page was typed. ${SECOND}`,
    scan: FIRST,
    hl7: `See the fax. ${FIRST} ${SECOND}`,
    fhir: FIRST,
    wrapped: FIRST,
  });
  expect(notes.find(({ id }) => id === 'fax').entities.map(({ text }) => text)).toEqual(['fever', 'aspirin']);
});

test('a page that cannot be read is named in the report, and kept with the others', async () => {
  const item = await readFiles({ 'a.tif': await tiffOf([first, handwritten, second]) });
  const [{ text, pages }] = documentsOf([item]);
  expect(text).toBe(`${FIRST}\n\n${SECOND}`);
  expect(
    pages.map(({ number, start, page }) => [number, text.slice(start, start + page.text.length)]),
  ).toEqual([
    [1, FIRST],
    [2, ''],
    [3, SECOND],
  ]);
  expect(item.lines).toMatchObject([
    { outcome: 'repaired', reason: expect.stringMatching(/^Scanned page 2 gave no text/) },
  ]);
});

test('a banner typed above a scan with no words does not hide the loss', async () => {
  const item = await readFiles({
    'a.pdf': pdfOf([{ picture: await pictureOf(await printed('')), drawing: text(30, 185, 'Page 1 of 1') }]),
  });
  expect([item.reason, ...(item.lines ?? []).map(({ reason }) => reason)].join()).toContain(
    'Scanned page 1 gave no text',
  );
});

describe('a file that is refused says why', () => {
  /** Only its header is true to this size, so decoding it would fail. */
  async function hugePng() {
    const bytes = await imageOf(first).png().toBuffer();
    bytes.writeUInt32BE(30_000, 16);
    bytes.writeUInt32BE(30_000, 20);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    return bytes;
  }
  const dot = { pixels: new Uint8Array(64), width: 8, height: 8 };

  test.each([
    ['huge.png', hugePng, '30000 by 30000 pixels, which is more than the limit of 70 million'],
    ['long.tif', () => tiffOf(Array(1001).fill(dot)), 'limit of 1,000 scanned pages'],
    [
      'long.pdf',
      async () => pdfOf(Array(1001).fill({ picture: await pictureOf(dot) })),
      'limit of 1,000 scanned pages',
    ],
    ['cut.tif', () => tiff.subarray(0, 0.8 * tiff.length), 'cut short'],
    ['cut.png', async () => (await imageOf(first).png().toBuffer()).subarray(0, 900), 'cut short'],
    ['cut.jpg', async () => (await pictureOf(first)).data.subarray(0, 3000), 'cut short'],
    ['text.png', () => 'Not a picture.', 'does not start as a .png file does'],
    ['other.gif', () => imageOf(first).gif().toBuffer(), 'save it as PDF, TIFF, PNG or JPEG'],
    ['written.png', () => imageOf(handwritten).png().toBuffer(), 'Handwriting'],
  ])('%s', async (name, make, reason) => {
    expect(await readFiles({ [name]: await make() })).toMatchObject({
      kind: 'skipped',
      reason: expect.stringContaining(reason),
    });
  });
});

describe("a site's language file", () => {
  const english = createRequire(import.meta.url).resolve(
    '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
  );
  async function tagWith(language) {
    const folder = folderWith({ 'notes/a.tif': tiff, 'own.traineddata': language });
    return runCommand([
      'tag',
      join(folder, 'notes'),
      '--format',
      'jsonl',
      '--scan-languages',
      join(folder, 'own.traineddata'),
    ]);
  }

  test('is used beside English', async () => {
    expect(parseLines((await tagWith(gunzipSync(readFileSync(english)))).stdout)[0].text).toContain(FIRST);
  });

  test('stops the job if it is of another kind, and is not passed over', async () => {
    const { status, stderr } = await tagWith('<html>Not found</html>');
    expect([status, stderr]).toEqual([1, expect.stringContaining('own.traineddata is not a language file')]);
  });
});
