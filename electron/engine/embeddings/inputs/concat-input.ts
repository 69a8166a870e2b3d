import * as tf from '@tensorflow/tfjs';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import type { Parameter } from '../../nn/parameter.ts';
import type { Input, InputPass } from './input.ts';

/** Inputs side by side. */
export class ConcatInput implements Input {
  readonly width: number;
  readonly parameters: Parameter[];
  readonly #parts: Input[];

  constructor(...parts: Input[]) {
    this.width = parts.reduce((sum, { width }) => sum + width, 0);
    this.parameters = parts.flatMap(({ parameters }) => parameters);
    this.#parts = parts;
  }

  async forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const passes: InputPass[] = [];
    for (const part of this.#parts) passes.push(await part.forward(sentences, random));
    const [outputs, widths] = [passes.map(({ output }) => output), this.#parts.map(({ width }) => width)];
    return {
      output: tf.concat(outputs, 1),
      backward: (gradient) =>
        tf.split<tf.Tensor2D>(gradient, widths, 1).forEach((own, index) => passes[index].backward(own)),
    };
  }

  async mixture(): Promise<ModelSummary['mixture']> {
    const all = await Promise.all(this.#parts.map((part) => part.mixture()));
    const [first = [], second = []] = all.filter(({ length }) => length > 0);
    return [...first, ...second.map((share) => ({ ...share, part: `Second ${share.part}` }))];
  }
}
