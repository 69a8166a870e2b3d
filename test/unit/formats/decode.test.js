import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { OPENING_BYTES } from '../../../electron/engine/formats/containers/text-file.ts';
import { documentsOf, folderWith, readAll, readFiles } from './support.js';

const textsOf = async (name, bytes, options) =>
  documentsOf(await readAll(folderWith({ [name]: bytes }), options)).map(({ text }) => text);

const SHORT_NOTES = [
  '50 µg',
  '38°C',
  '½ tab',
  '£5',
  '“ok”',
  '5 m²',
  'BP 120/80 ± 5',
  'BMI 31, 38 °C',
  'Dose 50 µg\x1A',
];

describe('a short note', () => {
  it.each(['utf8', 'windows-1252'])('keeps its signs in %s with no byte-order mark', async (encoding) => {
    for (const text of SHORT_NOTES)
      expect(await textsOf('a.txt', iconv.encode(text, encoding))).toEqual([text]);
  });

  it.each(['utf8', 'utf16le', 'utf16be'])('keeps its signs in %s with one', async (encoding) => {
    for (const text of [...SHORT_NOTES, 'eGFR ≥ 60'])
      expect(await textsOf('a.txt', iconv.encode(text, encoding, { addBOM: true }))).toEqual([text]);
  });
});

describe('a declared encoding', () => {
  const page = (charset, text) => `<html><meta charset="${charset}"><p>${text}</p></html>`;

  it.each([
    ['windows-1250', 'windows-1250', 'Ból głowy, 50 µg'],
    ['koi8-r', 'koi8-r', 'Кашель и жар'],
    ['utf-8', 'windows-1252', '½ tab at 38 °C'],
    ['windows-1252', 'utf8', '½ tab at 38 °C'],
  ])('of %s gives the text of a page saved in %s', async (declared, saved, text) => {
    expect(await textsOf('a.html', iconv.encode(page(declared, text), saved))).toEqual([text]);
  });

  it('holds far into a streamed file', async () => {
    const record = (text) => `<document><passage><offset>0</offset><text>${text}</text></passage></document>`;
    const filler = record('Well. '.repeat(1000)).repeat(200);
    const xml = `<?xml version="1.0" encoding="ISO-8859-15"?><collection>${filler}${record('Paid €5')}</collection>`;
    expect((await textsOf('a.xml', iconv.encode(xml, 'iso-8859-15'))).at(-1)).toBe('Paid €5');
  });
});

describe.each(['utf8', 'windows-1252'])('the only sign of a long file in %s', (encoding) => {
  // Files are read in chunks whose size divides this.
  const boundary = 5 * OPENING_BYTES;

  it.each([-1, 0, 1])('is right at %i from the edge of a chunk', async (shift) => {
    const before = 'id,text\n1,'.padEnd(boundary + shift - 6, 'x') + '\n2,50 ';
    for (const rest of ['', `\n3,${'y'.repeat(2 * OPENING_BYTES)}`])
      expect((await textsOf('a.csv', iconv.encode(`${before}µg${rest}`, encoding)))[1]).toBe('50 µg');
  });
});

describe('a note in another alphabet that names no encoding', () => {
  it.each([
    ['windows-1251', 'Пациент жалуется на кашель.'],
    ['shift_jis', '患者は頭痛を訴えている。'],
    ['gbk', '患者咳嗽三天。'],
  ])('is refused in %s, and read once that is chosen', async (encoding, text) => {
    const bytes = iconv.encode(text, encoding);
    expect((await readFiles({ 'a.txt': bytes })).reason).toContain('Choose its encoding');
    expect(await textsOf('a.txt', bytes, { encoding })).toEqual([text]);
  });

  it('is not confused with Western accents, quotation marks or rules', async () => {
    const text = '————————\n«\u00A0Été\u00A0» créée, Größe, ¿año?\n•\u00A0\u00A0\u00A0½ tab';
    expect(await textsOf('a.txt', iconv.encode(text, 'windows-1252'))).toEqual([text]);
  });
});
