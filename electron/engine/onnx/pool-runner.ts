import type { SpanDecoder } from '../taggers/bio.ts';
import { decoderOf } from '../taggers/outputs.ts';
import { tagWithScores, type AfterBatch } from '../taggers/tagging.ts';
import type { Span } from '../text/document.ts';
import { endOf, type Plan, type Pool, type TokenTable } from './plan.ts';
import { openSession, tensor, type Session, type Tensor } from './runtime.ts';
import { WordGates } from './word-gates.ts';

/** Runs the network and decodes its scores, on the calling thread. */
export class PoolRunner {
  readonly #session: Session;
  readonly #words: WordGates | null;
  readonly #decoder: SpanDecoder;
  readonly #batchSlots: number;
  readonly #states: Record<string, Tensor> = {};

  private constructor(session: Session, words: WordGates | null, { decoding, batchSlots }: Plan) {
    this.#session = session;
    this.#words = words;
    this.#decoder = decoderOf(decoding);
    this.#batchSlots = batchSlots;
  }

  static async open(plan: Plan, threads: number): Promise<PoolRunner> {
    const words = plan.words && (await WordGates.open(plan.words, plan.batchSlots, threads));
    const runner = new PoolRunner(await openSession(plan.model, threads), words, plan);
    if (plan.priming) await runner.#prime(plan.priming);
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
    return tagWithScores(
      {
        decoder: this.#decoder,
        batchSlots: this.#batchSlots,
        emissions: (batch) => this.emissions(table, batch),
      },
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
    const [scores, stride] = [emissions.data as Float32Array, emissions.size / sentences.length];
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

  async #prime({ states, table, readings }: NonNullable<Plan['priming']>): Promise<void> {
    for (const { name, size } of states) this.#states[name] = tensor(new Float32Array(size), [size]);
    const ends = await this.#session.run(this.#feeds(table, readings));
    for (const state of states) {
      const { name, size, direction } = state;
      const values = ends[endOf(state)].data as Float32Array;
      this.#states[name] = tensor(values.slice(direction * size, (direction + 1) * size), [size]);
    }
  }
}
