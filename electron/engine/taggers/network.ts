import * as tf from '@tensorflow/tfjs';
import type { TaggerSettings } from '../../contract/learning.ts';
import { floatsOf, type Bundle } from '../common/bundle.ts';
import type { Random } from '../common/random.ts';
import type { Input } from '../embeddings/inputs/input.ts';
import { Crf } from '../nn/crf.ts';
import { dropout } from '../nn/dropout.ts';
import { Linear } from '../nn/linear.ts';
import { BiLstm } from '../nn/lstm.ts';
import type { Trainable } from '../nn/parameter.ts';
import { chain, scoped, type Layer } from '../nn/pass.ts';
import { Recurrence } from '../nn/recurrence.ts';
import { tagCount } from './bio.ts';

export type NetworkShape = Pick<TaggerSettings, 'depth' | 'units' | 'dropout' | 'outerDropout'>;
export type Weights = Record<string, Float32Array>;

export interface Example {
  words: string[];
  tags: number[];
}

/** An input, stacked BiLSTMs, a linear layer and a CRF. */
export class Network {
  readonly labels: string[];
  readonly input: Input;
  readonly crf: Crf;
  readonly parameters: Trainable[];
  readonly #shape: NetworkShape;
  readonly #encoder: BiLstm[];
  readonly #emission: Linear;

  constructor(labels: string[], input: Input, shape: NetworkShape, random: Random) {
    this.labels = labels;
    this.input = input;
    this.#shape = shape;
    this.#encoder = Array.from(
      { length: shape.depth },
      (_, level) =>
        new BiLstm(`lstm.${level}`, level === 0 ? input.width : 2 * shape.units, shape.units, random),
    );
    this.#emission = new Linear('emission', 2 * shape.units, tagCount(labels), random);
    this.crf = new Crf(tagCount(labels), random);
    this.parameters = [input, ...this.#encoder, this.#emission, this.crf].flatMap<Trainable>(
      (part) => part.parameters,
    );
  }

  /** For each sentence, tokens × tags. */
  async emissions(sentences: string[][]): Promise<Float32Array[]> {
    const { values } = await this.input.forward(sentences, null);
    return scoped(async () => {
      let hidden = this.#asRows(values);
      // Without a backward pass, nothing but each layer's output need be kept.
      for (const layer of this.#layers(sentences, null)) hidden = tf.tidy(() => layer(hidden).output);
      return this.#bySentence(await hidden.data<'float32'>(), sentences);
    });
  }

  /** Finds a batch's summed loss and every gradient, then hands each parameter to `update`. */
  async learn(batch: Example[], random: Random, update: (parameter: Trainable) => void): Promise<number> {
    const sentences = batch.map((example) => example.words);
    const embedded = await this.input.forward(sentences, random);
    return scoped(async () => {
      const pass = chain(this.#layers(sentences, random), this.#asRows(embedded.values));
      const emissions = this.#bySentence(await pass.output.data<'float32'>(), sentences);
      const gradient = new Float32Array(pass.output.size);
      const gradients = this.#bySentence(gradient, sentences);
      const loss = batch.reduce(
        (sum, { tags }, index) => sum + this.crf.learn(emissions[index], tags, gradients[index]),
        0,
      );
      embedded.backward(await pass.backward(tf.tensor2d(gradient, pass.output.shape)).data<'float32'>());
      this.parameters.forEach(update);
      return loss;
    });
  }

  readWeights(): Weights {
    return Object.fromEntries(this.parameters.map((parameter) => [parameter.name, parameter.read()]));
  }

  writeWeights(weights: Bundle['arrays']): void {
    for (const parameter of this.parameters) parameter.write(floatsOf(weights, parameter.name));
  }

  dispose(): void {
    for (const parameter of this.parameters) parameter.dispose();
  }

  #layers(sentences: string[][], random: Random | null): Layer[] {
    const recurrence = new Recurrence(sentences.map((sentence) => sentence.length));
    const { dropout: inner, outerDropout: outer } = this.#shape;
    return [
      ...this.#encoder.flatMap((lstm, level): Layer[] => [
        (rows) => dropout(rows, level === 0 ? 0 : inner, random),
        (rows) => lstm.forward(rows, recurrence),
      ]),
      (rows) => dropout(rows, outer, random),
      (rows) => this.#emission.forward(rows),
    ];
  }

  #asRows(values: Float32Array): tf.Tensor2D {
    return tf.tensor2d(values, [values.length / this.input.width, this.input.width]);
  }

  #bySentence(scores: Float32Array, sentences: string[][]): Float32Array[] {
    let at = 0;
    return sentences.map(({ length }) => scores.subarray(at, (at += length * tagCount(this.labels))));
  }
}
