// Tables with a column for Yes and one for No, in which each row has a cross or boxes.
import type { Boxes } from './boxes.ts';
import { meaningOf, type FormEntry, type Line } from './entry.ts';

const COLUMNS =
  /\b(yes|y|present|no|n|absent)[\s|/]{1,40}(no|n|absent|yes|y|present)(?:[\s|]{1,40}(unknown|unsure))?[\s|]*$/di;
const CROSS = /(?<=[\s|])[xX✓✔√](?=[\s|]|$)/g;
const RULE = /^[\s|+:=-]+$/;

/** By cells where the table has them, and otherwise by characters. */
function columnOf(line: string, at: number): number {
  return /[|\t]/.test(line) ? line.slice(0, at).split(/[|\t]/).length : at;
}

function rowEntry(row: Line, header: RegExpExecArray, boxes: Boxes | undefined): FormEntry | undefined {
  const columns = [1, 2, 3].filter((at) => header[at]);
  const own = boxes ? [...row.text.matchAll(boxes.any)] : [];
  const hasAllBoxes = own.length >= 2;
  const marks = own.length > 0 ? own : [...row.text.matchAll(CROSS)];
  if (marks.length === 0) return undefined;
  const offBy = (column: number): number =>
    Math.abs(columnOf(header.input, header.indices![column]![0]) - columnOf(row.text, marks[0].index));
  const chosen = hasAllBoxes
    ? columns[own.findIndex(([box]) => boxes!.isTicked(box))]
    : columns.toSorted((a, b) => offBy(a) - offBy(b))[0];
  const start = row.start + marks[0].index;
  const end = row.start + marks.at(-1)!.index + marks.at(-1)![0].length;
  const standsFirst = !/\p{L}/u.test(row.text.slice(0, marks[0].index));
  return {
    says: chosen ? meaningOf(header[chosen]) : 'possible',
    mark: [start, end],
    item: standsFirst ? [end, row.start + row.text.length] : [row.start, start],
  };
}

export function tableEntries(lines: Line[], boxes: Boxes | undefined): FormEntry[] {
  const entries: FormEntry[] = [];
  let header: RegExpExecArray | null = null;
  for (const line of lines) {
    const entry: FormEntry | null | undefined = header && rowEntry(line, header, boxes);
    if (entry) entries.push(entry);
    else if (!RULE.test(line.text) || line.text.trim() === '') {
      const columns = line.text.length < 200 ? COLUMNS.exec(line.text) : null;
      if (columns || line.text.trim() === '' || line.text.includes(':'))
        header = columns && meaningOf(columns[1]) !== meaningOf(columns[2]) ? columns : null;
    }
  }
  return entries;
}
