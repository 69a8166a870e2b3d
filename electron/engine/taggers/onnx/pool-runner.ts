import { rowIn } from '../../common/floats.ts';
import type { SpanDecoder } from '../bio.ts';
import { decoderOf } from '../outputs.ts';
import { BATCH_SLOTS, tagWithScores, type AfterBatch } from '../tagging.ts';
import type { Span } from '../../text/document.ts';
import type { OnnxModel, Pool, TokenTable } from './messages.ts';
import { openSession, tensor, type Session, type Tensor } from '../../onnx/runtime.ts';
import { openWordCache, type WordCache } from './word-cache.ts';

/** Runs the network and decodes its scores, on the calling thread. */
export class PoolRunner {
  readonly #session: Session;
  readonly #words: WordCache | undefined;
  readonly #decoder: SpanDecoder;
  readonly #states: Record<string, Tensor> = {};

  private constructor(session: Session, words: WordCache | undefined, { decoding }: OnnxModel) {
    this.#session = session;
    this.#words = words;
    this.#decoder = decoderOf(decoding);
  }

  static async open(network: OnnxModel, threads: number): Promise<PoolRunner> {
    const words = network.words && (await openWordCache(network.words, threads));
    const runner = new PoolRunner(await openSession(network.model, threads), words, network);
    if (network.priming) await runner.#prime(network.priming);
    return runner;
  }

  tag({ table, tokens, lengths }: Pool, afterBatch: AfterBatch): Promise<Span[][]> {
    let at = 0;
    const sentences = Array.from(lengths, (length) => {
      const sentence = [];
      while (sentence.length < length)
        sentence.push({ text: tokens[at++], start: tokens[at++], end: tokens[at++] });
      return sentence;
    });
    const emissions = (batch: number[][]): Promise<Float32Array[]> => this.emissions(table, batch);
    return tagWithScores(
      { decoder: this.#decoder, batchSlots: BATCH_SLOTS, emissions },
      sentences,
      afterBatch,
    );
  }

  /** For each sentence of the table's rows, tokens × tags. */
  async emissions(table: TokenTable, sentences: number[][]): Promise<Float32Array[]> {
    const feeds = this.#words
      ? this.#feeds(this.#words.table, await this.#words.place(table, sentences))
      : this.#feeds(table, sentences);
    const { emissions } = await this.#session.run(feeds, ['emissions']);
    const scores = emissions.data as Float32Array;
    const stride = emissions.size / sentences.length;
    return sentences.map(({ length }, row) =>
      scores.subarray(row * stride, row * stride + length * this.#decoder.tags),
    );
  }

  async close(): Promise<void> {
    await this.#session.release();
    await this.#words?.close();
  }

  #feeds({ values, width }: TokenTable, sentences: number[][]): Record<string, Tensor> {
    const lengths = Int32Array.from(sentences, ({ length }) => length);
    const steps = Math.max(...lengths);
    const rows = new Int32Array(steps * sentences.length);
    sentences.forEach((sentence, index) => {
      for (let step = 0; step < sentence.length; step++)
        rows[step * sentences.length + index] = sentence[step];
    });
    return {
      table: tensor(values, [values.length / width, width]),
      rows: tensor(rows, [steps, sentences.length]),
      lengths: tensor(lengths, [sentences.length]),
      ...this.#states,
    };
  }

  async #prime({ states, table, sentences }: NonNullable<OnnxModel['priming']>): Promise<void> {
    for (const { name, size } of states) this.#states[name] = tensor(new Float32Array(size), [size]);
    const ends = await this.#session.run(this.#feeds(table, sentences));
    for (const { name, size, end, sentence } of states) {
      this.#states[name] = tensor(rowIn(ends[end].data as Float32Array, sentence, size).slice(), [size]);
    }
  }
}
