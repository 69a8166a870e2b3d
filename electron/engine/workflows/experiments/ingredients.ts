import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../contract/errors.ts';
import type { ModelSummary } from '../../../contract/learning.ts';
import { findNamed } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import type { Experiment } from '../../store/experiments.ts';
import { isDone, listRuns, type DoneRun, type RunKey } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { STARTER } from '../built-in.ts';
import { findEmbedding, findModel, listModels } from '../catalogue.ts';
import { ingredientsOf } from './requests.ts';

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

/** Whether its embeddings are still there. Every version of a built-in model has read the same word vectors. */
export function hasIngredients(workspace: Workspace, made: Made, { result }: DoneRun): boolean {
  const first = made.from && findModel(workspace, made.from.model).summary.builtIn ? 1 : 0;
  return isDeepStrictEqual(ingredientDates(workspace, made).slice(first), result.ingredients.slice(first));
}

/** Runs from two versions of a built-in model would differ for a reason that the plan does not show. */
export function checkOneBuiltInVersion(
  workspace: Workspace,
  { id, design }: Experiment,
  left: RunKey[],
): void {
  const sourceOf = ({ arm }: RunKey): ModelSummary | undefined =>
    findNamed(listModels(null), ingredientsOf(findNamed(design.arms, arm)!).model ?? '');
  const isEarlier = (run: DoneRun): boolean =>
    parseStrategy(run.result.embedding).parts[0] === STARTER &&
    run.result.ingredients[0] < (sourceOf(run)?.createdAt ?? '');
  if (!left.some(sourceOf) || !listRuns(workspace, id).filter(isDone).some(isEarlier)) return;
  throw new UserError(
    'bad-input',
    `The finished runs of "${design.name}" started from an earlier version of the built-in model, so new runs cannot be compared with them. Run the plan under a new name.`,
  );
}
