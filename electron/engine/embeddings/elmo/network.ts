// The token encoder and the two stacks of LSTMs. Call each pass, and its `backward`, within one `tf.tidy`.
import * as tf from '@tensorflow/tfjs';
import { affine, type AffinePass } from '../../nn/affine.ts';
import { charCnn } from '../../nn/char-cnn.ts';
import { highway, reluSlope } from '../../nn/highway.ts';
import { projectedLstm, type LstmState, type ProjectedLstmPass } from '../../nn/projected-lstm.ts';
import { DIRECTIONS, filterCount, LSTM_LAYERS, type ElmoOptions } from './options.ts';
import { FILLER, type Spelling } from './spelling.ts';
import type { Tensors } from './weights.ts';

export interface Network {
  options: ElmoOptions;
  weights: Tensors;
}

/** One state for each layer. */
export type StackState = LstmState[];

export interface EncoderPass {
  /** Tokens × projection width. */
  output: tf.Tensor;
  backward(outputGradient: tf.Tensor): Tensors;
}

export interface StackPass {
  lower: tf.Tensor;
  top: tf.Tensor;
  state: StackState;
  backward(topGradient: tf.Tensor): { input: tf.Tensor; weights: Tensors };
}

/** Factors for the two layers' inputs and for the top output. */
export type DropoutMasks = [tf.Tensor, tf.Tensor, tf.Tensor];

const CONVOLUTION_BUDGET = 2 ** 22;

function named(prefix: string, tensors: Tensors): Tensors {
  return Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [`${prefix}/${name}`, tensor]));
}

export function encodeTokens({ options, weights }: Network, spellings: Spelling[]): EncoderPass {
  const { filters: banks, max_characters_per_token: length, n_highway: highways } = options.char_cnn;
  const convolved = charCnn(
    spellings,
    {
      characters: weights['encoder/characters'],
      filters: weights['encoder/filters'],
      bias: weights['encoder/bias'],
    },
    { banks, length, filler: FILLER },
  );
  const isRelu = options.char_cnn.activation === 'relu';
  const features = isRelu ? tf.relu(convolved.output) : tf.tanh(convolved.output);
  const layers: [string, AffinePass][] = [];
  let output = features;
  for (let layer = 0; layer <= highways; layer++) {
    const name = layer < highways ? `encoder/highway${layer}` : 'encoder/projection';
    const pass = (layer < highways ? highway : affine)(output, weights[name]);
    layers.push([name, pass]);
    output = pass.output;
  }
  return {
    output,
    backward(outputGradient) {
      const gradients: Tensors = {};
      let gradient = outputGradient;
      for (const [name, pass] of layers.toReversed()) {
        ({ input: gradient, weights: gradients[name] } = pass.backward(gradient));
      }
      const slope = isRelu ? reluSlope(features) : tf.sub(1, tf.square(features));
      return { ...gradients, ...named('encoder', convolved.backward(tf.mul(gradient, slope))) };
    },
  };
}

/** Each token's encoding, computed a bounded number at a time. It needs no `tf.tidy` around it. */
export async function tokenEncodings(network: Network, spellings: Spelling[]): Promise<Float32Array[]> {
  const width = network.options.lstm.projection_dim;
  const mostCharacters = CONVOLUTION_BUDGET / filterCount(network.options);
  const encodings: Float32Array[] = [];
  while (encodings.length < spellings.length) {
    let end = encodings.length;
    for (let characters = 0; end < spellings.length && characters < mostCharacters; end++) {
      characters += spellings[end].length;
    }
    const output = tf.tidy(() => encodeTokens(network, spellings.slice(encodings.length, end)).output);
    const values = await output.data<'float32'>();
    output.dispose();
    for (let at = 0; at < values.length; at += width) encodings.push(values.slice(at, at + width));
  }
  return encodings;
}

export function zeroState({ lstm }: ElmoOptions, rows: number): StackState {
  return Array.from({ length: LSTM_LAYERS }, () => ({
    cell: tf.zeros([DIRECTIONS, rows, lstm.dim]),
    output: tf.zeros([DIRECTIONS, rows, lstm.projection_dim]),
  }));
}

/** Lets a state outlive the scope in which it was made. */
export function keepState(state: StackState): StackState {
  return state.map(({ cell, output }) => ({ cell: tf.keep(cell), output: tf.keep(output) }));
}

/** `input` is directions × (steps × rows) × width, each direction's tokens in the order that it reads them. */
export function runStacks(
  { options, weights }: Network,
  input: tf.Tensor,
  start: StackState,
  masks?: DropoutMasks,
): StackPass {
  const drop = (values: tf.Tensor, place: number): tf.Tensor =>
    masks ? tf.mul(values, masks[place]) : values;
  const run = (layer: number, values: tf.Tensor): ProjectedLstmPass =>
    projectedLstm(
      values,
      start[layer],
      {
        input: weights[`lstm${layer}/input`],
        recurrent: weights[`lstm${layer}/recurrent`],
        projection: weights[`lstm${layer}/projection`],
      },
      { cell: options.lstm.cell_clip, output: options.lstm.proj_clip },
    );
  const lower = run(0, drop(input, 0));
  const skipped = drop(lower.output, 1);
  const upper = run(1, skipped);
  return {
    lower: lower.output,
    top: drop(tf.add(upper.output, skipped), 2),
    state: [lower.state, upper.state],
    backward(topGradient) {
      const gradient = drop(topGradient, 2);
      const fromUpper = upper.backward(gradient);
      const fromLower = lower.backward(drop(tf.add(fromUpper.input, gradient), 1));
      return {
        input: drop(fromLower.input, 0),
        weights: { ...named('lstm0', fromLower.weights), ...named('lstm1', fromUpper.weights) },
      };
    },
  };
}
