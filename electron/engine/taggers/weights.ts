import type { TransferMode } from '../../contract/learning/settings.ts';

export type Weights = Record<string, Float32Array>;

/** Starts the names of an output layer's weights. */
export const headPrefix = (head: number): string => (head === 0 ? '' : `alongside.${head}.`);

/** What a network has learned, off the device. */
export interface Learned {
  labels: string[];
  /** Those of each corpus that it learned alongside. Their output layers serve only in matching labels. */
  alongsideLabels: string[][];
  /** For each embedding, the words that have a vector of the network's own. */
  tunedWords: string[][];
  weights: Weights;
}

export interface Source extends Learned {
  layers: TransferMode;
  /** Where the target reads a second embedding beside the source's one: the widths of the two. */
  widened?: [own: number, added: number];
}
