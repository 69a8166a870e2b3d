// What a training uses for whatever its request leaves out.
import { NO_SOURCE, recipeSettings, SGD_RATE, type Recipe, type TaggerSettings } from './settings.ts';

export function defaultSource(recipe: Recipe): string {
  return recipe === 'auto' ? 'starter' : NO_SOURCE;
}

/** `source` has the settings of the model that training starts from. */
export function defaultSettings(
  recipe: Recipe,
  source?: TaggerSettings,
  optimiser?: TaggerSettings['optimiser'],
): TaggerSettings {
  const own = { ...recipeSettings[recipe], ...(optimiser === 'sgd' && { learningRate: SGD_RATE }) };
  if (!source) return own;
  const { depth, units, characterFilters, characterSlots, batchNorm } = source;
  const { hardGates } = recipe === 'auto' ? source : own;
  return { ...own, depth, units, characterFilters, characterSlots, batchNorm, hardGates };
}
