import type { ModelSummary } from '../../../contract/learning.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findEmbedding, findModel } from '../catalogue.ts';

/** When the model that a tagger started from, or else each of its embeddings, was made. */
export function ingredientDates(
  workspace: Workspace,
  { from, embedding }: Pick<ModelSummary, 'from' | 'embedding'>,
): string[] {
  const entries = from
    ? [findModel(workspace, from.model)]
    : parseStrategy(embedding).parts.map((name) => findEmbedding(workspace, name));
  return entries.map(({ summary }) => summary.createdAt);
}
