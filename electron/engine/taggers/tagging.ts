import type { Span } from '../text/document.ts';
import type { SegmenterEdition, Sentence } from '../text/segment.ts';
import { cutIntoBatches } from './batches.ts';
import type { SpanDecoder } from './bio.ts';
import type { Network } from './network.ts';

/** A longer sentence is read in windows of this many tokens, each with some context on either side. */
const WINDOW = 160;
const CONTEXT = 20;
const BATCH_SENTENCES = 256;
export const BATCH_SLOTS = 768;

/** Hears how far the work is. It may reject, to cancel it. */
export type AfterBatch = (shareDone: number) => Promise<void>;

/** A model that is ready to run, on whichever runtime. */
export interface SentenceTagger {
  /** Sentences of many notes are pooled up to this size, so that batches of even length can be cut. */
  readonly poolTokens: number;
  /** How many calls of `tag` may be under way. */
  readonly poolsAtOnce: number;
  /** Whether a whole note's abbreviations are to be made consistent afterwards. */
  readonly consistency: boolean;
  readonly segmenter: SegmenterEdition;
  tag(sentences: Sentence[], afterBatch: AfterBatch): Promise<Span[][]>;
}

interface Scoring<Word> {
  decoder: SpanDecoder;
  batchSlots: number;
  /** For each sentence, tokens × tags. */
  emissions(sentences: Word[][]): Promise<Float32Array[]>;
}

interface Window<Word> {
  words: Word[];
  /** How many of the words are context before the part that counts. */
  lead: number;
  /** The part of the sentence's scores that this window fills. */
  scores: Float32Array;
}

/** The stretches in which the network reads a sentence, as [first read, first kept, end kept, end read]. */
export function windowsOf(length: number): [number, number, number, number][] {
  if (length <= WINDOW + 2 * CONTEXT) return [[0, 0, length, length]];
  return Array.from({ length: Math.ceil(length / WINDOW) }, (_, index) => {
    const start = index * WINDOW;
    const end = Math.min(length, (index + 1) * WINDOW);
    return [Math.max(0, start - CONTEXT), start, end, Math.min(length, end + CONTEXT)];
  });
}

/** Each sentence's spans. The CRF sees a whole sentence, so an entity can cross from one window to the next. */
export async function tagWithScores<Word>(
  { decoder, batchSlots, emissions }: Scoring<Word>,
  sentences: { text: Word; start: number; end: number }[][],
  afterBatch: AfterBatch,
): Promise<Span[][]> {
  const { tags } = decoder;
  const all = new Float32Array(tags * sentences.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  const scores = sentences.map(({ length }) => all.subarray(at, (at += length * tags)));
  const windows = sentences.flatMap((sentence, index) =>
    windowsOf(sentence.length).map(([from, start, end, to]): Window<Word> => ({
      words: sentence.slice(from, to).map((token) => token.text),
      lead: start - from,
      scores: scores[index].subarray(start * tags, end * tags),
    })),
  );
  windows.sort((a, b) => a.words.length - b.words.length);
  const batches = cutIntoBatches(windows, BATCH_SENTENCES, batchSlots);
  for (const [done, batch] of batches.entries()) {
    const found = await emissions(batch.map((window) => window.words));
    batch.forEach(({ lead, scores }, index) =>
      scores.set(found[index].subarray(lead * tags, lead * tags + scores.length)),
    );
    await afterBatch((done + 1) / batches.length);
  }
  return sentences.map((sentence, index) => decoder.spans(sentence, scores[index]));
}

export async function tagSentences(
  network: Network,
  sentences: Sentence[],
  afterBatch: AfterBatch,
  { leastConfidence }: { leastConfidence?: number } = {},
): Promise<Span[][]> {
  const decoder = await network.decoder(leastConfidence);
  const emissions = (batch: string[][]): Promise<Float32Array[]> => network.emissions(batch);
  return tagWithScores({ decoder, batchSlots: BATCH_SLOTS, emissions }, sentences, afterBatch);
}
