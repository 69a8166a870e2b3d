import * as tf from '@tensorflow/tfjs';
import type { BilstmSettings, InputSettings } from '../../contract/learning/settings.ts';
import type { Random } from '../common/random.ts';
import { kernels, type Recurrence } from './kernels.ts';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';
import { sumOfRows, timesTransposed, transposedTimesColumns } from './products.ts';
import { glorot, orthonormalRows } from './starting-values.ts';

type LstmSettings = BilstmSettings & Pick<InputSettings, 'initialisation'>;

/** One batch, as every layer of a network reads it. `random` is given in training only. */
export interface Sequences {
  lengths: number[];
  recurrence: Recurrence;
  random: Random | null;
}

/** Four gates in each of two directions. */
const BLOCKS = 8;
const FORGET = 1;

function startingValues(
  inputs: number,
  { units, initialisation }: LstmSettings,
  random: Random,
): Float32Array[] {
  const columns = BLOCKS * units;
  if (initialisation === 'uniform')
    return [inputs, 1, units].map((rows) => random.uniformArray(rows * columns, units ** -0.5));
  const recurrent = new Float32Array(units * columns);
  for (const side of [0, 1])
    recurrent.set(orthonormalRows(units, 4 * units, random), side * 4 * units * units);
  const bias = new Float32Array(columns).map((_, at) => Number(Math.floor(at / units) % 4 === FORGET));
  return [glorot(inputs * columns, inputs, 4 * units, random), bias, recurrent];
}

/** A mask for each sentence and block, or null where nothing is dropped. */
function sentenceMasks({ lengths, random }: Sequences, width: number, rate: number): tf.Tensor2D | null {
  if (!random || rate === 0) return null;
  return kernels().dropoutMask([lengths.length, BLOCKS * width], rate, random.bits()) as tf.Tensor2D;
}

/** Each block's masks, with a row for each token. */
function tokenMasks(masks: tf.Tensor2D, lengths: number[]): tf.Tensor2D[] {
  const sentences = lengths.flatMap((length, sentence) => Array<number>(length).fill(sentence));
  const rows = tf.tensor1d(sentences, 'int32');
  return tf.split<tf.Tensor2D>(masks, BLOCKS, 1).map((block) => tf.gather(block, rows));
}

const blocksOf = (matrix: tf.Tensor2D, count: number): tf.Tensor2D[] =>
  count === 1 ? [matrix] : tf.split(matrix, count, 1);
const joined = (blocks: tf.Tensor2D[]): tf.Tensor2D =>
  blocks.length === 1 ? blocks[0] : tf.concat(blocks, 1);
const masked = (rows: tf.Tensor2D, masks?: tf.Tensor2D[]): tf.Tensor2D[] =>
  masks?.map((mask) => tf.mul(rows, mask)) ?? [rows];

/** The gradient of a matrix whose blocks of columns each multiplied their own left side. */
function blockGradient(
  lefts: tf.Tensor2D[],
  gates: tf.Tensor2D,
  first: number,
  columns: number,
): tf.Tensor2D {
  const each = columns / lefts.length;
  return joined(lefts.map((left, block) => transposedTimesColumns(left, gates, first + block * each, each)));
}

/**
 * A bidirectional LSTM layer with a hand-written gradient. Only the recurrence goes step by step: the
 * input product and all weight gradients are taken once a batch. Gates: input, forget, candidate, output.
 */
export class BiLstm {
  readonly #settings: LstmSettings;
  readonly #weights: Parameter<tf.Rank.R2>;
  readonly #bias: Parameter<tf.Rank.R1>;
  readonly #recurrent: Parameter<tf.Rank.R3>;

  constructor(name: string, inputs: number, settings: LstmSettings, random: Random) {
    const { units } = settings;
    const [weights, bias, recurrent] = startingValues(inputs, settings, random);
    this.#settings = settings;
    this.#weights = new Parameter(`${name}.input.weights`, [inputs, BLOCKS * units], weights);
    this.#bias = new Parameter(`${name}.input.bias`, [BLOCKS * units], bias);
    this.#recurrent = new Parameter(`${name}.recurrent`, [2, units, 4 * units], recurrent);
  }

  get parameters(): Parameter[] {
    return [this.#weights, this.#bias, this.#recurrent];
  }

  forward(input: tf.Tensor2D, sequences: Sequences): Pass {
    const { units, hardGates, gateDropout, recurrentDropout } = this.#settings;
    const { lengths, recurrence } = sequences;
    const dropped = sentenceMasks(sequences, input.shape[1], gateDropout);
    const inputMasks = dropped ? tokenMasks(dropped, lengths) : undefined;
    const inputs = masked(input, inputMasks);
    const weights = blocksOf(this.#weights.value, inputs.length);
    const fromInput = tf.tidy(() => joined(inputs.map((rows, block) => tf.matMul(rows, weights[block]))));
    const masks = sentenceMasks(sequences, units, recurrentDropout);
    const pass = recurrence({
      fromInput,
      bias: this.#bias.value,
      recurrent: this.#recurrent.value,
      hardGates,
      masks,
    });
    fromInput.dispose();

    const gradientsOf = (hiddenGradient: tf.Tensor2D): tf.Tensor[] => {
      const { previous, gates } = pass.backward(hiddenGradient);
      const stateMasks = masks ? tokenMasks(masks, lengths) : undefined;
      const ofRecurrent = previous.map((states, side) =>
        blockGradient(
          masked(states, stateMasks?.slice(4 * side, 4 * side + 4)),
          gates,
          4 * side * units,
          4 * units,
        ),
      );
      const ofInputs = blocksOf(gates, inputs.length).map((block, index) =>
        timesTransposed(block, weights[index]),
      );
      return [
        inputMasks ? tf.addN(ofInputs.map((block, index) => tf.mul(block, inputMasks[index]))) : ofInputs[0],
        blockGradient(inputs, gates, 0, BLOCKS * units),
        sumOfRows(gates),
        tf.stack(ofRecurrent),
      ];
    };
    return {
      output: pass.hidden,
      backward: (gradient) => {
        const [ofInput, ...own] = tf.tidy(() => gradientsOf(gradient));
        this.parameters.forEach((parameter, index) => (parameter.gradient = own[index]));
        return ofInput as tf.Tensor2D;
      },
    };
  }
}
