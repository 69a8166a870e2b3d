// All that a training run needs to go on from the end of an epoch, on any device.
import type { CurvePoint } from '../../../contract/learning/settings.ts';
import { nestArrays, nestedArrays, nestedFloats, type Bundle } from '../../common/bundle.ts';
import { STORE_PARTS } from '../../nn/kernels.ts';
import type { Network } from '../network.ts';
import type { Weights } from '../weights.ts';

export interface Progress {
  curve: CurvePoint[];
  updates: number;
  /** In the average of the weights. */
  samples: number;
  /** The last notable gain. Patience starts only with the first entity that is found. */
  gain: { epoch: number; f1: number } | null;
  best: { epoch: number; f1: number } | null;
  randomState: number;
  tokens: number;
  milliseconds: number;
}

export interface TrainingState {
  progress: Progress;
  /** Those of the best epoch or, until there is one, of the last. */
  kept: Weights;
}

export function firstState(seed: number): TrainingState {
  const counts = { updates: 0, samples: 0, tokens: 0, milliseconds: 0 };
  return { progress: { ...counts, curve: [], gain: null, best: null, randomState: seed }, kept: {} };
}

export async function checkpointOf(network: Network, { progress, kept }: TrainingState): Promise<Bundle> {
  const arrays = nestArrays('kept', kept);
  for (const part of STORE_PARTS) Object.assign(arrays, nestArrays(part, await network.readWeights(part)));
  return { meta: progress, arrays };
}

export function restore(network: Network, { meta, arrays }: Bundle): TrainingState {
  for (const part of STORE_PARTS) network.writeWeights(nestedArrays(part, arrays), part);
  return { progress: meta as Progress, kept: nestedFloats('kept', arrays) };
}
