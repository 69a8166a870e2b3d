import type { Recipe } from '../../contract/learning/settings.ts';
import type { Architecture } from './architecture.ts';
import { bilstmCrf } from './bilstm-crf/architecture.ts';

/** Model files hold these names. Each stands for a network, its tokeniser and its sentence splitter; a change to any needs a new one. */
export const architectures: Record<string, Architecture> = {
  'bilstm-crf.1': { ...bilstmCrf, segmenter: 1 },
  'bilstm-crf.2': bilstmCrf,
};

/** A new model has the last architecture that lists its recipe. */
export function architectureName(recipe: Recipe): string {
  return Object.keys(architectures).findLast((name) => architectures[name].recipes.includes(recipe))!;
}

export const architectureFor = (recipe: Recipe): Architecture => architectures[architectureName(recipe)];
