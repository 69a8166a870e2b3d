import * as tf from '@tensorflow/tfjs';

/** A layer's output, with the function that turns the output's gradient into the input's. */
export interface Pass {
  output: tf.Tensor2D;
  /** Also sets the gradients of the layer's own parameters. */
  backward(outputGradient: tf.Tensor2D): tf.Tensor2D;
}

export type Layer = (input: tf.Tensor2D) => Pass;

export function chain(layers: Layer[], input: tf.Tensor2D): Pass {
  const passes: Pass[] = [];
  for (const layer of layers) passes.push(layer(passes.at(-1)?.output ?? input));
  return {
    output: passes.at(-1)?.output ?? input,
    backward: (gradient) => passes.reduceRight((later, pass) => pass.backward(later), gradient),
  };
}

/** `tf.tidy` for work that awaits. Scopes nest, so two of these must not overlap in time. */
export async function scoped<Result>(work: () => Promise<Result>): Promise<Result> {
  tf.engine().startScope();
  try {
    return await work();
  } finally {
    tf.engine().endScope();
  }
}
