// The options that several commands share, for the files that they read and write.
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { columnRoles, dateOrders, type ColumnRole, type TableChoice } from '../contract/importing.ts';
import { exportRows } from '../contract/records.ts';
import { choosableReaders, namesOf, writers } from '../engine/formats/formats.ts';
import { writersWith } from '../engine/formats/write.ts';
import { choice, type Options } from './options.ts';

const TABLES = 'Tables (by default, columns are found by their names):';
const HOLDS: Record<ColumnRole, string> = {
  text: 'the notes',
  id: "the notes' ids",
  patient: "the patients' ids",
  date: "the notes' dates",
  type: "the notes' types",
  title: "the notes' titles",
  line: "the numbers of a note's rows",
};

export function addReadingOptions(command: Command): Command {
  command.option('--encoding <name>', "the files' encoding, such as windows-1252 (default: detected)");
  command.option(
    '--patient-from <pattern>',
    "take the patient from a file's path, as in '{patient}/*.txt' or '{patient}_*.pdf'",
  );
  command.option(
    '--scan-languages <file>',
    "Tesseract's .traineddata file for another language that scans are in; repeat it for more",
    (path: string, earlier: string[] = []) => [...earlier, resolve(path)],
  );
  for (const role of columnRoles) {
    const holds = `a table's column of ${HOLDS[role]}${role === 'text' ? '' : ', or "none"'}`;
    command.addOption(new Option(`--${role}-column <name>`, holds).helpGroup(TABLES));
  }
  const dateOrder = choice('--date-order <order>', 'for dates such as 03/04/2024', dateOrders);
  return command.addOption(dateOrder.helpGroup(TABLES));
}

export function tablesOf(options: Options): TableChoice[] | undefined {
  const named = columnRoles.flatMap((role) => {
    const name = options[`${role}Column`];
    return typeof name === 'string'
      ? [[role, role !== 'text' && name.toLowerCase() === 'none' ? null : name]]
      : [];
  });
  return named.length > 0 || options.dateOrder
    ? [{ ...Object.fromEntries(named), dateOrder: options.dateOrder }]
    : undefined;
}

export const importFormatOption = (): Option =>
  choice(
    '--format <format>',
    'read them all as this (default: recognised file by file)',
    namesOf(choosableReaders),
  );

export const exportFormatOption = (): Option =>
  choice('--format <format>', 'what to write', namesOf(writers));

export const crosswalkOption = (): Option =>
  new Option(
    '--crosswalk <file>',
    `in ${writersWith('crosswalk')}, a table of your own ids for the patients`,
  ).argParser((path) => resolve(path));

export const rowsOption = (): Option =>
  choice(
    '--rows <kind>',
    `in ${writersWith('hasRows')}, a row for each of these (default: entities)`,
    exportRows,
  );
