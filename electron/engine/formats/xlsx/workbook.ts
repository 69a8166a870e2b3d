// An XLSX workbook's sheets, as tables.
import type { Collector } from '../collector.ts';
import { elementAt, elementsOf, streamXml } from '../documents/xml.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { sampleOf } from '../sample.ts';
import { DAYS_FROM_1900_TO_1904 } from '../tables/day-numbers.ts';
import { otherSheets } from '../tables/other-sheets.ts';
import { tableIn, type Grid, type Sheet, type Table } from '../tables/table.ts';
import { refuse, tooLarge } from '../wording.ts';
import { cellOf, richTextOf, type RichText } from './cells.ts';
import { chunksOf, DAMAGED, isTrue, linksOf, partOf, type Entries } from './parts.ts';
import { cellStyles, strikingFormats } from './styles.ts';
import { gridOf, outlineOf, outsideCells } from './worksheet.ts';

const MOST_SHARED_BYTES = 4 * MAX_WHOLE_BYTES;
const WORKBOOK = 'xl/workbook.xml';
const HIDDEN = 'A hidden sheet was left out. To read it, unhide it and save the workbook.';
const NOT_NOTES =
  'A sheet that seems to hold no notes, such as a "Read me", a codebook or a summary, was left out. To read it, save it as a file of its own.';
const STRUCK_BY_A_RULE =
  'A rule of conditional formatting may strike out some of its cells. Chartmark does not apply such rules, and read those cells.';

export interface Workbook {
  /** Those that are to be read. */
  sheets: Sheet[];
  reportOthers(collector: Collector): void;
}

interface Worksheet {
  /** In a workbook of several. */
  name?: string;
  isHidden: boolean;
  open(): Promise<Pick<Table, 'firstDay' | 'remarks' | 'hiddenColumns'> & { grid: Grid }>;
}

export async function worksheetsOf(entries: Entries): Promise<Worksheet[]> {
  const workbook = await partOf(entries.get(WORKBOOK));
  const links = await linksOf(entries, WORKBOOK);
  const [stylesPart, shared] = ['styles', 'sharedStrings'].map((wanted) =>
    entries.get(links.find(({ kind }) => kind === wanted)?.path ?? ''),
  );
  const firstDay = isTrue(elementAt(workbook, 'workbookPr')?.attributes.date1904)
    ? DAYS_FROM_1900_TO_1904
    : 0;
  const stylesXml = await partOf(stylesPart);
  const [styles, striking] = [cellStyles(stylesXml, firstDay), strikingFormats(stylesXml)];

  const strings: RichText[] = [];
  if ((shared?.size ?? 0) > MOST_SHARED_BYTES) refuse(tooLarge('the text of a workbook', MOST_SHARED_BYTES));
  if (shared) for await (const item of streamXml(chunksOf(shared), 'si')) strings.push(richTextOf(item));

  async function open(path: string): ReturnType<Worksheet['open']> {
    const content = entries.get(path) ?? refuse(DAMAGED);
    const outline = await outlineOf(content);
    const remarks = await outsideCells(entries, path);
    const grid = gridOf(content, outline, (cell) => cellOf(cell, styles, strings));
    if (remarks.length > 0 && (await sampleOf(grid(), () => true)).length === 0)
      refuse(`Its cells are empty. ${remarks.join(' ')}`);
    if (!outline.ruleFormats.isDisjointFrom(striking)) remarks.push(STRUCK_BY_A_RULE);
    return { grid, firstDay, remarks, hiddenColumns: outline.hiddenColumns };
  }

  const paths = new Map(links.map(({ id, path }) => [id, path]));
  const listed = elementsOf(elementAt(workbook, 'sheets'), 'sheet');
  return listed.map(({ attributes }) => {
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    return {
      name: listed.length > 1 ? attributes.name : undefined,
      isHidden: /hidden/i.test(attributes.state ?? ''),
      open: () => open(paths.get(id) ?? ''),
    };
  });
}

export async function openWorkbook(entries: Entries, named: string[]): Promise<Workbook> {
  const all = (await worksheetsOf(entries)).map(({ name, isHidden, open }) => {
    let table: Promise<Table> | undefined;
    const read = async (): Promise<Table> => {
      const { grid, ...facts } = await open();
      return { ...(await tableIn(grid, named, true)), sheet: name, ...facts };
    };
    return { name, isHidden, open: () => (table ??= read()) };
  });
  const shown = all.filter(({ isHidden }) => !isHidden);
  const others = new Set(await otherSheets(shown, named));
  return {
    sheets: shown.filter((sheet) => !others.has(sheet)),
    reportOthers(collector) {
      for (const sheet of all)
        if (sheet.isHidden || others.has(sheet))
          collector.remarkOften(sheet.isHidden ? HIDDEN : NOT_NOTES, `sheet ${sheet.name ?? 1}`);
    },
  };
}
