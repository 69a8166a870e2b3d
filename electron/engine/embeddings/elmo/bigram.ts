// The baseline that a tuned ELMo should beat: a bigram model with interpolated, modified Kneser-Ney smoothing.
import { END, sentenceTokens, START } from './corpus-ids.ts';
import { heldOutStreams } from './streams.ts';
import type { TrainingText } from './training-text.ts';

type EachPair = (visit: (context: number, word: number, count: number) => void) => void;

/** Sorting needs four bytes a token, far less than a map. The vocabulary must be under 65,536 words. */
function trainingPairs(text: TrainingText): EachPair {
  const keys = new Uint32Array(text.tokens.length + text.training.length);
  let length = 0;
  for (const sentence of text.training) {
    let context = START;
    for (const type of sentenceTokens(text, sentence)) {
      keys[length++] = pairKey(context, text.wordOfType[type]);
      context = text.wordOfType[type];
    }
    keys[length++] = pairKey(context, END);
  }
  keys.subarray(0, length).sort();
  return (visit) => {
    for (let first = 0, end = 0; first < length; first = end) {
      while (end < length && keys[end] === keys[first]) end++;
      visit(keys[first] >>> 16, keys[first] & 0xffff, end - first);
    }
  };
}

function pairKey(context: number, word: number): number {
  return context * 2 ** 16 + word;
}

/** Chen and Goodman's discounts for counts of 0, 1, 2, and 3 or more. */
function discountsOf(eachPair: EachPair): number[] {
  const seen = [0, 0, 0, 0, 0, 0];
  eachPair((_context, _word, count) => seen[Math.min(count, 5)]++);
  const ratio = seen[1] / (seen[1] + 2 * seen[2]);
  const estimates = [1, 2, 3].map((count) => count - ((count + 1) * ratio * seen[count + 1]) / seen[count]);
  // A tiny corpus can lack the counts that the estimates need.
  return [0, ...estimates.map((discount) => (discount > 0 ? discount : 0.75))];
}

/** The chance of each of the `wanted` pairs' words after its context. */
export function kneserNey(eachPair: EachPair, words: number, wanted: [number, number][]): number[] {
  const discounts = discountsOf(eachPair);
  const counts = new Map(wanted.map((pair) => [pairKey(...pair), 0]));
  const [totals, spared, contextsOfWord] = [0, 1, 2].map(() => new Float64Array(words));
  let distinctPairs = 0;
  eachPair((context, word, count) => {
    totals[context] += count;
    spared[context] += discounts[Math.min(count, 3)];
    contextsOfWord[word]++;
    distinctPairs++;
    if (counts.has(pairKey(context, word))) counts.set(pairKey(context, word), count);
  });
  return wanted.map(([context, word]) => {
    const continuation = (contextsOfWord[word] + 1 / words) / (distinctPairs + 1);
    if (totals[context] === 0) return continuation;
    const count = counts.get(pairKey(context, word))!;
    return (count - discounts[Math.min(count, 3)] + spared[context] * continuation) / totals[context];
  });
}

/** Over exactly the held-out targets, in both directions, on which ELMo's perplexity is measured. */
export function bigramPerplexity(text: TrainingText): number {
  const streams = heldOutStreams(text);
  const wanted: [number, number][][] = [[], []];
  for (let index = 0; index < streams.windows; index++) {
    const { inputs, targets } = streams.window(index);
    inputs.forEach((type, at) =>
      wanted[at < inputs.length / 2 ? 0 : 1].push([text.wordOfType[type], targets[at]]),
    );
  }
  const forward = trainingPairs(text);
  const backward: EachPair = (visit) => forward((first, second, count) => visit(second, first, count));
  const chances = [forward, backward].flatMap((pairs, direction) =>
    kneserNey(pairs, text.targetCounts.length, wanted[direction]),
  );
  return Math.exp(-chances.reduce((sum, chance) => sum + Math.log(chance), 0) / chances.length);
}
