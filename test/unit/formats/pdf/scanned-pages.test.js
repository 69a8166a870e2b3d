import { describe, expect, it } from 'vitest';
import { openPdf } from '../../../../electron/engine/formats/pdf/open-pdf.ts';
import { drawnPdf, pictureAt, stream, textAt } from '../../../support/formats/pdf-files.js';
import { annotated, read } from './support.js';

const banner = textAt(72, 760, 'Fax from the surgery');
const image = (width, height) =>
  stream('', `/Subtype/Image/Width ${width}/Height ${height}/BitsPerComponent 1/ColorSpace/DeviceGray`);
const scanned = { content: '612 0 0 792 0 0 cm /I Do', resources: '/XObject<</I 3 0 R>>' };
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

async function firstPage(page, options) {
  await using pdf = await openPdf(drawnPdf([page], options));
  return pdf.pages[0];
}

describe('a page of a PDF needs text recognition', () => {
  const letter = (at) =>
    `q 1 0 0 1 ${72 + 7 * at} 500 cm 0 0 m 1 4 1 6 0 8 c 2 8 4 8 5 8 c ${at % 2 ? '4 4 l' : ''} 5 2 5 1 5 0 c f Q\n`;
  const numbered =
    '/X<</Type/Font/Subtype/Type0/BaseFont/Clinic/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Clinic/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>';

  it.each([
    ['a picture under a banner', [banner, pictureAt(50, 100, 500, 300)], 'picture'],
    ['strips that add up', [banner, times(60, (at) => pictureAt(50, 100 + 3 * at, 500, 3))], 'picture'],
    ['a few lines that were pasted in', [banner, pictureAt(72, 400, 300, 25)], 'picture'],
    [
      'a picture in a form XObject',
      { content: [banner, '4 0 0 4 0 0 cm /O Do'], resources: '/XObject<</O 3 0 R>>' },
      'picture',
    ],
    ['letters that are shapes', [banner, times(20, letter)], 'outlines'],
    [
      'a font with no Unicode map',
      {
        content: 'BT /X 11 Tf 72 600 Td <00310052000300490048005900480055000300570052004700440058> Tj ET',
        fonts: numbered,
      },
      'garbled',
    ],
    ['a logo and a rule', [banner, pictureAt(400, 720, 150, 50), pictureAt(50, 500, 500, 1)], undefined],
    ['nothing', '', undefined],
  ])('or not, with %s', async (_, page, scan) => {
    const objects = [stream(pictureAt(10, 10, 60, 60), '/Subtype/Form/BBox[0 0 100 100]')];
    expect((await firstPage(page, { objects })).scan).toBe(scan);
  });

  it.each([
    ['unpainted', [pictureAt(0, 0, 612, 792), '3 Tr ', textAt(72, 600, 'No fever.')]],
    ['under the picture', [textAt(72, 600, 'No fever.'), pictureAt(0, 0, 612, 792)]],
  ])('with text that is %s, which is its fallback', async (_, page) => {
    expect(await firstPage(page)).toMatchObject({ scan: 'picture', blocks: [], fallback: 'No fever.' });
  });

  it('and its fallback has nothing that was blacked out', async () => {
    const page = [
      pictureAt(0, 0, 612, 792),
      '3 Tr ',
      textAt(72, 600, 'No fever.'),
      textAt(72, 500, 'Sepsis.'),
      '70 495 60 20 re f',
    ];
    expect((await firstPage(page)).fallback).toBe('No fever.');
  });

  it('and white words on its stationery are hidden, not a fallback', async () => {
    const page = [
      pictureAt(0, 0, 612, 792).replace('80>', 'FF>'),
      textAt(72, 600, 'Well.'),
      '1 g ',
      textAt(72, 500, 'Sepsis.'),
    ];
    expect((await firstPage(page)).fallback).toBe('');
  });

  it('but a logo is only reported', async () => {
    expect((await read([[banner, pictureAt(400, 720, 150, 50)]])).report).toEqual(['Left out: 1 picture.']);
  });
});

describe('the words of a scan in a PDF', () => {
  /** Stands in for recognition: the scan has one word, and any typed lines follow it unless it had to be turned. */
  const recognising =
    (word, isTurned) =>
    async ({ load }) => {
      const { width, height, overlay } = await load(1);
      const lines = [{ text: word, left: 0, top: 0 }, ...(isTurned ? [] : overlay)];
      const text = lines.map((line) => line.text).join(' ');
      const words = lines.map(({ text: own, left, top }) => ({
        start: text.indexOf(own),
        end: text.indexOf(own) + own.length,
        box: [left, top, 9, 9],
      }));
      return [{ text, words, width, height, unread: [] }];
    };

  it('stand where its picture does', async () => {
    const page = [
      textAt(72, 600, 'Allergies:'),
      pictureAt(72, 500, 300, 80),
      textAt(72, 470, 'Medications:'),
      textAt(72, 456, 'Senna'),
    ];
    expect((await read([page], {}, recognising('Latex'))).text).toBe(
      'Allergies:\n\nLatex\n\nMedications:\nSenna',
    );
  });

  it.each([
    [false, 'Dose: 15 mg'],
    [true, 'Dose:\n\n15 mg'],
  ])('have what was typed on it once, if it was turned or not: %s', async (isTurned, text) => {
    const page = annotated(
      pictureAt(0, 0, 612, 792),
      '/Subtype/FreeText/Rect[120 295 200 312]/Contents(15 mg)',
    );
    expect((await read([page], {}, recognising('Dose:', isTurned))).text).toBe(text);
  });
});

describe('a page of a PDF is drawn', () => {
  const darkIn = ({ pixels, width }, [left, top, across, down]) =>
    times(down, (row) =>
      pixels.subarray((top + row) * width + left, (top + row) * width + left + across),
    ).reduce((sum, row) => sum + row.filter((grey) => grey < 128).length, 0);

  it('turned as a viewer turns it, with all its ink in the boxes of its typed words and fields', async () => {
    const page = annotated(textAt(72, 600, 'Known allergy:'), '3 0 R');
    const options = {
      objects: [
        '<</Type/Annot/Subtype/Widget/FT/Tx/T(a)/V(latex)/DA(/Helv 10 Tf 0 g)/Rect[160 595 260 612]>>',
      ],
      catalog: '/AcroForm<</Fields[3 0 R]>>',
    };
    await using pdf = await openPdf(drawnPdf([{ ...page, entries: `${page.entries}/Rotate 90` }], options));
    const drawn = await pdf.render(0);
    const inWords = drawn.typed.map((box) => darkIn(drawn, box));
    expect([drawn.width, drawn.height, inWords.map(Boolean)]).toEqual([3300, 2550, [true, true, true]]);
    expect(inWords.reduce((a, b) => a + b)).toBe(darkIn(drawn, [0, 0, 3300, 2550]));
  });

  it('with a box over what is marked for redaction, so that it is not read', async () => {
    await using pdf = await openPdf(
      drawnPdf([annotated(pictureAt(0, 0, 612, 792), '/Subtype/Redact/Rect[72 648 144 720]')]),
    );
    expect((await pdf.render(0)).typed).toEqual([[198, 198, 204, 204]]);
    expect(pdf.leftOut).toContainEqual(['hidden passage', 1]);
  });

  it('at the resolution of its scan, from 200 to 300 dpi, for several files at once', async () => {
    const dpiOf = async (dpi) => {
      await using pdf = await openPdf(drawnPdf([scanned], { objects: [image(8.5 * dpi, 11 * dpi)] }));
      return (await pdf.render(0)).dpi;
    };
    expect(await Promise.all([dpiOf(100), dpiOf(240)])).toEqual([200, 240]);
  });

  it.each([
    ['a picture', scanned],
    ['a page', { content: banner, entries: '/MediaBox[0 0 800 14000]' }],
  ])('but not if %s has too many pixels', async (_, page) => {
    await using pdf = await openPdf(drawnPdf([page], { objects: [image(60_000, 60_000)] }));
    await expect(pdf.render(0)).rejects.toThrow('million pixels');
  });
});
