// What a network reads in one epoch.
import type { TrainingSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { augmented } from './augment.ts';
import { cutIntoBatches } from '../batches.ts';
import type { Batch, Example } from '../network.ts';

const BATCH_SLOTS = 6400;

export const tokensIn = (examples: Example[]): number =>
  examples.reduce((sum, { words }) => sum + words.length, 0);

/** Similar lengths go together, with some noise so that batches differ between epochs. */
function byLength(
  examples: Example[],
  settings: TrainingSettings,
  share: number,
  random: Random,
): Example[][] {
  const ordered = examples
    .map((example) => ({ example, key: example.words.length * random.uniform(0.9, 1.1) }))
    .sort((a, b) => a.key - b.key)
    .map(({ example }) => example);
  const groups = Map.groupBy(ordered, ({ words }) => (settings.equalLengths ? words.length : 0));
  return [...groups.values()].flatMap((group) =>
    cutIntoBatches(group, Math.ceil(share * settings.batchSize), share * BATCH_SLOTS),
  );
}

/**
 * All of the network's own examples and, from each corpus alongside, at most as many again.
 * `share` makes batches smaller.
 */
export function epochBatches(
  own: Example[],
  alongside: Example[][],
  settings: TrainingSettings,
  share: number,
  random: Random,
): Batch[] {
  const samples = alongside.map((examples) => random.shuffled(examples).slice(0, own.length));
  return random.shuffled(
    [own, ...samples].flatMap((all, head) =>
      byLength(augmented(all, settings, random), settings, share, random).map((examples) => ({
        examples,
        head,
      })),
    ),
  );
}
