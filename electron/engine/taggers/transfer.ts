// Starting one network from another's weights.
import type { TransferMode } from '../../contract/learning/settings.ts';
import { beginTag, insideTag } from './bio.ts';
import type { Weights } from './network.ts';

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

/** Word vectors come with every mode: they are what the other layers learned to read. */
const WORD_VECTORS = /^input\.\d+\.rows$/;
/** These have a row for each number that the network reads of a token. */
const BY_INPUT = /^(norm\.|lstm\.0\.input\.weights$)/;
const COPIED: Record<TransferMode, RegExp> = {
  all: /^(input|characters|norm|lstm)\./,
  bilstm: /^(norm|lstm)\./,
  'all-but-bilstm': /^(input|characters)\./,
};

/** Where the source has this label, in any letter case, or −1. */
export function sourceLabel(source: string[], label: string): number {
  if (source.includes(label)) return source.indexOf(label);
  return source.findIndex((other) => other.toLowerCase() === label.toLowerCase());
}

/** For each of the target's tags, the source's tag of the same name, or −1. */
function sourceTags(source: string[], target: string[]): number[] {
  const tagsOf = (label: string): number[] => {
    const match = sourceLabel(source, label);
    return match < 0 ? [-1, -1] : [beginTag(match), insideTag(match)];
  };
  return [0, ...target.flatMap(tagsOf)];
}

/** The first layer starts by ignoring an added embedding, so that the target first does just what the source did. */
function copy(name: string, { weights: from, widened }: Source, into: Weights): void {
  if (!widened || !BY_INPUT.test(name)) return into[name].set(from[name]);
  const [own, added] = widened;
  const columns = (into[name].length - from[name].length) / added;
  if (name.startsWith('lstm.')) into[name].fill(0);
  into[name].set(from[name].subarray(0, own * columns));
  into[name].set(from[name].subarray(own * columns), (own + added) * columns);
}

/** `fresh` with whatever the source hands over in its place. The source's tuned words must be the first of the target's. */
export function transferred(source: Source, labels: string[], fresh: Weights): Weights {
  const weights = structuredClone(fresh);
  const shared = Object.keys(weights).filter((name) => name in source.weights);
  for (const name of shared)
    if (WORD_VECTORS.test(name) || COPIED[source.layers].test(name)) copy(name, source, weights);
  if (source.layers !== 'all') return weights;

  const tags = sourceTags(source.labels, labels);
  const width = source.weights['emission.bias'].length;
  const sourceRows: Record<string, (row: number) => number> = {
    'emission.weights': (row) => row,
    'emission.bias': (row) => row,
    // The moves from each tag, then the start and the end.
    'crf.scores': (row) => tags[row] ?? width + row - tags.length,
  };
  for (const name of shared.filter((name) => name in sourceRows)) {
    weights[name] = weights[name].map((value, at) => {
      const [row, column] = [sourceRows[name](Math.floor(at / tags.length)), tags[at % tags.length]];
      return row < 0 || column < 0 ? value : source.weights[name][row * width + column];
    });
  }
  return weights;
}
