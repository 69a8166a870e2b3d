// A file's lines or rows, many at a time, since waiting for each of 50 million would take minutes.
import { count } from '../../../contract/quantities.ts';
import type { TextFile } from '../containers/text-file.ts';
import { delimitedGrid } from '../tables/delimited.ts';
import type { Grid } from '../tables/table.ts';
import { refuse } from '../wording.ts';
import { blame, refuseFile, type ReleaseFile } from './files.ts';
import type { Reading } from './reading.ts';

const LONGEST_LINE = 1_000_000;
const ROWS_AT_ONCE = 500;
/** No one types a file larger than this, and programs end their last line. */
export const LARGEST_TYPED = 50_000;

/** `isUnended` is for a last line with no line break after it. */
export type LineVisitor = (line: string, number: number, isUnended: boolean) => void;
export type RowVisitor = (cells: string[], number: number, isUnended: boolean) => void;

export function refuseAsCutShort(number: number): never {
  refuse(`It is cut short: it ends in the middle of line ${count(number)}. Copy or download it again.`);
}

export function refuseLine(number: number, isUnended: boolean, fault: string): never {
  if (isUnended) refuseAsCutShort(number);
  refuse(`It is damaged or of another kind: line ${count(number)} ${fault}.`);
}

function checkCharacters(reading: Reading, file: ReleaseFile, text: TextFile): void {
  if (text.hasUnreadableCharacters) reading.warn(`Some characters of ${file.name} could not be read.`);
}

/** Blank lines are passed over. */
export async function eachLine(reading: Reading, file: ReleaseFile, visit: LineVisitor): Promise<void> {
  try {
    const text = await file.open();
    const end = text.opening.includes('\n') || !text.opening.includes('\r') ? '\n' : '\r';
    let open = '';
    let number = 0;
    const take = (line: string, isUnended: boolean): void => {
      let { length } = line;
      while (line[length - 1] === '\r') length--;
      number++;
      if (/\S/.test(line)) visit(line.slice(0, length), number, isUnended && length === line.length);
    };
    for await (const chunk of text.chunks()) {
      const lines = (open + chunk).split(end);
      open = lines.pop()!;
      for (const line of lines) take(line, false);
      if (open.length > LONGEST_LINE) refuseLine(number + 1, false, 'is far too long');
      await reading.advance(file, text.shareRead, chunk.length);
    }
    take(open, true);
    checkCharacters(reading, file, text);
  } catch (error) {
    blame(file, error);
  }
}

/** For a worksheet, or with `text` for a file in which quotation marks count. */
export async function eachGridRow(
  reading: Reading,
  file: ReleaseFile,
  grid: Grid,
  visit: RowVisitor,
  text?: TextFile,
): Promise<void> {
  let last: { cells: string[]; number: number } | undefined;
  let characters = 0;
  for await (const row of grid()) {
    if (row.fault)
      refuse(`It is cut short or damaged: the quotation marks of row ${count(row.number)} do not pair up.`);
    if (last) visit(last.cells, last.number, false);
    last = row;
    for (const { length } of row.cells) characters += length;
    if (row.number % ROWS_AT_ONCE !== 0) continue;
    await reading.advance(file, text?.shareRead ?? 0, characters);
    characters = 0;
  }
  if (last) visit(last.cells, last.number, text?.endsInMidLine ?? false);
}

const QUOTED = /^"(?:[^"]|"")*"$/;
const QUOTED_LINE_BREAK = /(?:^|\t)"[^"\t\n]*\n[^"\t]*"(?:\t|\r?$)/m;

export const unquoted = (cell: string): string =>
  cell[0] === '"' && QUOTED.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;

/** Files with tabs seldom quote, and a name may begin with a quotation mark, so there only a whole cell can be quoted. */
export async function eachRow(
  reading: Reading,
  file: ReleaseFile,
  separator: string,
  visit: RowVisitor,
): Promise<void> {
  try {
    const text = await file.open();
    if (separator === '\t' && !QUOTED_LINE_BREAK.test(text.opening))
      return await eachLine(reading, file, (line, number, isUnended) => {
        const cells = line.split('\t');
        visit(line.includes('"') ? cells.map(unquoted) : cells, number, isUnended);
      });
    await eachGridRow(reading, file, delimitedGrid(text, { separator, isCertain: true }), visit, text);
    checkCharacters(reading, file, text);
  } catch (error) {
    blame(file, error);
  }
}

function headerOf({ head }: ReleaseFile): { separator: string; columns: string[] } {
  const [line] = head.trimStart().split(/[\r\n]/, 1);
  const separator = ['\t', ',', ';', '|'].find((each) => line.includes(each)) ?? '\t';
  return { separator, columns: line.split(separator).map((cell) => unquoted(cell.trim()).toLowerCase()) };
}

export function hasColumns(file: ReleaseFile, names: readonly string[]): boolean {
  const { columns } = headerOf(file);
  return names.every((name) => columns.includes(name.toLowerCase()));
}

export interface TableLayout {
  /** Their cells are passed on in this order, followed by those of `optional`. */
  required: readonly string[];
  optional?: readonly string[];
  /** Whether its last column holds ids of one length, so that a shorter one at the end of the file was cut. */
  endsInId?: boolean;
}

/** Reads a published table, whose first line names its columns. */
export async function eachRecord(
  reading: Reading,
  file: ReleaseFile,
  { required, optional = [], endsInId = false }: TableLayout,
  visit: (values: string[]) => void,
): Promise<void> {
  if (file.problem) refuseFile(file, file.problem);
  const { separator, columns } = headerOf(file);
  const missing = required.find((name) => !columns.includes(name.toLowerCase()));
  if (missing)
    refuseFile(file, `It is cut short or of another kind: its first line has no column "${missing}".`);
  const places = [...required, ...optional].map((name) => columns.indexOf(name.toLowerCase()));
  // An editor may trim the tab before an empty last cell.
  const fewest = columns.length - Number(columns.at(-1) === 'invalid_reason');
  let before: string[] | undefined;
  await eachRow(reading, file, separator, (cells, number, isUnended) => {
    if (cells.length > columns.length || cells.length < (isUnended ? columns.length : fewest))
      refuseLine(number, isUnended, `has ${cells.length} columns, where the first has ${columns.length}`);
    if (isUnended && endsInId && number > 2 && cells.at(-1)!.length < before!.at(-1)!.length)
      refuseAsCutShort(number);
    if (before) visit(places.map((place) => cells[place] ?? ''));
    before = cells;
  });
}
