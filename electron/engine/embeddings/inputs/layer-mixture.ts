import * as tf from '@tensorflow/tfjs';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { Parameter } from '../../nn/parameter.ts';
import type { FrozenLayers } from './cached-layers.ts';
import type { Input, InputPass } from './input.ts';

/**
 * γ · Σ softmax(w)ₖ · partₖ, over a contextual embedding's layers. In a mixture, word vectors repeated to
 * their width are one more part under the same softmax.
 */
export class LayerMixture implements Input {
  readonly width: number;
  readonly parameters: Parameter[];
  readonly #frozen: FrozenLayers;
  readonly #layerNames: string[];
  readonly #mixed: Input | undefined;
  readonly #logits: Parameter;
  readonly #scale: Parameter;

  constructor(name: string, frozen: FrozenLayers, layerNames: string[], mixed?: Input) {
    this.width = frozen.width;
    this.#frozen = frozen;
    this.#layerNames = layerNames;
    this.#mixed = mixed;
    const parts = layerNames.length + (mixed ? 1 : 0);
    this.#logits = new Parameter(`${name}.logits`, [parts], new Float32Array(parts));
    this.#scale = new Parameter(`${name}.scale`, [1], Float32Array.of(1));
    this.parameters = [this.#logits, this.#scale, ...(mixed?.parameters ?? [])];
  }

  async forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const parts = await this.#layers(sentences);
    const words = await this.#mixed?.forward(sentences, random);
    const tiles = this.width / (this.#mixed?.width ?? this.width);
    if (words) parts.push(tf.concat(Array<tf.Tensor2D>(tiles).fill(words.output), 1));
    const shares = tf.softmax(this.#logits.value);
    const scaled = tf.mul(shares, this.#scale.value);
    const weights = tf.split(scaled, parts.length);
    return {
      output: tf.addN(parts.map((part, index) => tf.mul<tf.Tensor2D>(part, weights[index]))),
      backward: (gradient) => {
        const agreement = tf.stack(parts.map((part) => tf.sum(tf.mul(part, gradient))));
        const mean = tf.sum(tf.mul(shares, agreement), 0, true);
        this.#scale.gradient = mean;
        this.#logits.gradient = tf.mul(scaled, tf.sub(agreement, mean));
        words?.backward(tf.mul(tf.addN(tf.split(gradient, tiles, 1)), weights.at(-1)!));
      },
    };
  }

  async mixture(): Promise<ModelSummary['mixture']> {
    const logits = await this.#logits.store.read('value');
    const weights = Array.from(logits, (logit) => Math.exp(logit - Math.max(...logits)));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight, index) => ({
      part: this.#layerNames[index] ?? 'Word vectors',
      weight: weight / total,
    }));
  }

  async #layers(sentences: string[][]): Promise<tf.Tensor2D[]> {
    const { width } = this;
    const tokens = sentences.flat().length;
    const layers = this.#layerNames.map(() => new Float32Array(tokens * width));
    let to = 0;
    for (const sentence of await this.#frozen.layers(sentences))
      for (let from = 0; from < sentence.length; to += width)
        for (const layer of layers) layer.set(sentence.subarray(from, (from += width)), to);
    return layers.map((layer) => tf.tensor2d(layer, [tokens, width]));
  }
}
