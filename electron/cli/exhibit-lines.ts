import type { Table } from '../contract/learning/tables-and-figures.ts';
import { table } from './terminal.ts';

export function tableLines({ title, columns, rows }: Table): string[] {
  return [
    '',
    title,
    ...table([columns.map((column) => column.title), ...rows.map((cells) => cells.map(({ text }) => text))]),
  ];
}
