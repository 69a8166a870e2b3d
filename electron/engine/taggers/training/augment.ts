// Variants of annotated sentences, drawn afresh in each epoch.
import type { TrainingSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { isInside } from '../bio.ts';
import type { Example } from '../network.ts';

const SEPARATORS = [...'||--–—,;:*•'];

/** An example's entities, and each of its other words on its own. */
function piecesOf({ words, tags }: Example): Example[] {
  const starts = [...tags.keys()].filter((at) => at === 0 || !isInside(tags[at]));
  return starts.map((start, index) => ({
    words: words.slice(start, starts[index + 1]),
    tags: tags.slice(start, starts[index + 1]),
  }));
}

/** As in a table or a list, where a mark stands between one field and the next. */
function withSeparators(pieces: Example[], random: Random): Example[] {
  const separator = { words: [SEPARATORS[random.below(SEPARATORS.length)]], tags: [0] };
  const isEntity = (piece?: Example): boolean => (piece?.tags[0] ?? 0) !== 0;
  return pieces.flatMap((piece, at) =>
    (isEntity(piece) || isEntity(pieces[at + 1])) && random.uniform() < 0.5 ? [piece, separator] : [piece],
  );
}

export function augmented(examples: Example[], settings: TrainingSettings, random: Random): Example[] {
  const { mentionSwap, upperCasing, separators } = settings;
  if (mentionSwap === 0 && upperCasing === 0 && separators === 0) return examples;
  const cut = examples.map(piecesOf);
  const byFirstTag = Map.groupBy(cut.flat(), ({ tags }) => tags[0]);
  const swapped = (piece: Example): Example => {
    if (piece.tags[0] === 0 || random.uniform() >= mentionSwap) return piece;
    const others = byFirstTag.get(piece.tags[0])!;
    return others[random.below(others.length)];
  };
  return cut.map((own) => {
    const changed = own.map(swapped);
    const pieces =
      separators > 0 && random.uniform() < separators ? withSeparators(changed, random) : changed;
    const words = pieces.flatMap((piece) => piece.words);
    return {
      words: random.uniform() < upperCasing ? words.map((word) => word.toUpperCase()) : words,
      tags: pieces.flatMap((piece) => piece.tags),
    };
  });
}
