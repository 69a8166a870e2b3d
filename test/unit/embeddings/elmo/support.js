import { UserError } from '../../../../electron/contract/errors.ts';
import { decodeBundle, encodeBundle } from '../../../../electron/engine/common/bundle.ts';
import { Random } from '../../../../electron/engine/common/random.ts';
import { Elmo } from '../../../../electron/engine/embeddings/elmo/elmo.ts';
import { startingWeights } from '../../../../electron/engine/embeddings/elmo/starting-weights.ts';

export function tinyOptions({ lstm = {}, cnn = {} } = {}) {
  return {
    lstm: {
      dim: 5,
      projection_dim: 4,
      n_layers: 2,
      cell_clip: 3,
      proj_clip: 3,
      use_skip_connections: true,
      ...lstm,
    },
    char_cnn: {
      activation: 'relu',
      embedding: { dim: 3 },
      filters: [
        [1, 2],
        [2, 3],
        [4, 2],
      ],
      n_highway: 2,
      n_characters: 262,
      max_characters_per_token: 12,
      ...cnn,
    },
  };
}

/** No array is constant, so that a misplaced one shows. */
export function randomArrays(options, seed = 1) {
  const random = new Random(seed);
  const arrays = Object.entries(startingWeights(options, random));
  return Object.fromEntries(arrays.map(([name, { length }]) => [name, random.uniformArray(length, 0.7)]));
}

export const tinyElmo = (options = tinyOptions()) => new Elmo(options, randomArrays(options));

export function throughBytes(bundle) {
  const bytes = Buffer.concat([...encodeBundle(bundle)]);
  return decodeBundle([bytes], bytes.length, 'The bundle');
}

export function largestDifference(first, second) {
  if (first.length !== second.length) return Infinity;
  return first.reduce((most, value, at) => Math.max(most, Math.abs(value - second[at])), 0);
}

/** Invented sentences in which the last word follows from the first, which no bigram can know. */
export function inventedCorpus({ documents, sentences, seed = 1, verbs = ['needs', 'takes', 'had'] }) {
  const random = new Random(seed);
  const causes = 'pain fever cough asthma gout angina nausea acne'.split(' ');
  const drugs = 'codeine aspirin syrup inhaler colchicine nitrate ginger cream'.split(' ');
  const times = 'today again nightly often'.split(' ');
  const pick = (words) => words[random.below(words.length)];
  const sentence = () => {
    const kind = random.below(causes.length);
    return [causes[kind], pick(times), pick(verbs), drugs[kind], '.'];
  };
  const all = Array.from({ length: documents }, () => Array.from({ length: sentences }, sentence));
  return () => all;
}

/** `stopsAt` is asked at each report of progress whether the user cancels there. */
export function newRun({ device, slot = { saved: null }, stopsAt = () => false } = {}) {
  const [points, warnings] = [[], []];
  const monitor = {
    async progress(...report) {
      if (stopsAt(...report)) throw new UserError('cancelled', 'Cancelled.');
    },
    point: (point) => points.push(point),
    warn: (message) => warnings.push(message),
  };
  const checkpoints = { save: (bundle) => (slot.saved = throughBytes(bundle)), load: () => slot.saved };
  return {
    monitor,
    checkpoints,
    corpusName: 'ward-notes',
    compute: { device, threads: 1 },
    points,
    warnings,
    slot,
  };
}
