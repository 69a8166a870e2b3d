import { resolve } from 'node:path';
import type { Command } from 'commander';
import { importFormats, type ImportLine } from '../../contract/importing.ts';
import { listImportLines } from '../../engine/store/import-lines.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { runCommand } from '../access.ts';
import { action, choice, splitOption, type Options } from '../options.ts';
import { count, printResult, reportSkipped, say } from '../terminal.ts';

const LINES_SHOWN = 20;

async function importRecords(options: Options, paths: string[]): Promise<void> {
  let report: ImportLine[] = [];
  const readReport = (workspace: Workspace, jobId: number): void => {
    report = listImportLines(workspace, { jobId, offset: 0, limit: Number.MAX_SAFE_INTEGER }).rows;
  };
  const result = await runCommand(
    'import',
    { ...options, paths: paths.map((path) => resolve(path)) },
    readReport,
  );
  const { imported, unchanged, updated, skipped, spans, encodings } = result;

  // What happened to a whole record matters more than one span's repair.
  const notable = report
    .filter(({ subject, outcome }) => subject !== 'file' && outcome !== 'kept')
    .sort((a, b) => a.subject.localeCompare(b.subject));
  const listed = options.report ? report : notable.slice(0, LINES_SHOWN);
  for (const { path, item, outcome, reason } of listed)
    say(`${path}${item ? `, ${item}` : ''} (${outcome}): ${reason}`);
  if (!options.report && notable.length > LINES_SHOWN) say(`… and ${notable.length - LINES_SHOWN} more.`);
  reportSkipped(skipped);
  printResult(options, { ...result, report: options.report ? report : notable }, [
    `Documents: ${imported} imported, ${unchanged} unchanged, ${updated} updated. ${count(skipped.length, 'file')} skipped.`,
    `Spans: ${spans.read} read, ${spans.kept} kept, ${spans.repaired} repaired, ${spans.dropped} dropped.`,
    `Encodings: ${
      Object.entries(encodings)
        .map(([name, files]) => `${name} (${count(files, 'file')})`)
        .join(', ') || 'none'
    }.`,
    ...(options.report
      ? []
      : ['For a line on every file, run this again with --report; nothing is imported twice.']),
  ]);
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('import notes and their annotations; what is already there is left alone')
    .argument('<paths...>', 'files, or folders to search at any depth')
    .requiredOption('--corpus <name>', 'the corpus to add them to, new or existing')
    .addOption(splitOption('put them in this split'))
    .addOption(
      choice('--format <format>', 'read them all as this (default: recognised file by file)', importFormats),
    )
    .option('--encoding <name>', 'their encoding, such as windows-1252 (default: detected)')
    .option('--report', 'list every file, and every span that was repaired or dropped')
    .action(action(importRecords));
}
