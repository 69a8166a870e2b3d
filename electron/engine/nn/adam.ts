export const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 };

export interface AdamStep {
  /** The learning rate with both bias corrections folded in. */
  rate: number;
}

/** `step` counts updates from 1. */
export function adamStep(learningRate: number, step: number): AdamStep {
  return { rate: (learningRate * Math.sqrt(1 - ADAM.beta2 ** step)) / (1 - ADAM.beta1 ** step) };
}
