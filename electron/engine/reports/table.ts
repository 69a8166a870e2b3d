import type { Table } from '../../contract/learning/exhibits.ts';

type Cell = string | number | Table['rows'][number][number];

/** Columns hold numbers, but for the first and those that `words` lists. */
export function tableOf(
  about: Pick<Table, 'id' | 'title' | 'note'>,
  columns: string[],
  rows: Cell[][],
  words: string[] = [],
): Table {
  return {
    ...about,
    columns: columns.map((title, at) => ({ title, isNumber: at > 0 && !words.includes(title) })),
    rows: rows.map((row) => row.map((cell) => (typeof cell === 'object' ? cell : { text: String(cell) }))),
  };
}
