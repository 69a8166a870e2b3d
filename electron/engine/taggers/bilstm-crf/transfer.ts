// Starting one BiLSTM-CRF from another.
import {
  inheritedSettings,
  recipeSettings,
  type BilstmSettings,
  type Recipe,
  type TransferMode,
} from '../../../contract/learning/settings.ts';
import type { Source, Weights } from '../weights.ts';

const SIZES = { depth: 'layers', units: 'units', characterFilters: 'character filters' };
/** Word vectors come with every mode: they are what the other layers learned to read. */
const WORD_VECTORS = /^input\.\d+\.rows$/;
/** These have a row for each number that the network reads of a token. */
const BY_INPUT = /^(norm\.|lstm\.0\.input\.weights$)/;
const COPIED: Record<TransferMode, RegExp> = {
  all: /^(input|characters|norm|lstm)\./,
  bilstm: /^(norm|lstm)\./,
  'all-but-bilstm': /^(input|characters)\./,
};

export function obstacle(
  { recipe, settings }: { recipe: Recipe; settings: Partial<BilstmSettings> },
  source: BilstmSettings,
): string | null {
  const size = inheritedSettings.find((key) => (settings[key] ?? source[key]) !== source[key]);
  if (size) return `its number of ${SIZES[size]} is ${source[size]}, not ${settings[size]}`;
  if (recipe === 'auto' || settings.characterFilters !== undefined) return null;
  const spells = source.characterFilters > 0;
  if (spells === recipeSettings[recipe].characterFilters > 0) return null;
  return spells
    ? `it reads characters, and ${recipe} does not`
    : `it does not read characters, and ${recipe} does`;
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

export function copyLayers(source: Source, into: Weights): void {
  for (const name of Object.keys(into).filter((name) => name in source.weights))
    if (WORD_VECTORS.test(name) || COPIED[source.layers].test(name)) copy(name, source, into);
}
