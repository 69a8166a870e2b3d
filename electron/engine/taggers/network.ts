import * as tf from '@tensorflow/tfjs';
import type { TaggerSettings } from '../../contract/learning/settings.ts';
import { floatsOf, type Bundle } from '../common/bundle.ts';
import type { Random } from '../common/random.ts';
import type { Input } from '../embeddings/inputs/input.ts';
import { BatchNorm } from '../nn/batch-norm.ts';
import { dropout } from '../nn/dropout.ts';
import { kernels, type StorePart } from '../nn/kernels.ts';
import type { Linear } from '../nn/linear.ts';
import { BiLstm } from '../nn/lstm.ts';
import type { Parameter } from '../nn/parameter.ts';
import { chain, scoped, type Layer } from '../nn/pass.ts';
import type { Decoder } from './bio.ts';
import { Head } from './head.ts';
import { headPrefix } from './saved-model.ts';

export type Weights = Record<string, Float32Array>;

export interface Example {
  words: string[];
  tags: number[];
}

export interface Batch {
  examples: Example[];
  /** 0 for the network's own labels, and from 1 for each set that it learns alongside. */
  head: number;
}

/** An input, stacked BiLSTMs, and an output layer for each set of labels. */
export class Network {
  readonly labels: string[];
  readonly input: Input;
  readonly parameters: Parameter[];
  readonly #settings: TaggerSettings;
  readonly #norm: BatchNorm | null;
  readonly #encoder: BiLstm[];
  readonly #heads: Head[];

  constructor(
    labels: string[],
    input: Input,
    settings: TaggerSettings,
    random: Random,
    alongside: string[][] = [],
  ) {
    this.labels = labels;
    this.input = input;
    this.#settings = settings;
    this.#norm = settings.batchNorm ? new BatchNorm('norm', input.width) : null;
    this.#encoder = Array.from(
      { length: settings.depth },
      (_, level) =>
        new BiLstm(`lstm.${level}`, level === 0 ? input.width : 2 * settings.units, settings, random),
    );
    this.#heads = [labels, ...alongside].map(
      (own, head) => new Head(headPrefix(head), own, settings, random),
    );
    this.parameters = [input, this.#norm, ...this.#encoder, ...this.#heads].flatMap(
      (part) => part?.parameters ?? [],
    );
  }

  /** For each sentence, tokens × tags. */
  emissions(sentences: string[][], output: Linear = this.#heads[0].emission): Promise<Float32Array[]> {
    return scoped(async () => {
      let hidden = (await this.input.forward(sentences, null)).output;
      // Without a backward pass, nothing but each layer's output need be kept.
      for (const layer of this.#layers(sentences, output, null)) hidden = tf.tidy(() => layer(hidden).output);
      const scores = await hidden.data<'float32'>();
      let at = 0;
      return sentences.map(({ length }) => scores.subarray(at, (at += length * output.bias.shape[0])));
    });
  }

  decoder(leastConfidence = this.#settings.leastConfidence): Promise<Decoder> {
    return this.#heads[0].decoder(leastConfidence);
  }

  /** Finds every gradient, and hands each parameter to `update`. The summed loss is all that leaves the device. */
  learn({ examples, head }: Batch, random: Random, update: (parameter: Parameter) => void): Promise<number> {
    const sentences = examples.map(({ words }) => words);
    return scoped(async () => {
      const embedded = await this.input.forward(sentences, random);
      const pass = chain(this.#layers(sentences, this.#heads[head].emission, random), embedded.output);
      const { loss, gradient } = this.#heads[head].loss(
        pass.output,
        examples.map(({ tags }) => tags),
      );
      embedded.backward(pass.backward(gradient));
      this.parameters.forEach(update);
      return (await loss.data())[0];
    });
  }

  async readWeights(part: StorePart = 'value'): Promise<Weights> {
    return Object.fromEntries(
      await Promise.all(this.parameters.map(async ({ name, store }) => [name, await store.read(part)])),
    );
  }

  writeWeights(weights: Bundle['arrays'], part: StorePart = 'value'): void {
    for (const { name, store } of this.parameters) store.write(part, floatsOf(weights, name));
  }

  dispose(): void {
    for (const { store } of this.parameters) store.dispose();
  }

  #layers(sentences: string[][], output: Linear, random: Random | null): Layer[] {
    const lengths = sentences.map(({ length }) => length);
    const sequences = { lengths, recurrence: kernels().recurrence(lengths), random };
    const [norm, { dropout: inner, outerDropout: outer }] = [this.#norm, this.#settings];
    return [
      ...(norm ? [(rows: tf.Tensor2D) => norm.forward(rows, random !== null)] : []),
      ...this.#encoder.flatMap((lstm, level): Layer[] => [
        (rows) => dropout(rows, level === 0 ? 0 : inner, random),
        (rows) => lstm.forward(rows, sequences),
      ]),
      (rows) => dropout(rows, outer, random),
      (rows) => output.forward(rows),
    ];
  }
}
