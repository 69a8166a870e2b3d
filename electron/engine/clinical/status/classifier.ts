// Logistic regression on hashed features, for the mentions that no cue decides. `build/status.ts` makes its weights.
import { join } from 'node:path';
import { statuses, type Status } from '../../../contract/records.ts';
import { floatsOf, readBundleFile } from '../../common/bundle.ts';
import { resourcesFolder } from '../../common/paths.ts';

export const weightsFile = join(resourcesFolder, 'models', 'status.bin');

const BITS = 16;
export const ROWS = 2 ** BITS;
/** A row has a weight for each status, and then one for being historical. */
export const COLUMNS = statuses.length + 1;
export const HISTORICAL = statuses.length;

export const rowOf = (feature: number): number => (feature >>> (32 - BITS)) * COLUMNS;

export function scoresOf(weights: Float32Array, features: number[]): number[] {
  const scores = new Array<number>(COLUMNS).fill(0);
  for (const feature of features)
    for (let column = 0, row = rowOf(feature); column < COLUMNS; column++)
      scores[column] += weights[row + column];
  return scores;
}

let builtIn: Float32Array | undefined;

export function classify(features: number[]): { status: Status; historical: boolean } {
  builtIn ??= floatsOf(readBundleFile(weightsFile).arrays, 'weights');
  const scores = scoresOf(builtIn, features);
  const best = scores.indexOf(Math.max(...scores.slice(0, HISTORICAL)));
  return { status: statuses[best], historical: scores[HISTORICAL] > 0 };
}
