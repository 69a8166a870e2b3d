import type { RequestOf } from '../../contract/jobs.ts';
import { isSameName } from '../../contract/names.ts';
import { defaultSource } from '../../contract/training-defaults.ts';
import { builtInNames, STARTER, STARTER_ELMO } from './built-in.ts';

/** Characters of training notes. Below this ELMo made no difference in validation, and it makes tagging slower. */
const ENOUGH_FOR_ELMO = 500_000;

/** With many annotations, `auto` reads the built-in ELMo beside the built-in vectors, unless an embedding is named. */
export function withAutoEmbedding(
  request: RequestOf<'train'>,
  training: { length: number }[],
): RequestOf<'train'> {
  const { recipe, embedding, from = defaultSource(recipe) } = request;
  const isLarge = training.reduce((sum, { length }) => sum + length, 0) >= ENOUGH_FOR_ELMO;
  const isLeftToUs =
    recipe === 'auto' && embedding === undefined && builtInNames().some((name) => isSameName(name, from));
  return isLarge && isLeftToUs ? { ...request, embedding: `concat(${STARTER},${STARTER_ELMO})` } : request;
}
