// ELMo with an output layer: one step of training, and held-out perplexity.
import * as tf from '@tensorflow/tfjs';
import { floatsOf, type Bundle } from '../../common/bundle.ts';
import type { Random } from '../../common/random.ts';
import { jointNorm } from '../../nn/clipping.ts';
import { kernels, type Store, type StorePart } from '../../nn/kernels.ts';
import { adagrad, adam } from '../../nn/optimiser.ts';
import { scoped } from '../../nn/pass.ts';
import { allWords, sampledSoftmax, sampleWords } from '../../nn/sampled-softmax.ts';
import {
  keepState,
  runStacks,
  zeroState,
  type DropoutMasks,
  type Network,
  type StackState,
} from './network.ts';
import { sizeOf, type ElmoArrays, type ElmoOptions } from './options.ts';
import type { Recipe } from './presets.ts';
import { heldOutStreams, type Window } from './streams.ts';
import { TokenInputs } from './token-inputs.ts';
import type { TrainingText } from './training-text.ts';
import { packArrays, unpackArrays, type Tensors } from './weights.ts';

/** What a step changes. The output layer always learns. */
export type Learning = 'output' | 'lstms' | 'all';

export interface LanguageModelPlan {
  options: ElmoOptions;
  startingArrays(): ElmoArrays;
  recipe: Recipe;
  seed: number;
  /** Whether an epoch 0 comes first, in which only the output layer learns. */
  warmsUp: boolean;
  learning: Exclude<Learning, 'output'>;
}

export interface Step {
  learning: Learning;
  /** Counts the updates of ELMo's own weights, from 1. */
  number: number;
  /** Multiplies the recipe's rates. */
  rateFactor: number;
  random: Random;
  /** The share of the window's rows that the device has room for at once. */
  batchShare?: number;
}

/** ELMo's own training differentiates the mean loss times 20, and its rates and clip suit that. */
const LOSS_SCALE = 20;
const MAX_GRADIENT_NORM = 10;
const FULL_SOFTMAX_UP_TO_SAMPLES_TIMES = 4;
/** Adagrad's sums start here, as in ELMo's own training, which keeps its first steps small. */
const STARTING_SQUARE = 1;

/** Each bias starts at its word's log frequency, so that training need not begin by learning those. */
function startingOutputLayer(width: number, targetCounts: number[], random: Random): Float32Array {
  const values = random.normalArray(targetCounts.length * (width + 1), width ** -0.5);
  const total = targetCounts.reduce((sum, count) => sum + count + 1, 0);
  targetCounts.forEach((count, word) => (values[word * (width + 1) + width] = Math.log((count + 1) / total)));
  return values;
}

function newStore(shape: number[], values: Float32Array, square: number): Store {
  const store = kernels().store(shape, values);
  if (square > 0) store.write('square', new Float32Array(sizeOf(shape)).fill(square));
  return store;
}

export class LanguageModel implements Disposable {
  readonly #network: Network;
  readonly #text: TrainingText;
  readonly #recipe: Recipe;
  readonly #rows: number;
  readonly #inputs: TokenInputs;
  readonly #stores: Record<string, Store>;
  readonly #output: Store;
  /** Carried from each window to the next. */
  #state: StackState;

  constructor(
    { options, startingArrays, recipe }: LanguageModelPlan,
    text: TrainingText,
    rows: number,
    random: Random,
  ) {
    const width = options.lstm.projection_dim;
    const square = recipe.optimiser === 'adagrad' ? STARTING_SQUARE : 0;
    const stores = packArrays(options, startingArrays(), (shape, values) => newStore(shape, values, square));
    this.#stores = stores;
    this.#network = {
      options,
      get weights() {
        return Object.fromEntries(Object.entries(stores).map(([name, { value }]) => [name, value]));
      },
    };
    this.#text = text;
    this.#recipe = recipe;
    this.#rows = rows;
    this.#inputs = new TokenInputs(this.#network, text);
    const outputs = startingOutputLayer(width, text.targetCounts, random);
    this.#output = newStore([text.targetCounts.length, width + 1], outputs, recipe.outputSquare);
    this.#state = zeroState(options, rows);
  }

  /** Returns the window's mean loss. After one that is not finite, the weights are of no use. */
  async learn(window: Window, step: Step): Promise<number> {
    await this.#inputs.setFrozen(step.learning !== 'all');
    return scoped(async () => {
      // A smaller batch is some of the same rows, so a run's place in its text does not depend on the size.
      const most = Math.ceil(this.#rows * (step.batchShare ?? 1));
      const batches = Array.from({ length: Math.ceil(this.#rows / most) }, (_, batch) =>
        tf.tidy(() => this.#learnRows(window, batch * most, Math.min(this.#rows, (batch + 1) * most), step)),
      );
      const joined = (layer: number, part: 'cell' | 'output'): tf.Tensor =>
        tf.concat(
          batches.map(({ state }) => state[layer][part]),
          1,
        );
      tf.dispose(this.#state);
      this.#state = keepState(
        this.#state.map((_, layer) => ({ cell: joined(layer, 'cell'), output: joined(layer, 'output') })),
      );
      const [loss, norms] = await tf.addN(batches.map(({ figures }) => figures)).data();
      return Number.isFinite(norms) ? loss / window.targets.length : NaN;
    });
  }

  /** With the full softmax and no dropout. `pause` is awaited before each window. */
  async perplexity(pause: () => Promise<void>): Promise<number> {
    const streams = heldOutStreams(this.#text);
    const candidates = allWords(this.#text.targetCounts.length);
    let state = zeroState(this.#network.options, streams.rows);
    let loss = 0;
    let count = 0;
    try {
      for (let index = 0; index < streams.windows; index++) {
        await pause();
        const { inputs, targets } = streams.window(index);
        await scoped(async () => {
          const stacks = runStacks(this.#network, this.#inputs.encode(inputs).output, state);
          const top = tf.reshape(stacks.top, [targets.length, -1]);
          loss += (await sampledSoftmax(this.#output, top, targets, candidates).loss.data())[0];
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

  elmoArrays(): Promise<ElmoArrays> {
    return unpackArrays(this.#network.options, (name) => this.#stores[name].read('value'));
  }

  /** All that changes in training. */
  async save(): Promise<Bundle['arrays']> {
    const arrays: Bundle['arrays'] = {};
    for (const [name, store, part] of this.#savedParts()) arrays[name] = await store.read(part);
    for (const [layer, state] of this.#state.entries()) {
      for (const [name, tensor] of Object.entries(state))
        arrays[`state${layer}/${name}`] = await tensor.data<'float32'>();
    }
    return arrays;
  }

  restore(arrays: Bundle['arrays']): void {
    for (const [name, store, part] of this.#savedParts()) store.write(part, floatsOf(arrays, name));
    const old = this.#state;
    this.#state = old.map(({ cell, output }, layer) => ({
      cell: tf.tensor(floatsOf(arrays, `state${layer}/cell`), cell.shape),
      output: tf.tensor(floatsOf(arrays, `state${layer}/output`), output.shape),
    }));
    tf.dispose(old);
  }

  [Symbol.dispose](): void {
    for (const held of [...Object.values(this.#stores), this.#output, this.#inputs]) held.dispose();
    tf.dispose(this.#state);
  }

  /** One update. The figures are the summed loss and the gradient's length. */
  #learnRows(
    window: Window,
    first: number,
    end: number,
    { learning, number, rateFactor, random }: Step,
  ): { figures: tf.Tensor; state: StackState } {
    const { samples, dropout, optimiser, rate, outputRate } = this.#recipe;
    const [inputs, targets] = [window.inputs, window.targets].map((all) =>
      all.filter((_, at) => at % this.#rows >= first && at % this.#rows < end),
    );
    const own = (all: tf.Tensor): tf.Tensor => tf.slice(all, [0, first, 0], [-1, end - first, -1]);
    const start = this.#state.map(({ cell, output }) => ({ cell: own(cell), output: own(output) }));
    const words = this.#text.targetCounts.length;
    const isFull = words <= samples * FULL_SOFTMAX_UP_TO_SAMPLES_TIMES;
    const candidates = isFull ? allWords(words) : sampleWords(words, samples, random);

    const tokens = this.#inputs.encode(inputs);
    const { shape } = tokens.output;
    const mask = (): tf.Tensor => kernels().dropoutMask(shape, dropout, random.bits());
    const masks: DropoutMasks | undefined = dropout > 0 ? [mask(), mask(), mask()] : undefined;
    const stacks = runStacks(this.#network, tokens.output, start, masks);
    const top = tf.reshape(stacks.top, [targets.length, -1]);
    const scored = sampledSoftmax(this.#output, top, targets, candidates, LOSS_SCALE / targets.length);
    const fromOutput = scored.gradients!;

    let gradients: Tensors = {};
    if (learning !== 'output') {
      const fromStacks = stacks.backward(tf.reshape(fromOutput.input, shape));
      gradients = { ...fromStacks.weights, ...tokens.backward(fromStacks.input) };
    }
    const norm = jointNorm([...Object.values(gradients), fromOutput.rows]);
    const scale = tf.div(MAX_GRADIENT_NORM, tf.maximum(norm, MAX_GRADIENT_NORM));
    const rule = optimiser === 'adam' ? adam(rate * rateFactor, number) : adagrad(rate * rateFactor);
    for (const [name, gradient] of Object.entries(gradients))
      this.#stores[name].descend(gradient, rule, { scale });
    this.#output.descend(fromOutput.rows, adagrad(outputRate * rateFactor), {
      rows: fromOutput.words,
      scale,
    });
    return { figures: tf.stack([scored.loss, norm]), state: stacks.state };
  }

  *#savedParts(): Generator<[name: string, store: Store, part: StorePart]> {
    for (const [name, store] of Object.entries({ ...this.#stores, output: this.#output })) {
      const hasMean = store !== this.#output && this.#recipe.optimiser === 'adam';
      for (const part of hasMean ? (['value', 'square', 'mean'] as const) : (['value', 'square'] as const))
        yield [`${part}/${name}`, store, part];
    }
  }
}
