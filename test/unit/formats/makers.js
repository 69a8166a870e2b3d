// Small invented files of the formats that are not plain text.
import { strToU8, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { documentsOf, folderWith, readAll } from './support.js';

export const zipOf = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, own]) => [name, typeof own === 'string' ? strToU8(own) : own]),
      ),
    ),
  );

export const workbookOf = (sheets) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

export function docxOf(body) {
  const main = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipOf({
    'word/document.xml': `<w:document xmlns:w="${main}"><w:body>${body}</w:body></w:document>`,
  });
}

/** A page is its lines, or null for one that is a picture. */
export function pdfOf(pages, trailer = '') {
  const picture = 'q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((lines, at) => {
      const drawing = lines
        ? `BT /F 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`
        : picture;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  return Buffer.from(
    `%PDF-1.4\n${objects.map((own, at) => `${at + 1} 0 obj\n${own}\nendobj\n`).join('')}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF\n`,
  );
}

export const base64 = (content) => Buffer.from(content).toString('base64');

export function hl7Of(type, ...segments) {
  return [
    `MSH|^~\\&|LAB|WARD|||202403051200||${type}|M1|P|2.5`,
    'PID|1||77^^^^PI~0042^^^^MR',
    ...segments,
    '',
  ].join('\r');
}

export function cdaOf(body) {
  return `<?xml version="1.0"?><ClinicalDocument xmlns="urn:hl7-org:v3"><code displayName="Progress note"/><title>Ward round</title>
    <effectiveTime value="20240305120000+0100"/><recordTarget><patientRole><id root="1.2" extension="0042"/></patientRole></recordTarget>
    <component>${body}</component></ClinicalDocument>`;
}

/** All that reading these files gives: the notes, the reasons for skipping, and the report's other lines. */
export async function outcomeOf(files, options) {
  const items = await readAll(folderWith(files), options);
  const notes = documentsOf(items);
  return {
    notes,
    texts: notes.map(({ text }) => text),
    skipped: items.flatMap(({ reason }) => reason ?? []),
    report: items
      .flatMap(({ lines = [] }) => lines.map(({ outcome, item, reason }) => `${outcome} ${item}: ${reason}`))
      .join('\n'),
  };
}
