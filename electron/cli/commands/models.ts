import { basename, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { linkScoreText } from '../../contract/concepts/link-wording.ts';
import { otherScores, trainingWarnings } from '../../contract/learning/model-facts.ts';
import { modelNameOf } from '../../contract/learning/model-file.ts';
import { ruleTables } from '../../contract/rule-tables.ts';
import { listJobs } from '../../engine/store/jobs.ts';
import { findModel, listModels } from '../../engine/workflows/models/catalogue.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { addLinkingOptions } from '../link-options.ts';
import { mixtureText, modelLines, scoreTable } from '../model-lines.ts';
import { splitOption, subcommand, type Options } from '../options.ts';
import { count, printResult, speed, table, tableLines } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

function shard(text: string): { index: number; of: number } {
  const [, index, of] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (!(index >= 1 && index <= of)) throw new InvalidArgumentError('It must be I/N, with I from 1 to N.');
  return { index, of };
}

async function extract(options: Options): Promise<void> {
  const result = await runCommand('extract', { ...options, vocabularies: options.vocabulary });
  printResult(options, result, [
    result.documents > 0 &&
      `Found ${count(result.entities, 'entity', 'entities')} in ${count(result.documents, 'document')}, at ${speed(result)}.`,
    (result.alreadyDone > 0 || result.documents === 0) &&
      `${count(result.alreadyDone, 'document')} had been done before.`,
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
    '',
    ...otherScores(result).map(
      ([name, { precision, recall, f1 }]) =>
        `${name}: precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}, F1 ${f1.toFixed(2)}.`,
    ),
    ...ruleTables(result).flatMap(tableLines),
    ...(result.links ? ['', linkScoreText(result.links)] : []),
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
    .map((model) => `${model.name} weighs: ${mixtureText(model)}.`);
  printResult(options, models, [
    ...table([['Model', 'Recipe', 'Embedding', 'Validation F1', 'Extracts in', 'Labels'], ...rows]),
    ...mixtures,
  ]);
}

async function show(options: Options, name: string): Promise<void> {
  const isBuiltIn = listModels(null).some((model) => model.name === name.toLowerCase());
  using workspace = options.workspace && !isBuiltIn ? await openWorkspace(options) : null;
  const { summary } = findModel(workspace, name);
  const warnings = trainingWarnings(summary, workspace ? listJobs(workspace) : []);
  printResult(options, { ...summary, warnings }, modelLines(summary, warnings));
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
  const extracting = subcommand(program, 'extract', extract)
    .description('run a model over a corpus and store its entities; run again, it does only what is missing')
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'the model', 'starter')
    .addOption(splitOption('only this split'))
    .option('--shard <I/N>', 'only the Ith of N shares of the corpus', shard);
  addLinkingOptions(extracting);

  subcommand(program, 'evaluate', evaluate)
    .description("score a model against a corpus's annotations, by label")
    .requiredOption('--corpus <name>', 'an annotated corpus')
    .requiredOption('--model <name>', 'the model')
    .addOption(
      splitOption('the split to score (default: test or, if there is none, every annotated document)'),
    )
    .option('--i2b2', "add the inexact score of i2b2 2010's own scorer, which misses some overlaps");

  const model = program.command('model').description('list, show, export, import or delete models');
  subcommand(model, 'list', list).description("list the built-in models and the workspace's");
  subcommand(model, 'show', show)
    .description("show how a model was trained, its scores and warnings, and a built-in model's card")
    .argument('<name>', 'the model');
  subcommand(model, 'export', exportFile)
    .description('write a model, with its embeddings, as one file; it may hold patient data')
    .argument('<name>', 'the model')
    .requiredOption('--out <file>', 'the file to write, such as mine.chartmark');
  subcommand(model, 'import', importFile)
    .description('check a model file and add it to the workspace')
    .argument('<file>', 'a file that "model export" wrote')
    .option('--name <name>', "a name for the model (default: the file's)");
  addDeleteCommand(model, 'model', 'delete a model and the entities that it extracted');
}
