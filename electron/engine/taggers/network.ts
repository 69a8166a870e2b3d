import * as tf from '@tensorflow/tfjs';
import type { SharedSettings } from '../../contract/learning/settings.ts';
import { floatsOf, type Bundle } from '../common/bundle.ts';
import type { Random } from '../common/random.ts';
import type { StorePart } from '../nn/kernels.ts';
import type { Linear } from '../nn/linear.ts';
import type { Parameter } from '../nn/parameter.ts';
import { chain, scoped, type Layer } from '../nn/pass.ts';
import type { Encoder } from './architecture.ts';
import type { Decoder } from './bio.ts';
import { Head } from './head.ts';
import { headPrefix, type Weights } from './weights.ts';

export interface Example {
  words: string[];
  tags: number[];
}

export interface Batch {
  examples: Example[];
  /** 0 for the network's own labels, and from 1 for each set that it learns alongside. */
  head: number;
}

/** An architecture's encoder, and an output layer for each set of labels. */
export class Network {
  readonly labels: string[];
  readonly encoder: Encoder;
  readonly parameters: Parameter[];
  readonly #leastConfidence: number;
  readonly #heads: Head[];

  constructor(
    labels: string[],
    encoder: Encoder,
    settings: SharedSettings,
    random: Random,
    alongside: string[][] = [],
  ) {
    this.labels = labels;
    this.encoder = encoder;
    this.#leastConfidence = settings.leastConfidence;
    this.#heads = [labels, ...alongside].map(
      (own, head) => new Head(headPrefix(head), own, encoder.width, settings, random),
    );
    this.parameters = [encoder.input, encoder, ...this.#heads].flatMap(({ parameters }) => parameters);
  }

  /** For each sentence, tokens × tags. */
  emissions(sentences: string[][], output: Linear = this.#heads[0].emission): Promise<Float32Array[]> {
    return scoped(async () => {
      let hidden = (await this.encoder.input.forward(sentences, null)).output;
      // Without a backward pass, nothing but each layer's output need be kept.
      for (const layer of this.#layers(sentences, output, null)) hidden = tf.tidy(() => layer(hidden).output);
      const scores = await hidden.data<'float32'>();
      let at = 0;
      return sentences.map(({ length }) => scores.subarray(at, (at += length * output.bias.shape[0])));
    });
  }

  decoder(leastConfidence = this.#leastConfidence): Promise<Decoder> {
    return this.#heads[0].decoder(leastConfidence);
  }

  /** Finds every gradient, and hands each parameter to `update`. The summed loss is all that leaves the device. */
  learn({ examples, head }: Batch, random: Random, update: (parameter: Parameter) => void): Promise<number> {
    const sentences = examples.map(({ words }) => words);
    return scoped(async () => {
      const embedded = await this.encoder.input.forward(sentences, random);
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
    return [...this.encoder.layers(lengths, random), (rows) => output.forward(rows)];
  }
}
