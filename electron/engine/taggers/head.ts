import * as tf from '@tensorflow/tfjs';
import type { SharedSettings } from '../../contract/learning/settings.ts';
import type { Random } from '../common/random.ts';
import { chainScores } from '../nn/crf.ts';
import { kernels } from '../nn/kernels.ts';
import { Linear } from '../nn/linear.ts';
import { Parameter } from '../nn/parameter.ts';
import { glorot } from '../nn/starting-values.ts';
import { Decoder, tagCount } from './bio.ts';

function startingValues(
  inputs: number,
  tags: number,
  { initialisation }: SharedSettings,
  random: Random,
): Float32Array[] {
  if (initialisation === 'glorot')
    return [
      glorot(inputs * tags, inputs, tags, random),
      new Float32Array(tags),
      new Float32Array((tags + 2) * tags),
    ];
  return [
    random.uniformArray(inputs * tags, inputs ** -0.5),
    random.uniformArray(tags, inputs ** -0.5),
    Float32Array.from([...random.normalArray(tags * tags, tags ** -0.5), ...random.normalArray(2 * tags, 1)]),
  ];
}

/** The output layer for one set of labels: a score for each tag and, with a CRF, for each move between tags. */
export class Head {
  readonly emission: Linear;
  readonly parameters: Parameter[];
  readonly #labels: string[];
  readonly #moves: Parameter<tf.Rank.R2> | null;

  constructor(prefix: string, labels: string[], inputs: number, settings: SharedSettings, random: Random) {
    const tags = tagCount(labels);
    const [weights, bias, moves] = startingValues(inputs, tags, settings, random);
    this.#labels = labels;
    this.emission = new Linear(`${prefix}emission`, weights, bias);
    this.#moves =
      settings.decoder === 'crf' ? new Parameter(`${prefix}crf.scores`, [tags + 2, tags], moves) : null;
    this.parameters = [...this.emission.parameters, ...(this.#moves ? [this.#moves] : [])];
  }

  /** The summed loss. The gradient is of that sum for a CRF (El Boukkouri et al.), and of its mean for a softmax (Hofer et al.). */
  loss(emissions: tf.Tensor2D, gold: number[][]): { loss: tf.Tensor; gradient: tf.Tensor2D } {
    const [tokens, tags] = emissions.shape;
    // A softmax is a chain in which no move scores anything.
    const moves = this.#moves?.value ?? tf.zeros<tf.Rank.R2>([tags + 2, tags]);
    const { loss, emissionGradient, scoreGradient } = kernels().chainLoss(emissions, moves, gold);
    if (!this.#moves) return { loss, gradient: tf.div(emissionGradient, tokens) };
    this.#moves.gradient = scoreGradient;
    return { loss, gradient: emissionGradient };
  }

  async decoder(leastConfidence: number): Promise<Decoder> {
    const moves = this.#moves && chainScores(await this.#moves.store.read('value'), tagCount(this.#labels));
    return new Decoder(this.#labels, moves, leastConfidence);
  }
}
