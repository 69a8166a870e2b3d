import type { Document, Span } from '../text/document.ts';
import { segment, type Sentence } from '../text/segment.ts';
import { cutIntoBatches } from './batches.ts';
import { Decoder, tagCount } from './bio.ts';
import type { Network } from './network.ts';

/** A longer sentence is read in windows of this many tokens, each with some context on either side. */
const WINDOW = 160;
const CONTEXT = 20;
const BATCH_SENTENCES = 256;
const BATCH_SLOTS = 768;
/** Sentences of many notes are pooled up to this size, so that batches of even length can be cut. */
const POOL_TOKENS = 24_000;
const POOL_DOCUMENTS = 1000;

interface Window {
  words: string[];
  /** How many of the words are context before the part that counts. */
  lead: number;
  /** The part of the sentence's scores that this window fills. */
  scores: Float32Array;
}

/** The stretches in which the network reads a sentence, as [first read, first kept, end kept, end read]. */
export function windowsOf(length: number): [number, number, number, number][] {
  if (length <= WINDOW + 2 * CONTEXT) return [[0, 0, length, length]];
  return Array.from({ length: Math.ceil(length / WINDOW) }, (_, index) => {
    const [start, end] = [index * WINDOW, Math.min(length, (index + 1) * WINDOW)];
    return [Math.max(0, start - CONTEXT), start, end, Math.min(length, end + CONTEXT)];
  });
}

/** Each sentence's spans. The CRF sees a whole sentence, so an entity can cross from one window to the next. */
export async function tagSentences(
  network: Network,
  sentences: Sentence[],
  afterBatch: (shareDone: number) => Promise<void>,
): Promise<Span[][]> {
  const tags = tagCount(network.labels);
  const scores = sentences.map((sentence) => new Float32Array(sentence.length * tags));
  const windows = sentences.flatMap((sentence, index) =>
    windowsOf(sentence.length).map(([from, start, end, to]): Window => ({
      words: sentence.slice(from, to).map((token) => token.text),
      lead: start - from,
      scores: scores[index].subarray(start * tags, end * tags),
    })),
  );
  windows.sort((a, b) => a.words.length - b.words.length);
  const batches = cutIntoBatches(windows, BATCH_SENTENCES, BATCH_SLOTS);
  for (const [done, batch] of batches.entries()) {
    const emissions = await network.emissions(batch.map((window) => window.words));
    batch.forEach(({ lead, scores }, index) =>
      scores.set(emissions[index].subarray(lead * tags, lead * tags + scores.length)),
    );
    await afterBatch((done + 1) / batches.length);
  }
  const decoder = new Decoder(network.labels, network.crf.scores);
  return sentences.map((sentence, index) => decoder.spans(sentence, scores[index]));
}

export type Tagged<Source> = Source & { spans: Span[] };

/** Tags a stream of documents in bounded memory, however long each is. */
export class DocumentTagger {
  /** Over the whole stream, with the time that its reader and writer take. */
  tokensPerSecond = 0;
  readonly #network: Network;
  readonly #report: (characters: number) => Promise<void>;

  constructor(network: Network, report: (characters: number) => Promise<void>) {
    this.#network = network;
    this.#report = report;
  }

  /** Yields groups of finished documents, in the order in which they came. */
  async *tag<Source extends Pick<Document, 'text'>>(
    documents: AsyncIterable<Source> | Iterable<Source>,
  ): AsyncGenerator<Tagged<Source>[]> {
    const started = performance.now();
    const characters = { tagged: 0, beforeThisDocument: 0 };
    let pool: { sentence: Sentence; into: Span[] }[] = [];
    let complete: Tagged<Source>[] = [];
    let [tokens, pooledTokens] = [0, 0];

    const drain = async (offset: number): Promise<Tagged<Source>[]> => {
      const pooled = characters.beforeThisDocument + offset - characters.tagged;
      const found = await tagSentences(
        this.#network,
        pool.map(({ sentence }) => sentence),
        (share) => this.#report(Math.round(characters.tagged + share * pooled)),
      );
      found.forEach((spans, index) => pool[index].into.push(...spans));
      characters.tagged += pooled;
      tokens += pooledTokens;
      const finished = complete;
      [pool, pooledTokens, complete] = [[], 0, []];
      return finished;
    };

    await this.#report(0);
    for await (const document of documents) {
      const spans: Span[] = [];
      for (const sentence of segment(document.text)) {
        pool.push({ sentence, into: spans });
        pooledTokens += sentence.length;
        if (pooledTokens >= POOL_TOKENS) yield await drain(sentence[sentence.length - 1].end);
      }
      characters.beforeThisDocument += document.text.length;
      complete.push({ ...document, spans });
      if (complete.length >= POOL_DOCUMENTS) yield await drain(0);
    }
    yield await drain(0);
    this.tokensPerSecond = (1000 * tokens) / (performance.now() - started);
  }
}
