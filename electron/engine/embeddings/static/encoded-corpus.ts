// A corpus as a vocabulary and batches of word numbers.
import { UserError } from '../../../contract/errors.ts';
import type { Monitor } from '../../common/monitor.ts';
import { normalise } from '../../text/normalise.ts';
import type { TokenisedCorpus } from '../corpus.ts';
import { byFrequency } from './frequency.ts';
import { MAX_WORDS } from './word-vectors.ts';

export const SENTENCE_END = -1;
/** A longer sentence is cut into pieces. */
export const LONGEST_SENTENCE = 1000;
const BATCH_TARGET = 10_000;
export const LONGEST_BATCH = BATCH_TARGET + LONGEST_SENTENCE + 1;
/** At four bytes each. A longer corpus is read again for each pass. */
export const TOKENS_KEPT_IN_MEMORY = 100_000_000;
const SPELLINGS_REMEMBERED = 2_000_000;

export interface EncodedCorpus {
  /** The words at the minimum count, most frequent first. */
  words: string[];
  counts: number[];
  /** All tokens, the rare ones included. */
  tokens: number;
  /** The batches' total length. */
  length: number;
  /** Positions in `words`, with SENTENCE_END after each sentence. Rare words are left out. */
  batches(): Iterable<Int32Array>;
}

/** Numbers the normalised words in order of first sight. */
class Lexicon {
  readonly ids = new Map<string, number>();
  readonly #idsBySpelling = new Map<string, number>();

  idOf(token: string): number {
    return this.#idsBySpelling.get(token) ?? this.#learn(token);
  }

  #learn(token: string): number {
    // A copy, because a slice of a note would keep the whole note in memory.
    const spelling = Buffer.from(token).toString();
    const word = normalise(spelling, 'clinical');
    if (this.ids.size === MAX_WORDS) {
      const limit = MAX_WORDS.toLocaleString('en');
      throw new UserError('bad-input', `The corpus has over ${limit} different words. Train on part of it.`);
    }
    const id = this.ids.get(word) ?? this.ids.size;
    this.ids.set(word, id);
    if (this.#idsBySpelling.size === SPELLINGS_REMEMBERED) this.#idsBySpelling.clear();
    this.#idsBySpelling.set(spelling, id);
    return id;
  }
}

function* batchesOfIds(corpus: TokenisedCorpus, lexicon: Lexicon): Generator<Int32Array> {
  const batch = new Int32Array(LONGEST_BATCH);
  let length = 0;
  for (const document of corpus()) {
    for (const sentence of document) {
      for (let start = 0; start < sentence.length; start += LONGEST_SENTENCE) {
        const end = Math.min(sentence.length, start + LONGEST_SENTENCE);
        for (let at = start; at < end; at++) batch[length++] = lexicon.idOf(sentence[at]);
        batch[length++] = SENTENCE_END;
        if (length < BATCH_TARGET) continue;
        yield batch.slice(0, length);
        length = 0;
      }
    }
  }
  if (length > 0) yield batch.slice(0, length);
}

/** Rewrites ids as rows in place, closing the gaps that rare words leave. */
function toRows(batch: Int32Array, rowOfId: Int32Array): Int32Array {
  let length = 0;
  for (let at = 0; at < batch.length; at++) {
    const id = batch[at];
    if (id === SENTENCE_END) batch[length++] = SENTENCE_END;
    else if (rowOfId[id] >= 0) batch[length++] = rowOfId[id];
  }
  return batch.subarray(0, length);
}

export async function encodeCorpus(
  corpus: TokenisedCorpus,
  minCount: number,
  monitor: Monitor,
  tokensKept = TOKENS_KEPT_IN_MEMORY,
): Promise<EncodedCorpus> {
  const lexicon = new Lexicon();
  const countOfId: number[] = [];
  let kept: Int32Array[] | null = [];
  let tokens = 0;
  let sentences = 0;
  for (const batch of batchesOfIds(corpus, lexicon)) {
    while (countOfId.length < lexicon.ids.size) countOfId.push(0);
    const ends = countInto(countOfId, batch);
    sentences += ends;
    tokens += batch.length - ends;
    if (tokens > tokensKept) kept = null;
    kept?.push(batch);
    await monitor.progress('Counting words', tokens, null);
  }

  const vocabulary = lexicon.ids
    .entries()
    .map(([word, id]) => ({ word, id, count: countOfId[id] }))
    .filter(({ count }) => count >= minCount)
    .toArray()
    .sort(byFrequency);
  const rowOfId = new Int32Array(countOfId.length).fill(-1);
  vocabulary.forEach(({ id }, row) => (rowOfId[id] = row));
  const counts = vocabulary.map(({ count }) => count);
  const inMemory = kept?.map((batch) => toRows(batch, rowOfId));
  return {
    words: vocabulary.map(({ word }) => word),
    counts,
    tokens,
    length: counts.reduce((sum, count) => sum + count, sentences),
    batches: () => inMemory ?? batchesOfIds(corpus, lexicon).map((batch) => toRows(batch, rowOfId)),
  };
}

/** Returns the number of sentence ends. */
function countInto(countOfId: number[], batch: Int32Array): number {
  let ends = 0;
  for (let at = 0; at < batch.length; at++) {
    if (batch[at] === SENTENCE_END) ends++;
    else countOfId[batch[at]]++;
  }
  return ends;
}
