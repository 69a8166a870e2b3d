// Invented PDFs on US Letter, written operator by operator. Places are in points from the bottom left corner.

const FONTS = { F: 'Helvetica', B: 'Helvetica-Bold', C: 'Courier', S: 'Symbol', Z: 'ZapfDingbats' };

export const stream = (content, entries = '') =>
  `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;

export const textAt = (x, y, text, font = '/F 11') => `BT ${font} Tf ${x} ${y} Td (${text}) Tj ET\n`;

/** An empty string leaves its line blank. */
export const linesAt = (x, y, lines) => lines.map((line, at) => (line ? textAt(x, y - 14 * at, line) : ''));

export const lineFrom = (x1, y1, x2, y2) => `${x1} ${y1} m ${x2} ${y2} l S\n`;

export const pictureAt = (x, y, width, height) =>
  `q ${width} 0 0 ${height} ${x} ${y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n`;

/**
 * A page is its operators, or `{ content, entries, fonts, resources }`. `objects` are numbered from 3, and
 * `catalog` has further entries for the document.
 */
export function drawnPdf(pages, { objects = [], catalog = '' } = {}) {
  const standard = Object.entries(FONTS).map(
    ([key, name]) => `/${key}<</Type/Font/Subtype/Type1/BaseFont/${name}>>`,
  );
  const first = 3 + objects.length;
  const all = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${first + 2 * at} 0 R`).join(' ')}]>>`,
    ...objects,
    ...pages.flatMap((page, at) => {
      const {
        content,
        entries = '',
        fonts = '',
        resources = '',
      } = page.content === undefined ? { content: page } : page;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<${standard.join('')}${fonts}>>${resources}>>/Contents ${first + 2 * at + 1} 0 R${entries}>>`,
        stream([content].flat(Infinity).join('')),
      ];
    }),
  ];
  const body = all.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.7\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`, 'latin1');
}
