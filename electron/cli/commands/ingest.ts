import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { SCAN_EVERY_SECONDS, type IngestRequest } from '../../contract/safekeeping/ingest.ts';
import { tallyText } from '../../contract/versions.ts';
import { failureOf } from '../../engine/common/failures.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { findNewFiles } from '../../engine/workflows/import/new-files.ts';
import { checkRequest } from '../../engine/workflows/jobs/definitions.ts';
import { openWorkspace, runCommand, runCommandIn } from '../access.ts';
import { addReadingOptions, importFormatOption, tablesOf } from '../file-options.ts';
import { addLinkingOptions } from '../link-options.ts';
import { positiveInteger, requestOf, subcommand, type Options } from '../options.ts';
import { count, deletedLines, EXIT, printResult, reportSkipped, say } from '../terminal.ts';

const EVERY = `how often to look (default: ${SCAN_EVERY_SECONDS}); implies --watch`;

async function ingestOnce(workspace: Workspace, request: IngestRequest, options: Options): Promise<void> {
  const { result } = await runCommandIn(workspace, request);
  const { files, imported, updated, droppedRecords, skipped, extracted } = result;
  reportSkipped(skipped);
  if (droppedRecords > 0) {
    say(`Skipped ${count(droppedRecords, 'record')}. "chartmark import" on the same paths names them.`);
    process.exitCode = EXIT.skippedSome;
  }
  printResult(options, result, [
    `Files: ${files.read} new or changed, ${files.known} read before. Documents: ${imported} imported, ${updated} updated.`,
    ...deletedLines(result.skippedAsDeleted),
    result.versions && `Versions: ${tallyText(result.versions)}.`,
    ...extracted.map(
      ({ model, documents, entities }) =>
        `${model} found ${count(entities, 'entity', 'entities')} in ${count(documents, 'document')}.`,
    ),
  ]);
}

async function ingest(options: Options, paths: string[]): Promise<void> {
  const request = requestOf('ingest', {
    ...options,
    models: options.model,
    vocabularies: options.vocabulary,
    tables: tablesOf(options),
    paths: paths.map((path) => resolve(path)),
  });
  using workspace = await openWorkspace(options);
  await ingestOnce(workspace, request, options);
  if (!options.watch) return;
  say('Watching. Ctrl+C stops it.');
  let lastProblem: string | null = null;
  for (;;) {
    await setTimeout(1000 * Number(options.every ?? SCAN_EVERY_SECONDS));
    try {
      checkRequest(workspace, request);
      if (lastProblem || (await findNewFiles(workspace, request)).ready.length > 0)
        await ingestOnce(workspace, request, options);
      lastProblem = null;
    } catch (error) {
      // A share that is away, or a disk that is full, may be put right.
      const { code, message } = failureOf(error);
      if (code === 'cancelled' || code === 'passphrase-needed') throw error;
      if (message !== lastProblem) say(`Error: ${message} Still watching.`);
      lastProblem = message;
    }
  }
}

async function exportResults(options: Options): Promise<void> {
  const result = await runCommand('results-export', { ...options, out: resolve(String(options.out)) });
  printResult(options, result, [
    `Wrote ${count(result.entities, 'entity', 'entities')} of ${count(result.documents, 'document')} to ${result.path}.`,
  ]);
}

async function merge(options: Options, paths: string[]): Promise<void> {
  const result = await runCommand('results-merge', { ...options, paths: paths.map((path) => resolve(path)) });
  printResult(options, result, [
    `Results of ${result.model}: ${count(result.merged, 'document')} merged, ${result.alreadyDone} done already, ${result.missing} still missing.`,
    ...deletedLines(result.skippedAsDeleted),
  ]);
  if (result.unknown > 0) process.exitCode = EXIT.skippedSome;
}

export function addIngestCommands(program: Command): void {
  addLinkingOptions(addReadingOptions(subcommand(program, 'ingest', ingest)))
    .description(
      'import the files that are new or changed, and extract from what is new; made for a schedule',
    )
    .argument('<paths...>', 'files, or folders to search at any depth')
    .requiredOption('--corpus <name>', 'the corpus to add them to, new or existing')
    .option('--model <names...>', 'the models to extract with (default: starter)')
    .addOption(importFormatOption())
    .option('--watch', 'keep looking for new files; with --json, each round prints a line')
    .addOption(new Option('--every <seconds>', EVERY).argParser(positiveInteger).implies({ watch: true }));

  const results = program
    .command('results')
    .description('gather what several workstations extracted with --shard');
  subcommand(results, 'export', exportResults)
    .description("write a model's entities as positions and labels, with no word of a note")
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'the model, or with NAME@DAY its earlier version', 'starter')
    .requiredOption('--out <file>', 'where to write them');
  subcommand(results, 'merge', merge)
    .description('add such files to a corpus that has the same notes')
    .argument('<files...>', 'what "results export" wrote')
    .requiredOption('--corpus <name>', 'the corpus');
}
