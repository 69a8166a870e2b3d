import { resolve } from 'node:path';
import type { Command } from 'commander';
import { calls } from '../../contract/calls.ts';
import {
  embeddingMethods,
  kindFacts,
  methodFacts,
  type KindName,
} from '../../contract/learning/embedding-kinds.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import { listEmbeddings } from '../../engine/workflows/models/catalogue.ts';
import type { EmbeddingInspector } from '../../engine/workflows/embeddings/inspect-embedding.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { choice, number, subcommand, type Options, type Run } from '../options.ts';
import { count, printResult, speed, table } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

const PRESETS = embeddingMethods.map(
  (method) => `${method}: ${Object.keys(methodFacts[method].presets).join(', ')}`,
);

function size({ width, words }: { width: number; words: number | null }, kind: KindName): string {
  return words === null ? `${kindFacts[kind].noun} ${width} wide` : `${count(words, 'word')}, ${width} wide`;
}

async function train(options: Options): Promise<void> {
  const result = await runCommand('embed-train', { ...options, corpora: options.corpus, settings: options });
  const { kind } = methodFacts[options.method as keyof typeof methodFacts];
  printResult(options, result, [
    `Trained ${result.name} (${size(result, kind)}) on ${count(result.tokens, 'token')}, at ${speed(result)}.`,
  ]);
}

async function tune(options: Options, elmo: string): Promise<void> {
  const result = await runCommand('embed-tune', {
    ...options,
    elmo,
    corpora: options.corpus,
    settings: options,
  });
  const [before, after, bigram] = [result.perplexityBefore, result.perplexity, result.bigramPerplexity].map(
    (value) => value.toFixed(1),
  );
  printResult(options, result, [
    `Tuned ${result.name} at ${speed(result)}, and kept epoch ${result.bestEpoch}.`,
    `Held-out perplexity went from ${before} to ${after}; a bigram model's is ${bigram}.`,
  ]);
}

async function importFile(options: Options, path: string): Promise<void> {
  const result = await runCommand('embed-import', { ...options, path: resolve(path) });
  const { kindAt } = await import('../../engine/embeddings/kinds.ts');
  printResult(options, result, [`Imported ${result.name}: ${size(result, kindAt(path))}.`]);
}

async function exportFile(options: Options, name: string): Promise<void> {
  const result = await runCommand('embed-export', { ...options, name, out: resolve(String(options.out)) });
  printResult(options, result, [`Wrote ${result.path}.`]);
}

async function inspect<Answer>(
  options: Options,
  ask: (inspector: EmbeddingInspector) => Promise<Answer>,
  viewed?: string,
): Promise<Answer> {
  using workspace = await openWorkspace(options);
  if (viewed) audit(workspace, { action: 'viewed', what: viewed });
  const { EmbeddingInspector } = await import('../../engine/workflows/embeddings/inspect-embedding.ts');
  return await ask(new EmbeddingInspector(workspace, options));
}

async function show(options: Options, name: string): Promise<void> {
  const query = calls['embeddings.show'].input.parse({ ...options, name });
  // Hundreds of numbers are of use only to a program.
  printResult({ json: true }, await inspect(options, (inspector) => inspector.show(query)), []);
}

async function neighbours(options: Options, name: string, word: string): Promise<void> {
  const query = calls['embeddings.neighbours'].input.parse({ ...options, name, word });
  const found = await inspect(
    options,
    (inspector) => inspector.neighbours(query),
    `Words of the embedding ${name}`,
  );
  const rows = found.neighbours.map((neighbour) => `${neighbour.similarity.toFixed(3)}  ${neighbour.word}`);
  printResult(options, found, [!found.known && `"${word}" is not in the vocabulary.`, ...rows]);
}

async function coverage(options: Options, name: string): Promise<void> {
  const query = calls['embeddings.coverage'].input.parse({ ...options, name });
  const found = await inspect(
    options,
    (inspector) => inspector.coverage(query),
    `Unknown words of ${query.corpus}`,
  );
  printResult(options, found, [
    `Unknown: ${found.unknownTokens} of ${count(found.tokens, 'token')}, and ${found.unknownTypes} of ${count(found.types, 'distinct word')}.`,
    ...found.frequentUnknown.map((unknown) => `${String(unknown.count).padStart(8)}  ${unknown.word}`),
  ]);
}

async function list(options: Options): Promise<void> {
  using workspace = options.workspace ? await openWorkspace(options) : null;
  const embeddings = listEmbeddings(workspace);
  printResult(
    options,
    embeddings,
    table([
      ['Embedding', 'Method', 'Size', 'Origin'],
      ...embeddings.map((one) => [one.name, one.method, size(one, one.kind), one.origin]),
    ]),
  );
}

export function addEmbedCommands(program: Command): void {
  const embed = program.command('embed').description('train, import and inspect word vectors and ELMo');
  const learner = (name: string, run: Run, description: string): Command =>
    subcommand(embed, name, run)
      .description(description)
      .requiredOption('--corpus <names...>', 'the corpora to learn from; test documents are left out')
      .requiredOption('--name <name>', 'a name for the new embedding')
      .option('--epochs <count>', 'passes over the text', number)
      .option('--seed <number>', 'the seed (default: 0)', number);

  learner('train', train, 'train an embedding from nothing')
    .addOption(choice('--method <method>', 'the kind of embedding', embeddingMethods).makeOptionMandatory())
    .option(
      '--preset <preset>',
      `the settings to start from; the first is the default (${PRESETS.join('; ')})`,
    )
    .option('--width <count>', 'numbers in a vector', number)
    .optionsGroup("Settings of word vectors, each by default the preset's:")
    .option('--window <words>', 'context on either side', number)
    .option('--min-count <count>', 'leave out words that are rarer than this', number)
    .addOption(choice('--architecture <architecture>', 'of word2vec or fastText', ['cbow', 'skip-gram']))
    .option('--learning-rate <rate>', 'the starting rate', number);

  learner('tune', tune, 'fine-tune an ELMo on your notes, keeping the epoch of lowest held-out perplexity')
    .argument('<elmo>', 'the ELMo to start from, which is not changed')
    .option('--freeze-token-encoder', 'tune only the LSTMs, which is quicker');

  subcommand(embed, 'import', importFile)
    .description('import word2vec, GloVe or fastText vectors (also gzipped), or an ELMo')
    .argument('<path>', "a vector file, or a folder with ELMo's options.json and HDF5 weights")
    .requiredOption('--name <name>', 'a name for it')
    .option('--max-words <count>', 'keep only the most frequent words', number);

  const ofOne = (name: string, run: Run, description: string): Command =>
    subcommand(embed, name, run).description(description).argument('<name>', 'the embedding');
  ofOne('export', exportFile, "write word2vec text, or ELMo's two files").requiredOption(
    '--out <path>',
    'a file, or for ELMo a folder',
  );
  ofOne('show', show, 'print the vectors of some tokens, exactly as typed, as JSON')
    .requiredOption('--text <text>', 'tokens with spaces between them')
    .addOption(choice('--state <state>', "ELMo's starting state", ['primed', 'zero']).default('primed'));
  ofOne('neighbours', neighbours, 'list the words that are nearest to one')
    .argument('<word>', 'the word')
    .option('--count <count>', 'how many (default: 10)', number);
  ofOne('coverage', coverage, "count a corpus's unknown words, and list the most frequent").requiredOption(
    '--corpus <name>',
    'the corpus',
  );
  subcommand(embed, 'list', list).description('list the embeddings');
  addDeleteCommand(embed, 'embedding', 'delete an embedding; models keep their own copies');
}
