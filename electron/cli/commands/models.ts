import { basename, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { recipes, type Score, type Scores } from '../../contract/learning.ts';
import { modelNameOf } from '../../contract/model-file.ts';
import { listModels } from '../../engine/workflows/catalogue.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { action, choice, number, splitOption, type Options } from '../options.ts';
import { count, printResult, speed, table } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

function shard(text: string): { index: number; of: number } {
  const match = /^(\d+)\/(\d+)$/.exec(text);
  const [index, of] = [Number(match?.[1]), Number(match?.[2])];
  if (!(index >= 1 && index <= of)) throw new InvalidArgumentError('It must be I/N, with I from 1 to N.');
  return { index, of };
}

async function train(options: Options): Promise<void> {
  const result = await runCommand('train', { ...options, settings: options });
  const score =
    result.validationF1 === null ? '' : `, with a validation F1 of ${result.validationF1.toFixed(2)}`;
  printResult(options, result, [
    `Trained ${result.name} (${result.labels.join(', ')}) at ${speed(result)}.`,
    `Kept epoch ${result.bestEpoch} of ${result.epochs}${score}.`,
  ]);
}

async function extract(options: Options): Promise<void> {
  const result = await runCommand('extract', options);
  printResult(options, result, [
    ...(result.documents > 0
      ? [
          `Found ${count(result.entities, 'entity', 'entities')} in ${count(result.documents, 'document')}, at ${speed(result)}.`,
        ]
      : []),
    ...(result.alreadyDone > 0 || result.documents === 0
      ? [`${count(result.alreadyDone, 'document')} had been done before.`]
      : []),
  ]);
}

function scoreTable(title: string, scores: Scores): string[] {
  const row = ([label, { precision, recall, f1, gold, predicted }]: [string, Score]): (string | number)[] => [
    label,
    ...[precision, recall, f1].map((share) => share.toFixed(2)),
    gold,
    predicted,
  ];
  return table([
    [title, 'Precision', 'Recall', 'F1', 'Annotated', 'Found'],
    ...Object.entries(scores.labels).map(row),
    row(['All labels', scores]),
  ]);
}

async function evaluate(options: Options): Promise<void> {
  const result = await runCommand('evaluate', options);
  printResult(options, result, [
    `${count(result.documents, 'document')}.`,
    '',
    ...scoreTable('Exact span', result),
    '',
    ...scoreTable('Any overlap', result.overlap),
  ]);
}

async function list(options: Options): Promise<void> {
  using workspace = options.workspace ? await openWorkspace(options) : null;
  const models = listModels(workspace);
  const rows = models.map(({ name, builtIn, recipe, embedding, validationF1, quantisation, labels }) => [
    name,
    builtIn ? 'built in' : recipe,
    embedding,
    validationF1?.toFixed(2) ?? 'none',
    quantisation?.precision ?? 'int8',
    labels.join(', '),
  ]);
  const mixtures = models
    .filter(({ mixture }) => mixture.length > 0)
    .map(
      ({ name, mixture }) =>
        `${name} weighs: ${mixture.map(({ part, weight }) => `${part} ${weight.toFixed(2)}`).join(', ')}.`,
    );
  printResult(options, models, [
    ...table([['Model', 'Recipe', 'Embedding', 'Validation F1', 'Extracts in', 'Labels'], ...rows]),
    ...mixtures,
  ]);
}

async function exportFile(options: Options, model: string): Promise<void> {
  const result = await runCommand('model-export', { ...options, model, out: resolve(String(options.out)) });
  printResult(options, result, [`Wrote ${result.path} (${(result.bytes / 1e6).toFixed(1)} MB).`]);
}

async function importFile(options: Options, file: string): Promise<void> {
  const name = options.name ?? modelNameOf(basename(file));
  const result = await runCommand('model-import', { ...options, name, path: resolve(file) });
  printResult(options, result, [`Imported ${result.name} (${result.labels.join(', ')}).`]);
}

export function addModelCommands(program: Command): void {
  program
    .command('train')
    .description('train a tagger on the train split or, with no splits, on every annotated document')
    .requiredOption(
      '--corpus <name>',
      'an annotated corpus; its dev split, or 15% of it, picks the best epoch',
    )
    .requiredOption('--name <name>', 'a name for the new model')
    .addOption(
      choice(
        '--recipe <recipe>',
        'auto is small and quick; stacked-crf is a 3 × 256 BiLSTM-CRF',
        recipes,
      ).default('auto'),
    )
    .option(
      '--embedding <expression>',
      'a name, concat(a,b) or mix(elmo,b) (default: the vectors of starter)',
    )
    .option('--seed <number>', 'the same seed gives the same model on one machine (default: 0)', number)
    .option('--epochs <count>', 'the most epochs to run', number)
    .optionsGroup("Settings, each by default the recipe's:")
    .option('--patience <epochs>', 'stop after this many without a gain of 0.3 in validation F1', number)
    .option('--depth <count>', 'BiLSTM layers', number)
    .option('--units <count>', 'units in each direction of a layer', number)
    .option('--dropout <share>', 'dropout between layers', number)
    .option('--outer-dropout <share>', "dropout on word vectors and on the encoder's output", number)
    .option('--batch-size <sentences>', 'sentences in a batch', number)
    .option('--learning-rate <rate>', "Adam's learning rate", number)
    .option('--tune-vectors', "adjust frequent words' vectors")
    .option('--no-tune-vectors', 'leave all word vectors as they are')
    .option('--average-weights', 'validate and keep a running average of the weights')
    .option('--no-average-weights', 'keep the weights as an epoch left them')
    .action(action(train));

  program
    .command('extract')
    .description('run a model over a corpus and store its entities; run again, it does only what is missing')
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'the model', 'starter')
    .addOption(splitOption('only this split'))
    .option('--shard <I/N>', 'only the Ith of N shares of the corpus', shard)
    .action(action(extract));

  program
    .command('evaluate')
    .description("score a model against a corpus's annotations, by label")
    .requiredOption('--corpus <name>', 'an annotated corpus')
    .requiredOption('--model <name>', 'the model')
    .addOption(
      splitOption('the split to score (default: test or, if there is none, every annotated document)'),
    )
    .action(action(evaluate));

  const model = program.command('model').description('list, show, export, import or delete models');
  model.command('list').description("list the built-in models and the workspace's").action(action(list));
  model
    .command('export')
    .description('write a model, with its embeddings, as one file; it may hold patient data')
    .argument('<name>', 'the model')
    .requiredOption('--out <file>', 'the file to write, such as mine.chartmark')
    .action(action(exportFile));
  model
    .command('import')
    .description('check a model file and add it to the workspace')
    .argument('<file>', 'a file that "model export" wrote')
    .option('--name <name>', "a name for the model (default: the file's)")
    .action(action(importFile));
  addDeleteCommand(model, 'model', 'delete a model and the entities that it extracted');
}
