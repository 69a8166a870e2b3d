import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../contract/errors.ts';
import { columnRoles } from '../../contract/importing.ts';
import { tallyText } from '../../contract/versions.ts';
import { listImportLines } from '../../engine/store/import/import-lines.ts';
import { openWorkspace, runCommandIn } from '../access.ts';
import { addReadingOptions, importFormatOption, tablesOf } from '../file-options.ts';
import { requestOf, splitOption, subcommand, type Options } from '../options.ts';
import { count, deletedLines, EXIT, printResult, reportSkipped, say, table } from '../terminal.ts';

const LINES_SHOWN = 20;
const CELL_SHOWN = 40;

async function previewPattern(paths: string[], patientFrom: string): Promise<void> {
  const { previewPaths } = await import('../../engine/workflows/import/path-preview.ts');
  const { files, fitting, examples } = await previewPaths({ paths, patientFrom });
  say(`The pattern fits ${fitting} of the first ${count(files, 'file')}.`);
  table([['File', 'Patient'], ...examples.map(({ file, patient }) => [file, patient ?? ''])]).forEach(say);
}

async function preview(options: Options, paths: string[]): Promise<void> {
  const { previewImport } = await import('../../engine/workflows/import/import-preview.ts');
  const request = requestOf('import', { ...options, paths, tables: tablesOf(options), corpus: 'preview' });
  if (request.patientFrom) await previewPattern(paths, request.patientFrom);
  const previews = await previewImport(request);
  const lines = previews.flatMap(({ path, sheet, alike, header, roles, rows, dates, problem }) => {
    const used = columnRoles.filter((role) => roles[role] !== null);
    const cellsOf = (row: string[]): string[] =>
      used.map((role) => row[header.indexOf(roles[role]!)].replace(/\s+/g, ' ').slice(0, CELL_SHOWN));
    return [
      `${path}${sheet ? `, ${sheet}` : ''}${alike > 0 ? `, and ${count(alike, 'other')} like it` : ''}`,
      `Columns: ${header.join(', ')}`,
      ...(used.length > 0
        ? table([used.map((role) => `${role}: ${roles[role]}`), ...rows.map(cellsOf)])
        : []),
      ...(dates === 'plain' ? [] : [`Its first dates are ${dates}.`]),
      ...(problem ? [problem] : []),
      '',
    ];
  });
  printResult(
    options,
    previews,
    previews.length > 0 ? lines : ['There are no tables among the first files.'],
  );
}

async function importRecords(options: Options, paths: string[]): Promise<void> {
  if (options.preview) return preview(options, paths);
  if (options.corpus === undefined)
    throw new UserError('usage', 'Name the corpus to add them to, with --corpus.');
  const files = paths.map((path) => resolve(path));
  const request = requestOf('import', { ...options, tables: tablesOf(options), paths: files });
  using workspace = await openWorkspace(options);
  const { jobId, result } = await runCommandIn(workspace, request);
  const report = listImportLines(workspace, { jobId, offset: 0, limit: Number.MAX_SAFE_INTEGER }).rows;
  const { imported, unchanged, updated, droppedRecords, skippedAsDeleted, skipped, spans, encodings } =
    result;

  // What happened to a whole record matters more than one span's repair.
  const notable = report
    .filter(({ subject, outcome }) => outcome === 'repaired' || (subject !== 'file' && outcome === 'dropped'))
    .sort((a, b) => a.subject.localeCompare(b.subject));
  const listed = options.report ? report : notable.slice(0, LINES_SHOWN);
  for (const { path, item, outcome, reason } of listed)
    say(!path ? reason : `${path}${item ? `, ${item}` : ''} (${outcome}): ${reason}`);
  if (!options.report && notable.length > LINES_SHOWN) say(`… and ${notable.length - LINES_SHOWN} more.`);
  reportSkipped(skipped);
  if (droppedRecords > 0) process.exitCode = EXIT.skippedSome;
  const readAs = Object.entries(encodings).map(([name, files]) => `${name} (${count(files, 'file')})`);
  printResult(options, { ...result, report: options.report ? report : notable }, [
    `Documents: ${imported} imported, ${unchanged} unchanged, ${updated} updated. ${count(skipped.length, 'file')}${droppedRecords > 0 ? ` and ${count(droppedRecords, 'record')}` : ''} skipped.`,
    result.versions && `Versions: ${tallyText(result.versions)}.`,
    ...deletedLines(skippedAsDeleted),
    `Spans: ${spans.read} read, ${spans.kept} kept, ${spans.repaired} repaired, ${spans.dropped} dropped.`,
    `Encodings: ${readAs.join(', ') || 'none'}.`,
    !options.report && 'For a line on every file, run this again with --report; nothing is imported twice.',
  ]);
}

export function addImportCommand(program: Command): void {
  addReadingOptions(subcommand(program, 'import', importRecords))
    .description('import notes and their annotations; what is already there is left alone')
    .argument('<paths...>', 'files, or folders to search at any depth')
    .option('--corpus <name>', 'the corpus to add them to, new or existing')
    .addOption(splitOption('put them in this split'))
    .addOption(importFormatOption())
    .option('--preview', "only show each table's columns and first rows")
    .option('--report', 'list every file, and every span that was repaired or dropped');
}
