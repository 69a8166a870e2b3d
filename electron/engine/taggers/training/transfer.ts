// Starting one network's output layer from another's.
import { beginTag, insideTag } from '../bio.ts';
import type { Source, Weights } from '../weights.ts';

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

/** Takes the scores of the labels that the source has too. */
export function copyOutputLayer(source: Source, labels: string[], weights: Weights): void {
  const tags = sourceTags(source.labels, labels);
  const width = source.weights['emission.bias'].length;
  const sourceRows: Record<string, (row: number) => number> = {
    'emission.weights': (row) => row,
    'emission.bias': (row) => row,
    // The moves from each tag, then the start and the end.
    'crf.scores': (row) => tags[row] ?? width + row - tags.length,
  };
  for (const name of Object.keys(sourceRows).filter((name) => name in weights && name in source.weights)) {
    weights[name] = weights[name].map((value, at) => {
      const row = sourceRows[name](Math.floor(at / tags.length));
      const column = tags[at % tags.length];
      return row < 0 || column < 0 ? value : source.weights[name][row * width + column];
    });
  }
}
