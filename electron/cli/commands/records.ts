import { resolve } from 'node:path';
import type { Command } from 'commander';
import { exportFormats, importFormats, type ImportLine } from '../../contract/records.ts';
import { listCorpora } from '../../engine/store/corpora.ts';
import { listImportLines } from '../../engine/store/import-lines.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { action, choice, number, splitOption, type Options } from '../options.ts';
import { count, printResult, reportSkipped, say, table } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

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

async function exportRecords(options: Options): Promise<void> {
  const filter = { labels: options.label, text: options.text, minConfidence: options.minConfidence };
  const result = await runCommand('export', { ...options, filter, out: resolve(String(options.out)) });
  result.losses.forEach((loss) => say(`Note: ${loss}`));
  printResult(options, result, [
    `Wrote ${count(result.documents, 'document')} and ${count(result.spans, 'span')} to ${result.path}.`,
  ]);
}

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const corpora = listCorpora(workspace);
  const rows = corpora.map(({ name, documents, annotated, splits, layers }) => {
    const runs = layers
      .filter((layer) => layer.kind === 'run')
      .map((layer) => `${layer.name} (${layer.documents})`);
    return [name, documents, annotated, splits.train, splits.dev, splits.test, runs.join(', ')];
  });
  printResult(
    options,
    corpora,
    table([['Corpus', 'Documents', 'Annotated', 'Train', 'Dev', 'Test', 'Extracted with'], ...rows]),
  );
}

export function addRecordCommands(program: Command): void {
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

  program
    .command('export')
    .description("write a corpus with a model's entities, or with its annotations")
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'export what "extract" stored for this model (default: the annotations)')
    .addOption(splitOption('only this split'))
    .addOption(choice('--format <format>', 'what to write', exportFormats).makeOptionMandatory())
    .requiredOption('--out <path>', 'a file, or for brat a folder')
    .option('--label <labels...>', 'only entities with these labels')
    .option('--text <text>', 'only entities whose words include this')
    .option('--min-confidence <share>', 'only entities at least this sure, from 0 to 1', number)
    .action(action(exportRecords));

  const corpus = program.command('corpus').description('list or delete corpora');
  corpus
    .command('list')
    .description('list the corpora, their splits and their extractions')
    .action(action(list));
  addDeleteCommand(corpus, 'corpus', 'delete a corpus with its notes, annotations and entities');
}
