// An XLSX workbook's sheets, streamed. A cell gives its stored value, and a formula is never worked out.
import { posix } from 'node:path';
import { format, isDateFormat } from 'numfmt';
import { allBytes, type Content } from '../containers/content.ts';
import { elementAt, elementsOf, parseXml, streamXml, textIn, type XmlElement } from '../documents/xml.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { refuse, tooLarge } from '../wording.ts';
import { widthOf, type Grid } from './table.ts';

const MOST_SHARED_BYTES = 4 * MAX_WHOLE_BYTES;
const DAYS_FROM_1900_TO_1904 = 1462;
/** The number formats that a workbook need not spell out, and that show a day. */
const BUILT_IN_DATES = /^(?:1[4-7]|22|2[7-9]|3[016]|5[0-8])$/;

const chunksOf = async function* (content: Content): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of await content.open()) yield decoder.decode(chunk, { stream: true });
};

async function partOf(content: Content | undefined): Promise<XmlElement | undefined> {
  return content && parseXml((await allBytes(content, MAX_WHOLE_BYTES, 'a part of a workbook')).toString());
}

/** Without its phonetic hints, and with the characters that XML cannot hold. */
function stringOf(holder: XmlElement | undefined): string {
  const runs = [holder, ...elementsOf(holder, 'r')].map((run) => textIn(elementAt(run, 't')));
  return runs
    .join('')
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** For each cell style, how a number is written: as a date, padded with zeros as an id is, or as it is stored. */
function numberWriters(styles: XmlElement | undefined, firstDay: number): ((stored: string) => string)[] {
  const codes = new Map(
    elementsOf(elementAt(styles, 'numFmts'), 'numFmt').map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  return elementsOf(elementAt(styles, 'cellXfs'), 'xf').map(({ attributes: { numFmtId = '' } }) => {
    const code = codes.get(numFmtId);
    if (code ? isDateFormat(code) : BUILT_IN_DATES.test(numFmtId))
      return (stored) => format('yyyy-mm-dd', Number(stored) + firstDay, { throws: false });
    return /^0[0\\ -]+$/.test(code ?? '')
      ? (stored) => format(code!, Number(stored), { throws: false, nbsp: false })
      : String;
  });
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters === undefined
    ? undefined
    : [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) - 1;
}

export async function sheetsOf(entries: Map<string, Content>): Promise<{ name: string; grid: Grid }[]> {
  const workbook = await partOf(entries.get('xl/workbook.xml'));
  const links = elementsOf(await partOf(entries.get('xl/_rels/workbook.xml.rels')), 'Relationship').map(
    ({ attributes }) => attributes,
  );
  const linked = (isIt: (link: XmlElement['attributes']) => unknown): Content | undefined =>
    entries.get(posix.resolve('/xl', links.find(isIt)?.Target ?? '').slice(1));
  const is1904 = /^(?:1|true)$/.test(elementAt(workbook, 'workbookPr')?.attributes.date1904 ?? '');
  const writers = numberWriters(
    await partOf(linked(({ Type }) => Type?.endsWith('/styles'))),
    is1904 ? DAYS_FROM_1900_TO_1904 : 0,
  );

  const strings: string[] = [];
  const shared = linked(({ Type }) => Type?.endsWith('/sharedStrings'));
  if ((shared?.size ?? 0) > MOST_SHARED_BYTES) refuse(tooLarge('the text of a workbook', MOST_SHARED_BYTES));
  if (shared) for await (const item of streamXml(chunksOf(shared), 'si')) strings.push(stringOf(item));

  function valueOf(cell: XmlElement): string {
    const { t: type = 'n', s: style = '0' } = cell.attributes;
    const stored = textIn(elementAt(cell, 'v'));
    if (type === 'inlineStr') return stringOf(elementAt(cell, 'is'));
    if (stored === '') return '';
    if (type === 's') return strings[Number(stored)] ?? refuse('It is a damaged workbook.');
    // A note that starts with "=" or "-" is taken for a formula when it is typed or pasted.
    if (type === 'e' && elementAt(cell, 'f')) return `=${textIn(elementAt(cell, 'f'))}`;
    return type === 'n' ? (writers[Number(style)] ?? String)(stored) : stored;
  }

  return elementsOf(elementAt(workbook, 'sheets'), 'sheet').map(({ attributes }) => ({
    name: attributes.name ?? '',
    async *grid() {
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      let number = 0;
      const sheet = linked(({ Id }) => Id === id) ?? refuse('It is a damaged workbook.');
      for await (const row of streamXml(chunksOf(sheet), 'row')) {
        const sparse: string[] = [];
        let column = -1;
        for (const cell of elementsOf(row, 'c')) {
          column = columnOf(cell.attributes.r) ?? column + 1;
          const value = valueOf(cell);
          // An empty cell that only has a style may stand thousands of columns to the right.
          if (value !== '') sparse[column] = value;
        }
        const cells = Array.from(sparse, (cell = '') => cell);
        number = Number(row.attributes.r) || number + 1;
        if (widthOf(cells) > 0) yield { number, cells };
      }
    },
  }));
}
