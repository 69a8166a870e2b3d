// Each gives a peer's speed and memory, or null without Python. The peers cut tokens a little differently, so
// their speeds are restated in Chartmark's tokens, and a ratio is one of times over the same notes.
import { join } from 'node:path';

export const PYTORCH_3_BY_256 = ['--layers', '3', '--units', '256', '--no-characters'];
export const PYTORCH_1_BY_200 = [];

function restated(bench, notes, run, pattern) {
  const count = () => Number(bench.peer(join(import.meta.dirname, 'count_tokens.py'), notes.folder).printed);
  const speed = Number(pattern.exec(run.printed)[1]);
  return {
    speed: (speed * notes.tokens) / bench.once(`tokens ${notes.folder}`, count),
    megabytes: run.megabytes,
  };
}

function pytorch(bench, shape, train, test, epochs) {
  const settings = ['--vectors', bench.vectors(), '--epochs', epochs, '--threads', bench.options.threads];
  return bench.peer('bilstm_crf.py', train.bratFolder, test.bratFolder, ...shape, ...settings);
}

export function pytorchTraining(bench, shape) {
  if (!bench.options.python) return null;
  const notes = bench.notes('train');
  return restated(
    bench,
    notes,
    pytorch(bench, shape, notes, bench.notes('dev'), bench.options.epochs),
    /trains (\d+)/,
  );
}

/** The script cannot tag without training, so it first learns for a moment. That is not timed. */
export function pytorchTagging(bench, shape) {
  if (!bench.options.python) return null;
  const notes = bench.notes('mtsamples');
  return restated(bench, notes, pytorch(bench, shape, bench.notes('dev'), notes, 1), /tags (\d+)/);
}

export function gensim(bench, method, epochs) {
  const notes = bench.notes('mtsamples');
  const settings = ['--method', method, '--epochs', epochs, '--threads', bench.options.threads];
  const run = bench.peer('word_vectors.py', notes.folder, '--out', bench.path('gensim.txt'), ...settings);
  return run && restated(bench, notes, run, /(\d+) tokens\/s/);
}

export function plainImport(bench) {
  const { folder, documents } = bench.notes('mtsamples');
  const run = bench.peer(join(import.meta.dirname, 'import_notes.py'), folder, bench.path('plain.db'));
  return run && { speed: documents / run.seconds, megabytes: run.megabytes };
}
