import type { ModelSummary } from '../../../contract/learning.ts';
import type { Random } from '../../common/random.ts';
import type { Trainable } from '../../nn/parameter.ts';
import type { Input, InputPass } from './input.ts';

/** Two inputs side by side. */
export class ConcatInput implements Input {
  readonly width: number;
  readonly parameters: Trainable[];
  readonly #parts: [Input, Input];

  constructor(first: Input, second: Input) {
    this.width = first.width + second.width;
    this.parameters = [...first.parameters, ...second.parameters];
    this.#parts = [first, second];
  }

  async forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const tokens = sentences.flat().length;
    const values = new Float32Array(tokens * this.width);
    const backwards: InputPass['backward'][] = [];
    for (const [index, part] of this.#parts.entries()) {
      const offset = index === 0 ? 0 : this.width - part.width;
      const pass = await part.forward(sentences, random);
      for (let token = 0; token < tokens; token++) {
        values.set(
          pass.values.subarray(token * part.width, (token + 1) * part.width),
          token * this.width + offset,
        );
      }
      backwards.push((gradient) => {
        const own = new Float32Array(tokens * part.width);
        for (let token = 0, from = offset; token < tokens; token++, from += this.width) {
          own.set(gradient.subarray(from, from + part.width), token * part.width);
        }
        pass.backward(own);
      });
    }
    return { values, backward: (gradient) => backwards.forEach((backward) => backward(gradient)) };
  }

  mixture(): ModelSummary['mixture'] {
    const [first, second] = this.#parts.map((part) => part.mixture());
    const marked =
      first.length === 0 ? second : second.map((share) => ({ ...share, part: `Second ${share.part}` }));
    return [...first, ...marked];
  }
}
