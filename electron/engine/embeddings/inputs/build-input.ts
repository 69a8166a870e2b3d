import type { InputSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { dropout } from '../../nn/dropout.ts';
import type { Strategy } from '../expression.ts';
import type { Input, InputPart } from './input.ts';

/** The same input, with dropout drawn afresh for every element in training. */
export function withDropout(input: Input, rate: number): Input {
  return {
    width: input.width,
    parameters: input.parameters,
    mixture: input.mixture?.bind(input),
    async forward(sentences, random) {
      const pass = await input.forward(sentences, random);
      const { output, backward } = dropout(pass.output, rate, random);
      return { output, backward: (gradient) => pass.backward(backward(gradient)) };
    },
  };
}

/** One input for each embedding or, for a mixture, one for both. */
export function embeddingInputs(
  { join, parts }: Strategy<InputPart>,
  settings: InputSettings,
  random: Random,
): Input[] {
  const build = (index: number, mixed?: Input): Input => {
    const { reader, tunedWords } = parts[index];
    return reader.input({ name: `input.${index}`, tunedWords, settings }, random, mixed);
  };
  // Word vectors in a mixture share the dropout of the layers that they are mixed with.
  const inputs = join === 'mix' ? [build(0, build(1))] : parts.map((_, index) => build(index));
  return inputs.map((input, index) =>
    withDropout(input, parts[index].reader.dropout ?? settings.outerDropout),
  );
}
