// Word documents for tests, from their XML.
import { zipOf } from '../makers.js';

export const run = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
const runs = (content) => content.map((own) => (own.startsWith('<') ? own : run(own))).join('');
export const styled = (properties, ...content) => `<w:p><w:pPr>${properties}</w:pPr>${runs(content)}</w:p>`;
export const p = (...content) => styled('', ...content);
export const val = (name, value) => `<w:${name} w:val="${value}"/>`;
export const cell = (content = p(), properties = '') =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith('<') ? content : p(content)}</w:tc>`;
export const row = (...cells) => `<w:tr>${cells.join('')}</w:tr>`;
export const table = (...rows) => `<w:tbl>${rows.join('')}</w:tbl>`;
export const mark = (type, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
export const code = (text, format = '') =>
  `<w:r><w:rPr>${format}</w:rPr><w:instrText>${text}</w:instrText></w:r>`;
export const field = (text, result, data) =>
  mark('begin', data && `<w:ffData>${data}</w:ffData>`) +
  code(text) +
  (result === undefined ? '' : mark('separate') + run(result)) +
  mark('end');
export const control = (properties, content) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;

export const relations = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([id, target]) => `<Relationship Id="${id}" Type="urn:x/${id}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** A part's name, up to its first dot, is also the id and the type of the relationship that leads to it. */
export function docx(body, parts = {}, others = {}) {
  const names = Object.keys(parts);
  const content = (name) =>
    name.endsWith('.xml') && !/^<(?:ax|r)\b/.test(parts[name])
      ? `<w:part>${parts[name]}</w:part>`
      : parts[name];
  return zipOf({
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relations(
      Object.fromEntries(names.map((name) => [name.split('.')[0], name])),
    ),
    ...Object.fromEntries(names.map((name) => [`word/${name}`, content(name)])),
    ...others,
  });
}

/** The properties of an ActiveX control: a display style, a size, a value in bytes and a caption in UTF-16. */
export function controlData(value, caption) {
  const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const words = [0x200, 0x00c00140, 0, 4, 0x80000000 + value.length, 2 * caption.length, 0, 0];
  return Buffer.concat([
    Buffer.from(Uint32Array.from(words).buffer),
    padded(Buffer.from(value)),
    Buffer.from(caption, 'utf16le'),
  ]);
}

/** A compound file whose one stream, `contents`, has its small sectors in reverse order. */
export function compoundFileOf(contents) {
  const END = 0xfffffffe;
  const file = Buffer.alloc(5 * 512);
  const [table, directory, smallTable, small] = [1, 2, 3, 4].map((sector) => 512 * sector);
  file.write('d0cf11e0a1b11ae1', 'hex');
  file.write('contents', directory + 128, 'utf16le');
  const words = [
    [30, 9],
    [44, 1],
    [48, 1],
    [60, 2],
    [table + 4, END],
    [table + 8, END],
    [table + 12, END],
    [directory + 116, 3],
    [directory + 244, 1],
    [directory + 248, contents.length],
    [smallTable, END],
  ];
  for (const [at, value] of words) file.writeUInt32LE(value, at);
  contents.copy(file, small + 64, 0, 64);
  contents.copy(file, small, Math.min(64, contents.length));
  return file;
}
