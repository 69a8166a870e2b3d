import * as tf from '@tensorflow/tfjs';
import type { Input, InputPass } from './input.ts';

export function sideBySide(parts: Input[]): Input {
  if (parts.length === 1) return parts[0];
  const widths = parts.map(({ width }) => width);
  return {
    width: widths.reduce((sum, width) => sum + width),
    parameters: parts.flatMap(({ parameters }) => parameters),
    async forward(sentences, random) {
      const passes: InputPass[] = [];
      for (const part of parts) passes.push(await part.forward(sentences, random));
      const outputs = passes.map(({ output }) => output);
      return {
        output: tf.concat(outputs, 1),
        backward: (gradient) =>
          tf.split<tf.Tensor2D>(gradient, widths, 1).forEach((own, index) => passes[index].backward(own)),
      };
    },
    async mixture() {
      const all = await Promise.all(parts.map((part) => part.mixture?.() ?? []));
      const [first = [], second = []] = all.filter(({ length }) => length > 0);
      return [...first, ...second.map((share) => ({ ...share, part: `Second ${share.part}` }))];
    },
  };
}
