import { resolve } from 'node:path';
import type { Command } from 'commander';
import { exportFormats, runName } from '../../contract/records.ts';
import { describeCorpora } from '../../engine/workflows/earlier-runs.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { rowsOption } from '../file-options.ts';
import { addFilterOptions, filterOf } from '../filter-options.ts';
import { action, choice, splitOption, type Options } from '../options.ts';
import { count, printResult, say, table } from '../terminal.ts';
import { addEraseCommand } from './deletion.ts';

async function exportRecords(options: Options): Promise<void> {
  const filter = filterOf(options);
  const result = await runCommand('export', { ...options, filter, out: resolve(String(options.out)) });
  result.losses.forEach((loss) => say(`Note: ${loss}`));
  printResult(options, result, [
    `Wrote ${count(result.documents, 'document')} and ${count(result.spans, 'span')} to ${result.path}.`,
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
  const exporting = program
    .command('export')
    .description("write a corpus with a model's entities, or with its annotations")
    .requiredOption('--corpus <name>', 'the corpus')
    .option(
      '--model <name>',
      'export what "extract" stored for this model, or with NAME@DAY for its earlier version (default: the annotations)',
    )
    .addOption(splitOption('only this split'))
    .addOption(choice('--format <format>', 'what to write', exportFormats).makeOptionMandatory())
    .addOption(rowsOption())
    .requiredOption('--out <path>', 'a file or, for a format of several files, a folder');
  addFilterOptions(exporting).action(action(exportRecords));

  const corpus = program.command('corpus').description('list or delete corpora');
  corpus
    .command('list')
    .description('list the corpora, their splits and their extractions')
    .action(action(list));
  addEraseCommand(corpus, 'corpus', 'delete a corpus with its notes, annotations and entities');
  const patient = program.command('patient').description("delete a patient's notes");
  addEraseCommand(
    patient,
    'patient',
    "delete a patient's notes from every corpus, with their annotations and entities",
  );
}
