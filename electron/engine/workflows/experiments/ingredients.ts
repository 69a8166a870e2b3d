import type { ModelSummary } from '../../../contract/learning.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding, findModel } from '../catalogue.ts';

type Made = Pick<ModelSummary, 'from' | 'embedding'>;

/** The one that a tagger reads beside its source's, if it does. */
export function addedEmbedding(workspace: Workspace, { from, embedding }: Made): string | undefined {
  const isWidened = from && findModel(workspace, from.model).summary.embedding !== embedding;
  return isWidened ? parseStrategy(embedding).parts[1] : undefined;
}

/** When the model that a tagger started from, and each embedding that did not come with that, was made. */
export function ingredientDates(workspace: Workspace, made: Made): string[] {
  const names = made.from
    ? [addedEmbedding(workspace, made) ?? []].flat()
    : parseStrategy(made.embedding).parts;
  const entries = [
    ...(made.from ? [findModel(workspace, made.from.model)] : []),
    ...names.map((name) => findEmbedding(workspace, name)),
  ];
  return entries.map(({ summary }) => summary.createdAt);
}
