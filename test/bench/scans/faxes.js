// Draws notes as a fax machine would send them: wrapped, skewed, speckled, and in black and white.
import sharp from 'sharp';
import { Random } from '../../../electron/engine/common/random.ts';

const DPI = 200;
const PAGE = { width: 1728, height: 2200, margin: 160 };
const TYPEFACES = [
  { family: 'Liberation Serif', points: 12, columns: 88 },
  { family: 'Liberation Sans', points: 10, columns: 96 },
  { family: 'Liberation Mono', points: 10, columns: 82 },
  { family: 'Carlito', points: 11, columns: 96 },
  { family: 'DejaVu Sans', points: 10, columns: 84 },
  { family: 'Liberation Serif', points: 10, columns: 104 },
];

function wrapped(text, columns) {
  const pattern = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S+`, 'g');
  return text.split('\n').flatMap((line) => line.match(pattern) ?? ['']);
}

function svgOf(lines, { family, points }, pitch) {
  const escaped = (line) => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const texts = lines.map(
    (line, at) => `<text x="${PAGE.margin}" y="${PAGE.margin + (at + 1) * pitch}">${escaped(line)}</text>`,
  );
  return { texts: texts.join(''), font: `font-family="${family}" font-size="${(points * DPI) / 72}"` };
}

/** Grey pixels, each 0 or 255. */
async function pageOf({ texts, font }, random, { degrees, isCoarse }) {
  const { width } = PAGE;
  const height = isCoarse ? PAGE.height / 2 : PAGE.height;
  const turn = `scale(1 ${height / PAGE.height}) rotate(${degrees} ${width / 2} ${PAGE.height / 2})`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="white"/><g ${font} transform="${turn}">${texts}</g></svg>`;
  const pixels = await sharp(Buffer.from(svg)).removeAlpha().greyscale().blur(0.6).raw().toBuffer();
  const threshold = 130 + 40 * random.uniform();
  for (let at = 0; at < pixels.length; at++) {
    // The scanner's noise makes edges ragged.
    const noise = pixels[at] < 250 ? 90 * (random.uniform() - 0.5) : 0;
    pixels[at] = pixels[at] + noise < threshold ? 0 : 255;
  }
  const specks = pixels.length * (0.001 + 0.003 * random.uniform());
  for (let speck = 0; speck < specks; speck++) {
    const at = Math.floor(random.uniform() * (pixels.length - width - 1));
    const covered = random.uniform() < 0.1 ? [0, 1, width, width + 1] : [0];
    for (const step of covered) pixels[at + step] = speck % 2 === 0 ? 0 : 255;
  }
  return { pixels, height };
}

/** A TIFF file with fax compression. A coarse fax has half as many rows, as in a machine's standard mode. */
export async function faxOf(text, seed, { isCoarse = false, turn = 0 } = {}) {
  const random = new Random(seed);
  const typeface = TYPEFACES[seed % TYPEFACES.length];
  const pitch = (1.2 * typeface.points * DPI) / 72;
  const perPage = Math.floor((PAGE.height - 2 * PAGE.margin) / pitch);
  const lines = wrapped(text, typeface.columns);
  const pages = [];
  for (let first = 0; first < lines.length; first += perPage) {
    const drawing = svgOf(lines.slice(first, first + perPage), typeface, pitch);
    const degrees = (random.uniform() < 0.5 ? -1 : 1) * (0.5 + 2.5 * random.uniform()) + turn;
    pages.push(await pageOf(drawing, random, { degrees, isCoarse }));
  }
  const { height } = pages[0];
  const raw = { width: PAGE.width, height: height * pages.length, pageHeight: height, channels: 1 };
  const resolution = { xres: DPI / 25.4, yres: DPI / 25.4 / (isCoarse ? 2 : 1) };
  const bytes = await sharp(Buffer.concat(pages.map(({ pixels }) => pixels)), { raw })
    .toColourspace('b-w')
    .tiff({ compression: 'ccittfax4', bitdepth: 1, miniswhite: true, ...resolution })
    .toBuffer();
  return { bytes, pages: pages.length };
}
