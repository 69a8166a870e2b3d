import { recipeSettings } from '../../../../electron/contract/learning/settings.ts';
import { Random } from '../../../../electron/engine/common/random.ts';
import { WordVectors } from '../../../../electron/engine/embeddings/static/word-vectors.ts';
import { modelBundle } from '../../../../electron/engine/taggers/saved-model.ts';
import { segment } from '../../../../electron/engine/text/segment.ts';
import { inventedNotes } from '../../../support/notes.js';
import { tinyElmo, tinyOptions } from '../../embeddings/elmo/support.js';
import { bilstmNetwork, elmoPart, vectorsPart } from '../support.js';

export const carryOn = async () => {};
export const sentencesOf = (text) => [...segment(text)];

export const SENTENCES = sentencesOf(
  `${inventedNotes(2)
    .map(({ text }) => text)
    .join(' ')}\n\nFever\n\nHbA1c 7.5%, naïve to PSEUDOPSEUDOHYPOPARATHYROIDISM q6h 😀.`,
);

const WORDS = 'the patient fever pain we started for today . on he takes at home there is no of'.split(' ');

export function words({ width = 4, ngrams = false, tunedWords = [] } = {}) {
  const random = new Random(width);
  const scheme = { shortest: 3, longest: 4, buckets: 50, stored: Int32Array.from(Array(50).keys()) };
  const vectors = new WordVectors({
    words: WORDS,
    width,
    vectors: random.normalArray(WORDS.length * width, 1),
    normalisation: 'clinical',
    ngrams: ngrams ? { ...scheme, vectors: random.normalArray(50 * width, 1) } : undefined,
  });
  return { ...vectorsPart(vectors, tunedWords), saved: vectors.toSaved() };
}

export function elmo(options) {
  const tiny = tinyElmo(tinyOptions(options));
  return { ...elmoPart(tiny), saved: tiny.toSaved() };
}

/** A tagger whose weights are all random, so that a misplaced one shows. */
export async function randomModel(join, parts, { recipe = 'stacked-crf', ...given } = {}) {
  const random = new Random(3);
  const settings = { ...recipeSettings[recipe], depth: 1, units: 7, ...given };
  const [labels, embeddings] = [['problem', 'treatment'], { join, parts }];
  const network = bilstmNetwork(labels, embeddings, settings, { random });
  const weights = Object.entries(await network.readWeights());
  const drawn = (name, length) =>
    random.uniformArray(length, 0.7).map((value) => (name === 'norm.variance' ? value + 0.8 : value));
  network.writeWeights(Object.fromEntries(weights.map(([name, { length }]) => [name, drawn(name, length)])));
  const summary = {
    ...{ createdAt: '', recipe, settings, labels, embedding: '', mixture: [], corpus: '' },
    ...{ trainingDocuments: 0, bestEpoch: 0, validationF1: null, curve: [], card: null },
    ...{ from: null, pretrain: [], alongside: [], unknownWords: null, estimate: null },
  };
  const saved = parts.map((part) => part.saved);
  const learned = {
    weights: await network.readWeights(),
    alongsideLabels: [],
    tunedWords: parts.map(({ tunedWords }) => tunedWords),
  };
  return { network, bundle: modelBundle({ summary, learnedFrom: [] }, { join, parts: saved }, learned) };
}

/** A random tagger whose entities follow from the words, and not from its biases and transitions alone. */
export async function decisiveBundle(parts, settings) {
  const { bundle } = await randomModel('alone', parts, settings);
  for (const [name, values] of Object.entries(bundle.arrays))
    if (/^weights.*bias$/.test(name)) values.fill(0);
  bundle.arrays['weights/emission.weights'].forEach((weight, at, all) => (all[at] = 10 * weight));
  return bundle;
}
