import { resolve } from 'node:path';
import type { Command } from 'commander';
import { sizeText } from '../../contract/exports.ts';
import { runName } from '../../contract/records.ts';
import { describeCorpora } from '../../engine/workflows/extraction/earlier-runs.ts';
import { layerToExport } from '../../engine/workflows/export/export-filter.ts';
import { exportSize } from '../../engine/workflows/export/export-selection.ts';
import { checkRequest } from '../../engine/workflows/jobs/definitions.ts';
import { openWorkspace, runCommandIn } from '../access.ts';
import { crosswalkOption, exportFormatOption, rowsOption } from '../file-options.ts';
import { addFilterOptions, filterOf, withConceptsNamed } from '../filter-options.ts';
import { requestOf, splitOption, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, say, table } from '../terminal.ts';
import { addEraseCommand, addPatientDeletion, addRecordDeletion } from './deletion.ts';
import { addScanCommand } from './scans.ts';
import { addVersionCommands } from './versions.ts';

async function exportRecords(options: Options): Promise<void> {
  const fields = { ...options, filter: filterOf(options), out: resolve(String(options.out)) };
  const request = requestOf('export', fields);
  using workspace = await openWorkspace(options);
  checkRequest(workspace, request);
  request.filter = withConceptsNamed(
    workspace,
    layerToExport(workspace, request) ?? 0,
    options,
    request.filter ?? {},
  );
  const size = await withProgress((monitor) => exportSize(workspace, request, monitor));
  if (options.dryRun) return printResult(options, size, [`This would export ${sizeText(size)}.`]);
  say(`Exporting ${sizeText(size)}.`);
  const { result } = await runCommandIn(workspace, request);
  result.losses.forEach((loss) => say(`Note: ${loss}`));
  printResult(options, result, [
    `Wrote ${sizeText(result)}, with ${count(result.spans, 'span')}, to ${result.path}.`,
  ]);
}

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const corpora = describeCorpora(workspace);
  const rows = corpora.map(({ name, documents, annotated, splits, layers }) => {
    const runs = layers
      .filter((layer) => layer.kind === 'run')
      .map((layer) => `${runName(layer)} (${layer.documents}${layer.earlier ? ', earlier version' : ''})`);
    return [name, documents, annotated, splits.train, splits.dev, splits.test, runs.join(', ')];
  });
  printResult(
    options,
    corpora,
    table([['Corpus', 'Documents', 'Annotated', 'Train', 'Dev', 'Test', 'Extracted with'], ...rows]),
  );
}

export function addRecordCommands(program: Command): void {
  const exporting = subcommand(program, 'export', exportRecords)
    .description("write a corpus with a model's entities, or with its annotations")
    .requiredOption('--corpus <name>', 'the corpus')
    .option(
      '--model <name>',
      'export what "extract" stored for this model, or with NAME@DAY for its earlier version (default: the annotations)',
    )
    .addOption(splitOption('only this split'))
    .addOption(exportFormatOption().makeOptionMandatory())
    .addOption(rowsOption())
    .addOption(crosswalkOption())
    .requiredOption('--out <path>', 'a file or, for a format of several files, a folder');
  addFilterOptions(exporting)
    .option('--all-notes', 'with a filter, also write the notes in which no entity matches')
    .option('--all-versions', 'also write the notes that were replaced or withdrawn')
    .option('--dry-run', 'only say how many patients and notes would be written');

  const corpus = program.command('corpus').description('list or delete corpora');
  subcommand(corpus, 'list', list).description('list the corpora, their splits and their extractions');
  addEraseCommand(corpus, 'corpus', 'delete a corpus with its notes, annotations and entities');
  addPatientDeletion(program.command('patient').description("delete a patient's notes, or allow them again"));
  const record = program
    .command('record')
    .description('delete single notes, see and choose their versions, or check their scans');
  addRecordDeletion(record);
  addVersionCommands(record);
  addScanCommand(record);
}
