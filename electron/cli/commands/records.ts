import { resolve } from 'node:path';
import type { Command } from 'commander';
import { exportFormats } from '../../contract/records.ts';
import { listCorpora } from '../../engine/store/corpora.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { action, choice, number, splitOption, type Options } from '../options.ts';
import { count, printResult, say, table } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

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
