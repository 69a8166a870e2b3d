import { dropoutMask } from '../../nn/dropout.ts';
import type { Input } from './input.ts';

/** The same input, with dropout drawn afresh for every element in training. */
export function withDropout(input: Input, rate: number): Input {
  return {
    width: input.width,
    parameters: input.parameters,
    mixture: () => input.mixture(),
    async forward(sentences, random) {
      const pass = await input.forward(sentences, random);
      if (!random || rate === 0) return pass;
      const mask = dropoutMask(pass.values.length, rate, random);
      const masked = (values: Float32Array): Float32Array => {
        const result = new Float32Array(values.length);
        for (let at = 0; at < values.length; at++) result[at] = values[at] * mask[at];
        return result;
      };
      return { values: masked(pass.values), backward: (gradient) => pass.backward(masked(gradient)) };
    },
  };
}
