import type { Device } from '../contract/learning/settings.ts';
import type { Table } from '../contract/learning/tables-and-figures.ts';
import { plural as count } from '../contract/quantities.ts';
import type { GlobalOptions } from './options.ts';

export { count };

export const EXIT = { done: 0, failed: 1, usage: 2, skippedSome: 3 };

/** A file's name may hold control characters, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');
}

/** For the person at the terminal; standard output is kept for results. */
export function say(message: string): void {
  console.error(printable(message));
}

/** Only strings among `lines` are printed, so a line can be `condition && text`. */
export function printResult(
  options: GlobalOptions,
  value: unknown,
  lines: (string | false | null | undefined)[],
): void {
  const text = lines.filter((line) => typeof line === 'string').join('\n');
  console.log(options.json ? JSON.stringify(value) : printable(text));
}

export function reportSkipped(skipped: { path: string; reason: string }[]): void {
  for (const { path, reason } of skipped) say(`Skipped ${path}: ${reason}`);
  if (skipped.length > 0) process.exitCode = EXIT.skippedSome;
}

export function speed({ tokensPerSecond, device }: { tokensPerSecond: number; device: Device }): string {
  return `${count(Math.round(tokensPerSecond), 'token')} a second on ${device}`;
}

/** Lines whose columns are aligned. */
export function table(rows: (string | number)[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  return rows.map((row) =>
    row
      .map((cell, column) => String(cell).padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

export function tableLines({ title, columns, rows }: Table): string[] {
  return [
    '',
    title,
    ...table([columns.map((column) => column.title), ...rows.map((cells) => cells.map(({ text }) => text))]),
  ];
}

/** It is what was asked for, so it is no warning and does not change the exit status. */
export function deletedLines(notes: number): string[] {
  const how = '"patient allow" and "record allow" let them in again.';
  return notes > 0 ? [`Skipped as deleted: ${count(notes, 'note')}. ${how}`] : [];
}
