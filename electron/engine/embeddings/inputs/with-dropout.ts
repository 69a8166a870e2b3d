import { dropout } from '../../nn/dropout.ts';
import type { Input } from './input.ts';

/** The same input, with dropout drawn afresh for every element in training. */
export function withDropout(input: Input, rate: number): Input {
  return {
    width: input.width,
    parameters: input.parameters,
    mixture: () => input.mixture(),
    async forward(sentences, random) {
      const pass = await input.forward(sentences, random);
      const { output, backward } = dropout(pass.output, rate, random);
      return { output, backward: (gradient) => pass.backward(backward(gradient)) };
    },
  };
}
