import * as tf from '@tensorflow/tfjs';
import { Parameter } from '../../nn/parameter.ts';
import type { FrozenLayers } from './cached-layers.ts';
import type { Input } from './input.ts';

/**
 * γ · Σ softmax(w)ₖ · partₖ, over a contextual embedding's layers. In a mixture, word vectors repeated to
 * their width are one more part under the same softmax.
 */
export function layerMixture(name: string, frozen: FrozenLayers, layerNames: string[], mixed?: Input): Input {
  const { width } = frozen;
  const partNames = mixed ? [...layerNames, 'Word vectors'] : layerNames;
  const logits = new Parameter(`${name}.logits`, [partNames.length], new Float32Array(partNames.length));
  const scale = new Parameter(`${name}.scale`, [1], Float32Array.of(1));

  async function layersOf(sentences: string[][]): Promise<tf.Tensor2D[]> {
    const tokens = sentences.flat().length;
    const layers = layerNames.map(() => new Float32Array(tokens * width));
    let to = 0;
    for (const sentence of await frozen.layers(sentences))
      for (let from = 0; from < sentence.length; to += width)
        for (const layer of layers) layer.set(sentence.subarray(from, (from += width)), to);
    return layers.map((layer) => tf.tensor2d(layer, [tokens, width]));
  }

  return {
    width,
    parameters: [logits, scale, ...(mixed?.parameters ?? [])],
    async forward(sentences, random) {
      const parts = await layersOf(sentences);
      const words = await mixed?.forward(sentences, random);
      const tiles = width / (mixed?.width ?? width);
      if (words) parts.push(tf.concat(Array<tf.Tensor2D>(tiles).fill(words.output), 1));
      const shares = tf.softmax(logits.value);
      const scaled = tf.mul(shares, scale.value);
      const weights = tf.split(scaled, parts.length);
      return {
        output: tf.addN(parts.map((part, index) => tf.mul<tf.Tensor2D>(part, weights[index]))),
        backward: (gradient) => {
          const agreement = tf.stack(parts.map((part) => tf.sum(tf.mul(part, gradient))));
          const mean = tf.sum(tf.mul(shares, agreement), 0, true);
          scale.gradient = mean;
          logits.gradient = tf.mul(scaled, tf.sub(agreement, mean));
          words?.backward(tf.mul(tf.addN(tf.split(gradient, tiles, 1)), weights.at(-1)!));
        },
      };
    },
    async mixture() {
      const values = await logits.store.read('value');
      const weights = Array.from(values, (logit) => Math.exp(logit - Math.max(...values)));
      const total = weights.reduce((sum, weight) => sum + weight);
      return weights.map((weight, index) => ({ part: partNames[index], weight: weight / total }));
    },
  };
}
