// Logistic regression on hashed features, for the mentions that no cue decides. `build/status.ts` makes its weights.
import { join } from 'node:path';
import { statuses, type Status } from '../../../contract/records.ts';
import { readBundleFile, type NumberArray } from '../../common/bundle.ts';
import { resourcesFolder } from '../../common/paths.ts';

export const weightsFile = join(resourcesFolder, 'models', 'status.bin');

const BITS = 16;
export const ROWS = 2 ** BITS;
/** A row has a weight for each status, and then one for being historical. */
export const COLUMNS = statuses.length + 1;
export const HISTORICAL = statuses.length;

export const rowOf = (feature: number): number => (feature >>> (32 - BITS)) * COLUMNS;

export function scoreOf(weights: NumberArray, features: number[], column: number): number {
  let score = 0;
  for (const feature of features) score += weights[rowOf(feature) + column];
  return score;
}

let loaded: NumberArray | undefined;
/** In 8 bits. Their scale is not kept, since only the order and the sign of the scores matter. */
const builtIn = (): NumberArray => (loaded ??= readBundleFile(weightsFile).arrays.weights);

export function likeliestStatus(features: number[]): Status {
  const scores = statuses.map((_, column) => scoreOf(builtIn(), features, column));
  return statuses[scores.indexOf(Math.max(...scores))];
}

export const isLikelyHistorical = (features: number[]): boolean =>
  scoreOf(builtIn(), features, HISTORICAL) > 0;
