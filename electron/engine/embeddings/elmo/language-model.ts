// ELMo with an output layer: one step of training, and held-out perplexity.
import * as tf from '@tensorflow/tfjs';
import { floatsOf, nestArrays, type Bundle } from '../../common/bundle.ts';
import type { Random } from '../../common/random.ts';
import { dropoutMask } from '../../nn/dropout.ts';
import { scoped } from '../../nn/pass.ts';
import { descend, startingMemory, sumOfSquares } from '../../nn/resumable-optimiser.ts';
import { allWords, SampledSoftmax, sampleWords } from '../../nn/sampled-softmax.ts';
import {
  keepState,
  runStacks,
  zeroState,
  type DropoutMasks,
  type Network,
  type StackState,
} from './network.ts';
import type { ElmoArrays, ElmoOptions } from './options.ts';
import type { Recipe } from './presets.ts';
import { heldOutStreams, type Window } from './streams.ts';
import { TokenInputs } from './token-inputs.ts';
import type { TrainingText } from './training-text.ts';
import { packWeights, unpackWeights, type Tensors } from './weights.ts';

/** What a step changes. The output layer always learns. */
export type Learning = 'output' | 'lstms' | 'all';

export interface Step {
  learning: Learning;
  /** Counts the updates of ELMo's own weights, from 1. */
  number: number;
  /** Multiplies the recipe's rates. */
  pace: number;
  random: Random;
}

/** ELMo's own training differentiates the mean loss times 20, and its rates and clip suit that. */
const LOSS_SCALE = 20;
const MAX_GRADIENT_NORM = 10;
const FULL_SOFTMAX_UP_TO_SAMPLES_TIMES = 4;

/** Each bias starts at its word's log frequency, so that training need not begin by learning those. */
function startingOutputLayer(width: number, targetCounts: number[], random: Random): Float32Array {
  const values = random.normalArray(targetCounts.length * (width + 1), width ** -0.5);
  const total = targetCounts.reduce((sum, count) => sum + count + 1, 0);
  targetCounts.forEach((count, word) => (values[word * (width + 1) + width] = Math.log((count + 1) / total)));
  return values;
}

function rowSquares(rows: Iterable<Float32Array>): number {
  let sum = 0;
  for (const row of rows) for (let at = 0; at < row.length; at++) sum += row[at] * row[at];
  return sum;
}

export class LanguageModel {
  readonly #network: Network;
  readonly #text: TrainingText;
  readonly #recipe: Recipe;
  readonly #inputs: TokenInputs;
  readonly #output: SampledSoftmax;
  readonly #memory: Tensors;
  /** Carried from each window to the next. */
  #state: StackState;

  constructor(
    { options, arrays }: { options: ElmoOptions; arrays: ElmoArrays },
    text: TrainingText,
    recipe: Recipe,
    rows: number,
    random: Random,
  ) {
    const width = options.lstm.projection_dim;
    this.#network = { options, weights: packWeights(options, arrays) };
    this.#text = text;
    this.#recipe = recipe;
    this.#inputs = new TokenInputs(this.#network, text);
    this.#output = new SampledSoftmax(
      width,
      startingOutputLayer(width, text.targetCounts, random),
      recipe.outputSquare,
    );
    this.#memory = startingMemory(recipe.optimiser, this.#network.weights);
    this.#state = zeroState(options, rows);
  }

  /** Returns the window's mean loss. One that is not finite has changed no weight. */
  async learn({ inputs, targets }: Window, { learning, number, pace, random }: Step): Promise<number> {
    const { samples, dropout, optimiser: kind, rate, outputRate } = this.#recipe;
    const words = this.#text.targetCounts.length;
    const isFull = words <= samples * FULL_SOFTMAX_UP_TO_SAMPLES_TIMES;
    const candidates = isFull ? allWords(words) : sampleWords(words, samples, random);
    await this.#inputs.setFrozen(learning !== 'all');
    return scoped(async () => {
      const tokens = await this.#inputs.encode(inputs);
      const { shape, size } = tokens.output;
      const mask = (): tf.Tensor => tf.tensor(dropoutMask(size, dropout, random), shape);
      const masks: DropoutMasks | undefined = dropout > 0 ? [mask(), mask(), mask()] : undefined;
      const stacks = runStacks(this.#network, tokens.output, this.#state, masks);
      const top = await stacks.top.data<'float32'>();
      const scored = await this.#output.loss(top, targets, candidates, LOSS_SCALE / targets.length);

      let gradients: Tensors = {};
      if (learning !== 'output') {
        const fromStacks = stacks.backward(tf.tensor(scored.gradients.input, shape));
        gradients = { ...fromStacks.weights, ...tokens.backward(fromStacks.input) };
      }
      const [squares] = await sumOfSquares(Object.values(gradients)).data();
      const norm = Math.sqrt(squares + rowSquares(scored.gradients.rows.values()));
      if (!Number.isFinite(norm + scored.loss)) return NaN;
      const scale = Math.min(1, MAX_GRADIENT_NORM / norm);
      descend(this.#network.weights, this.#memory, gradients, {
        kind,
        rate: rate * pace,
        step: number,
        scale,
      });
      this.#output.update(scored.gradients.rows, outputRate * pace, scale);
      tf.dispose(this.#state);
      this.#state = keepState(stacks.state);
      return scored.loss / targets.length;
    });
  }

  /** With the full softmax and no dropout. `pause` is awaited before each window. */
  async perplexity(pause: () => Promise<void>): Promise<number> {
    const streams = heldOutStreams(this.#text);
    const candidates = allWords(this.#text.targetCounts.length);
    let state = zeroState(this.#network.options, streams.rows);
    let [loss, count] = [0, 0];
    try {
      for (let index = 0; index < streams.windows; index++) {
        await pause();
        const { inputs, targets } = streams.window(index);
        await scoped(async () => {
          const stacks = runStacks(this.#network, (await this.#inputs.encode(inputs)).output, state);
          loss += (await this.#output.loss(await stacks.top.data<'float32'>(), targets, candidates)).loss;
          tf.dispose(state);
          state = keepState(stacks.state);
        });
        count += targets.length;
      }
    } finally {
      tf.dispose(state);
    }
    return Math.exp(loss / count);
  }

  elmoArrays(): ElmoArrays {
    return unpackWeights(this.#network.options, this.#network.weights);
  }

  /** All that changes in training. */
  save(): Bundle['arrays'] {
    const arrays = {
      'output/values': this.#output.values.slice(),
      'output/squares': this.#output.squares.slice(),
    };
    for (const [group, tensors] of this.#tensorGroups()) {
      const values = Object.entries(tensors).map(([name, tensor]) => [name, tensor.dataSync<'float32'>()]);
      Object.assign(arrays, nestArrays(group, Object.fromEntries(values)));
    }
    return arrays;
  }

  restore(arrays: Bundle['arrays']): void {
    this.#output.values.set(floatsOf(arrays, 'output/values'));
    this.#output.squares.set(floatsOf(arrays, 'output/squares'));
    for (const [group, tensors] of this.#tensorGroups()) {
      for (const [name, old] of Object.entries(tensors)) {
        tensors[name] = tf.tensor(floatsOf(arrays, `${group}/${name}`), old.shape);
        old.dispose();
      }
    }
  }

  dispose(): void {
    tf.dispose([this.#network.weights, this.#memory, this.#state]);
  }

  #tensorGroups(): [string, Tensors][] {
    const states = this.#state.map((state, layer): [string, Tensors] => [`state${layer}`, state]);
    return [['weights', this.#network.weights], ['memory', this.#memory], ...states];
  }
}
