// Divides a corpus into training and held-out sentences, and chooses the words to be predicted.
import { UserError } from '../../../contract/errors.ts';
import type { Random } from '../../common/random.ts';
import { END, MARKERS, sentenceTokens, START, type CorpusIds } from './corpus-ids.ts';
import type { Recipe } from './presets.ts';

export const UNKNOWN = MARKERS;
const FIRST_WORD = UNKNOWN + 1;
const MIN_COUNT = 2;
const MIN_WORDS = 20;
export const HELD_OUT_SHARE = 0.05;
/** With fewer, one whole document would be too much of the corpus, so sentences are held out. */
const MIN_DOCUMENTS = 10;
/** Perplexity needs the full softmax, so it is measured on about this much of the held-out text. */
export const MEASURED_TOKENS = 12_000;

export interface TrainingText extends CorpusIds {
  /** Numbers of sentences. */
  training: number[];
  heldOut: number[];
  /** Whether `training` is only a sample of what is not held out. */
  isSample: boolean;
  /** Each type's place in the output vocabulary: the markers, the unknown word, then by falling count. */
  wordOfType: Int32Array;
  /** How often each word is a target in the training sentences, both directions together. */
  targetCounts: number[];
}

/** Sentences at random, until they hold this many tokens. */
function sample(ids: CorpusIds, sentences: number[], tokens: number, random: Random): number[] {
  const chosen: number[] = [];
  let held = 0;
  for (const sentence of random.shuffled(sentences)) {
    if (held >= tokens) break;
    chosen.push(sentence);
    held += sentenceTokens(ids, sentence).length;
  }
  return chosen;
}

function split(ids: CorpusIds, random: Random): Pick<TrainingText, 'training' | 'heldOut'> {
  const sentences = [...Array(ids.sentenceStarts.length - 1).keys()];
  const unitStarts =
    ids.documentStarts.length > MIN_DOCUMENTS ? ids.documentStarts : [...sentences, sentences.length];
  const units = random.shuffled([...Array(unitStarts.length - 1).keys()]);
  const isHeldOut = new Uint8Array(sentences.length);
  for (const unit of units.slice(0, Math.max(1, Math.round(units.length * HELD_OUT_SHARE)))) {
    isHeldOut.fill(1, unitStarts[unit], unitStarts[unit + 1]);
  }
  const heldOut = sample(
    ids,
    sentences.filter((sentence) => isHeldOut[sentence]),
    MEASURED_TOKENS,
    random,
  );
  return { training: sentences.filter((sentence) => !isHeldOut[sentence]), heldOut };
}

export function checkTrainable({ types, tokens, sentenceStarts }: CorpusIds, corpusName: string): void {
  const counts = new Uint32Array(types.length);
  for (const type of tokens) counts[type]++;
  const words = counts.filter((count) => count >= MIN_COUNT).length;
  if (words < MIN_WORDS) {
    const cause = `fewer than ${MIN_WORDS} different words occur in it at least ${MIN_COUNT} times`;
    throw new UserError('bad-input', `${corpusName} is too small to train on: ${cause}.`);
  }
  if (sentenceStarts.length <= 2) {
    throw new UserError('bad-input', `${corpusName} is one sentence. ELMo needs another to be measured on.`);
  }
}

export function prepareText(
  ids: CorpusIds,
  { vocabulary, mostTokens = Infinity }: Pick<Recipe, 'vocabulary' | 'mostTokens'>,
  random: Random,
): TrainingText {
  const { training: all, heldOut } = split(ids, random);
  const training = ids.tokens.length > mostTokens ? sample(ids, all, mostTokens, random) : all;
  const counts = new Uint32Array(ids.types.length);
  for (const sentence of training) for (const type of sentenceTokens(ids, sentence)) counts[type]++;
  const frequent = [...counts.keys()]
    .filter((type) => counts[type] >= MIN_COUNT)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, vocabulary);

  const wordOfType = new Int32Array(ids.types.length).fill(UNKNOWN);
  const targetCounts = Array<number>(FIRST_WORD + frequent.length).fill(0);
  for (const marker of [START, END]) {
    wordOfType[marker] = marker;
    targetCounts[marker] = training.length;
  }
  frequent.forEach((type, rank) => (wordOfType[type] = FIRST_WORD + rank));
  counts.forEach((count, type) => (targetCounts[wordOfType[type]] += 2 * count));
  return { ...ids, training, heldOut, isSample: training.length < all.length, wordOfType, targetCounts };
}
