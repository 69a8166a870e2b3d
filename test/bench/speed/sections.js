// Each section measures one thing, back to back with its peer, and gives Markdown.
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CASINGS } from '../../../electron/engine/taggers/bilstm-crf/spelling.ts';
import { segment } from '../../../electron/engine/text/segment.ts';
import { sampleNotes } from '../../../electron/engine/workflows/import/samples.ts';
import { measure, root } from '../measure.js';
import { beside, besideHeader, NOTHING, percent, section, whole } from './markdown.js';
import {
  gensim,
  plainImport,
  PYTORCH_1_BY_200,
  PYTORCH_3_BY_256,
  pytorchTagging,
  pytorchTraining,
} from './peers.js';

/** The backward pass takes two products for each one of the forward pass. */
const PASSES_IN_TRAINING = 3;
const EMBEDDING_EPOCHS = { word2vec: 5, fasttext: 2 };
const COPIES = 10;
const LONG_NOTE_CHARACTERS = 5e6;
const STARTS = 5;

/** Multiplications and additions for one token, in the LSTMs as they are defined. */
function operations(bench, { settings: { depth, units, characterFilters } }) {
  const { width } = bench.chartmark('embed list').result.find(({ name }) => name === 'starter');
  const inputs = width + (characterFilters > 0 ? CASINGS + characterFilters : 0) + (depth - 1) * 2 * units;
  return 2 * (inputs + depth * units) * 8 * units;
}

function shareOfLimit(bench, model, speed, precision) {
  const { gpu, [precision]: cpu } = bench.limit();
  return percent((speed * operations(bench, model)) / (1e9 * (gpu ?? cpu)));
}

const named = ({ name, settings }) => `\`${name}\`, ${settings.depth} × ${settings.units}`;

function limit(bench) {
  const rows = Object.entries(bench.limit()).map(([kind, speed]) => [
    kind === 'gpu' ? 'GPU, float32' : `CPU, ${kind}`,
    whole(speed),
  ]);
  return section(
    'Peak matrix-multiplication rate',
    'The best time of a large square product: on ONNX Runtime for the CPU, and on TensorFlow.js for a GPU.',
    [['', 'Billion operations/s'], ...rows],
  );
}

function training(bench) {
  const rows = [
    ['stacked-crf', PYTORCH_3_BY_256],
    ['auto', PYTORCH_1_BY_200],
  ].map(([recipe, shape]) => {
    const { result, megabytes } = bench.train(recipe);
    const [speed, peer, model] = [result.tokensPerSecond, pytorchTraining(bench, shape), bench.model(recipe)];
    const used = shareOfLimit(bench, model, PASSES_IN_TRAINING * speed, 'float32');
    return [...beside(named(model), { speed, megabytes }, peer), used];
  });
  return section(
    'Training',
    `Epochs: ${bench.options.epochs}, over ${whole(bench.notes('train').tokens)} tokens of \`concepts\`. Both sides read the same word vectors, and neither counts validation.`,
    [[...besideHeader('tokens/s', 'PyTorch'), 'Share of peak rate'], ...rows],
  );
}

function tagging(bench) {
  const { folder, tokens } = bench.notes('mtsamples');
  const timed = ({ seconds, megabytes }) => ({ speed: tokens / seconds, megabytes });
  bench.importNotes();
  bench.train('stacked-crf');
  const rows = [
    ['stacked-crf', PYTORCH_3_BY_256],
    ['starter', PYTORCH_1_BY_200],
  ].flatMap(([name, shape]) => {
    const model = bench.model(name);
    const precision = bench.options.device === 'cpu' ? (model.quantisation?.precision ?? 'int8') : 'float32';
    const peer = pytorchTagging(bench, shape);
    const tag = timed(bench.chartmark(`tag --model ${name} --out`, bench.path('tagged.jsonl'), folder));
    const extract = timed(bench.chartmark(`extract --corpus mtsamples --model ${name}`));
    const row = (command, ours, ofTag) => [
      ...beside(`\`${command}\` with ${named(model)}, ${precision}`, ours, peer),
      shareOfLimit(bench, model, ours.speed, precision),
      ofTag,
    ];
    return [row('tag', tag, NOTHING), row('extract', extract, percent(extract.speed / tag.speed))];
  });
  return section(
    'Tagging',
    `${whole(tokens)} tokens of \`mtsamples\`. Chartmark's whole process is timed, and PyTorch from reading the text to having the spans. The share of the peak rate counts the first layer's input product for every token, though on the CPU it is taken once for each distinct word.`,
    [[...besideHeader('tokens/s', 'PyTorch'), 'Share of peak rate', 'Speed relative to `tag`'], ...rows],
  );
}

function memory(bench) {
  const { folder, tokens } = bench.notes('mtsamples');
  const row = (name, count, { seconds, megabytes }) => [
    name,
    whole(count),
    seconds.toFixed(1),
    whole(megabytes),
  ];
  const rows = [1, COPIES].map((copies) => {
    const corpus = `copies-${copies}`;
    for (let copy = 0; copy < copies; copy++)
      cpSync(folder, bench.path(`${corpus}/${copy}`), { recursive: true });
    bench.chartmark(`import --corpus ${corpus}`, bench.path(corpus));
    return row(
      `\`extract\`, ${copies} × \`mtsamples\``,
      copies * tokens,
      bench.chartmark(`extract --corpus ${corpus}`),
    );
  });
  const texts = globSync(join(folder, '*.txt'))
    .sort()
    .map((file) => readFileSync(file, 'utf8'));
  const text = texts.join(' ').replace(/\s+/g, ' ').slice(0, LONG_NOTE_CHARACTERS);
  writeFileSync(bench.path('long.txt'), text);
  const long = row(
    `\`tag\`, one line of ${(text.length / 1e6).toFixed(1)} million characters`,
    segment(text).reduce((sum, { length }) => sum + length, 0),
    bench.chartmark('tag --out', bench.path('tagged.jsonl'), bench.path('long.txt')),
  );
  return section('Memory', 'With `starter`.', [['', 'Tokens', 'Seconds', 'MB'], ...rows, long]);
}

function start(bench) {
  const note = bench.path('one-note.txt');
  writeFileSync(note, sampleNotes().find(({ id }) => id === 'emergency-chest-pain').text);
  const words = ['run', '-s', 'chartmark', '--', 'tag', note, '--device', bench.options.device];
  const [first, ...later] = Array.from(
    { length: 1 + STARTS },
    () => measure('npm', words, { cwd: root }).seconds,
  );
  return section('One note', '`npm run -s chartmark -- tag NOTE`, from start to exit.', [
    ['', 'Seconds'],
    ['The first run', first.toFixed(2)],
    [`The median of ${STARTS} more`, later.sort((a, b) => a - b)[Math.floor(STARTS / 2)].toFixed(2)],
  ]);
}

function embedding(bench) {
  bench.importNotes();
  const rows = Object.entries(EMBEDDING_EPOCHS).map(([method, epochs]) => {
    const { result, megabytes } = bench.chartmark(
      `embed train --corpus mtsamples --method ${method} --name ${method} --epochs ${epochs}`,
    );
    return beside(
      `${method}, ${epochs} epochs`,
      { speed: result.tokensPerSecond, megabytes },
      gensim(bench, method, epochs),
    );
  });
  return section(
    'Word vectors',
    "Width 256, on `mtsamples`. Chartmark's time includes reading and tokenising, and gensim's does not. This work is on scattered rows, so the peak rate does not apply.",
    [besideHeader('tokens/s', 'gensim'), ...rows],
  );
}

function importing(bench) {
  const { documents } = bench.notes('mtsamples');
  const { seconds, megabytes } = bench.importNotes();
  return section(
    'Import',
    `${whole(documents)} notes of \`mtsamples\`, each whole process timed. Python puts them in an SQLite full-text index, with no passphrase, encryption, checks or report.`,
    [
      besideHeader('notes/s', 'Python'),
      beside('Plain text', { speed: documents / seconds, megabytes }, plainImport(bench)),
    ],
  );
}

export const sections = { limit, start, import: importing, training, tagging, memory, embedding };
