// Variants of annotated sentences, drawn afresh in each epoch.
import type { TaggerSettings } from '../../contract/learning.ts';
import type { Random } from '../common/random.ts';
import { isInside } from './bio.ts';
import type { Example } from './network.ts';

/** An example's entities, and each of its other words on its own. */
function piecesOf({ words, tags }: Example): Example[] {
  const starts = [...tags.keys()].filter((at) => at === 0 || !isInside(tags[at]));
  return starts.map((start, index) => ({
    words: words.slice(start, starts[index + 1]),
    tags: tags.slice(start, starts[index + 1]),
  }));
}

export function augmented(
  examples: Example[],
  { mentionSwap, upperCasing }: Pick<TaggerSettings, 'mentionSwap' | 'upperCasing'>,
  random: Random,
): Example[] {
  if (mentionSwap === 0 && upperCasing === 0) return examples;
  const cut = examples.map(piecesOf);
  const byFirstTag = Map.groupBy(cut.flat(), ({ tags }) => tags[0]);
  const swapped = (piece: Example): Example => {
    if (piece.tags[0] === 0 || random.uniform() >= mentionSwap) return piece;
    const others = byFirstTag.get(piece.tags[0])!;
    return others[random.below(others.length)];
  };
  return cut.map((own) => {
    const pieces = own.map(swapped);
    const words = pieces.flatMap((piece) => piece.words);
    return {
      words: random.uniform() < upperCasing ? words.map((word) => word.toUpperCase()) : words,
      tags: pieces.flatMap((piece) => piece.tags),
    };
  });
}
