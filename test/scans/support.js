// Invented pages. PDFium draws them in its own fonts, so they are the same on every computer.
import sharp from 'sharp';
import { Random } from '../../electron/engine/common/random.ts';
import { openPdf } from '../../electron/engine/formats/pdf/open-pdf.ts';

/** Each page is `{drawing, picture}`. A picture is a grey JPEG that fills the page. */
export function pdfOf(pages, [width, height] = [420, 200]) {
  const fonts =
    '/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>';
  const stream = (entries, data) => `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${3 + 3 * at} 0 R`).join(' ')}]>>`,
    ...pages.flatMap(({ drawing = '', picture }, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${width} ${height}]/Contents ${4 + 3 * at} 0 R` +
        `/Resources<</Font<<${fonts}>>/XObject<</P ${5 + 3 * at} 0 R>>>>>>`,
      stream('', `${picture ? `q ${width} 0 0 ${height} 0 0 cm /P Do Q` : ''} ${drawing}`),
      picture
        ? stream(
            `/Subtype/Image/Width ${picture.info.width}/Height ${picture.info.height}` +
              '/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode',
            picture.data.toString('latin1'),
          )
        : 'null',
    ]),
  ];
  const body = objects.map((own, at) => `${at + 1} 0 obj\n${own}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`, 'latin1');
}

/** In points, from the bottom left. */
export const text = (x, y, words, size = 11) => `BT /F ${size} Tf ${x} ${y} Td (${words}) Tj ET `;
export const stroke = (...points) =>
  `${points.map(([x, y], at) => `${x} ${y} ${at === 0 ? 'm' : 'l'}`).join(' ')} S `;
export const linesOf = (lines) => lines.map((line, at) => text(30, 170 - 16 * at, line)).join('');

/** Joined-up loops of uneven height. */
export function scribble(left, y, width, seed = 1) {
  const random = new Random(seed);
  let path = `${left} ${y} m `;
  for (let x = left, loop = 1; x < left + width; loop++) {
    const step = random.uniform(5, 9);
    path += `${x + random.uniform(2, 9)} ${y + random.uniform(6, 22)} ${x + random.uniform(-4, 6)} ${y + random.uniform(-8, 8)} `;
    path += `${(x += step)} ${y + random.uniform(-1, 1)} c ${loop % 6 === 0 ? `${(x += 9)} ${y} m ` : ''}`;
  }
  return `${path}S `;
}

export const imageOf = ({ pixels, width, height }) =>
  sharp(pixels, { raw: { width, height, channels: 1 } }).toColourspace('b-w');

export async function bitmapOf(image) {
  const { data, info } = await image.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}

/** At 200 dots to the inch. */
export async function printed(drawing) {
  await using pdf = await openPdf(pdfOf([{ drawing: `0.8 w ${drawing}` }]));
  const page = await pdf.render(0);
  return await bitmapOf(imageOf(page).resize(Math.round((page.width * 200) / page.dpi)));
}

/** Turned, speckled and in black and white. */
export async function faxed(page, { degrees = 1.5, isCoarse = false } = {}) {
  let own = await bitmapOf(imageOf(page).rotate(degrees, { background: 'white' }));
  if (isCoarse) own = await bitmapOf(imageOf(own).resize(own.width, own.height >> 1, { fit: 'fill' }));
  const random = new Random(7);
  const pixels = own.pixels.map((grey) => (grey < 165 !== random.uniform() < 0.002 ? 0 : 255));
  return { ...own, pixels };
}

export const faxOfLines = async (lines, options) => faxed(await printed(linesOf(lines)), options);

/** The pages must be of one size. */
export function tiffOf(pages) {
  const [{ width, height }] = pages;
  const raw = { width, height: height * pages.length, pageHeight: height, channels: 1 };
  return sharp(Buffer.concat(pages.map(({ pixels }) => pixels)), { raw })
    .toColourspace('b-w')
    .tiff({ compression: 'ccittfax4', bitdepth: 1, miniswhite: true })
    .toBuffer();
}

export const pictureOf = (page) => imageOf(page).jpeg({ quality: 80 }).toBuffer({ resolveWithObject: true });
export const spaced = (words) => words.replace(/\s+/g, ' ').trim();
