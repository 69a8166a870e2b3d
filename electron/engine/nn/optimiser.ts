// Each optimiser as the coefficients of one fused update.
import type { TrainingSettings } from '../../contract/learning/settings.ts';
import type { UpdateRule } from './kernels.ts';

const MOMENTS = { meanDecay: 0.9, squareDecay: 0.999, squareShare: 0.001 };
/** By this step the product of Nadam's momenta is far too small for a float to show beside 1. */
const MOMENTA_THAT_COUNT = 100;

/** `step` counts updates from 1. */
export function adam(rate: number, step: number): UpdateRule {
  const meanRate = (rate * Math.sqrt(1 - MOMENTS.squareDecay ** step)) / (1 - MOMENTS.meanDecay ** step);
  return { ...MOMENTS, meanRate, gradientRate: 0, epsilon: 1e-8 };
}

/** With the momentum schedule of Keras 2.2, which Hofer et al. used. */
export function nadam(rate: number, step: number): UpdateRule {
  const momentum = (at: number): number => MOMENTS.meanDecay * (1 - 0.5 * 0.96 ** (0.004 * at));
  let product = 1;
  for (let at = 1; at <= Math.min(step, MOMENTA_THAT_COUNT); at++) product *= momentum(at);
  const correction = Math.sqrt(1 - MOMENTS.squareDecay ** step);
  return {
    ...MOMENTS,
    meanRate: (rate * correction * momentum(step + 1)) / (1 - product * momentum(step + 1)),
    gradientRate: (rate * correction * (1 - momentum(step))) / (1 - product),
    epsilon: 1e-7 * correction,
  };
}

/** The sums of squares must start above zero. */
export function adagrad(rate: number): UpdateRule {
  return { meanDecay: 0, squareDecay: 1, squareShare: 1, meanRate: 0, gradientRate: rate, epsilon: 0 };
}

export function sgd(rate: number): UpdateRule {
  return { meanDecay: 0, squareDecay: 0, squareShare: 0, meanRate: 0, gradientRate: rate, epsilon: 1 };
}

export function updateRule(
  { optimiser, learningRate, timeDecay, epochs }: TrainingSettings,
  step: number,
): UpdateRule {
  const rate = timeDecay ? learningRate / (1 + (learningRate / epochs) * (step - 1)) : learningRate;
  return { adam, nadam, sgd }[optimiser](rate, step);
}
