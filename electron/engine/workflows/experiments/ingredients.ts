import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../contract/errors.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { deleteBundle, findBundle, listBundles, type StoredBundle } from '../../store/bundles.ts';
import { everyExperiment, type Experiment } from '../../store/experiments/experiments.ts';
import {
  keepIngredient,
  keptIngredients,
  type IngredientKind,
} from '../../store/experiments/kept-ingredients.ts';
import { isDone, listRuns, type DoneRun, type RunKey } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { STARTER } from '../models/built-in.ts';
import { findEmbedding, findModel, listModels, storedEntry, type Catalogue } from '../models/catalogue.ts';
import { ingredientsOf } from './requests.ts';

type Made = Pick<ModelSummary, 'from' | 'embedding'>;

/** The one that a tagger reads beside its source's, if it does. */
export function addedEmbedding(catalogue: Catalogue, { from, embedding }: Made): string | undefined {
  const isWidened = from && catalogue.model(from.model).summary.embedding !== embedding;
  return isWidened ? parseStrategy(embedding).parts[1] : undefined;
}

/** When the model that a tagger started from, and each embedding that did not come with that, was made. */
export function ingredientDates(catalogue: Catalogue, made: Made): string[] {
  const names = made.from
    ? [addedEmbedding(catalogue, made) ?? []].flat()
    : parseStrategy(made.embedding).parts;
  const entries = [
    ...(made.from ? [catalogue.model(made.from.model)] : []),
    ...names.map((name) => catalogue.embedding(name)),
  ];
  return entries.map(({ summary }) => summary.createdAt);
}

/** Whether its embeddings are still there. Every version of a built-in model has read the same word vectors. */
export function hasIngredients(catalogue: Catalogue, made: Made, { result }: DoneRun): boolean {
  const first = made.from && catalogue.model(made.from.model).summary.builtIn ? 1 : 0;
  return isDeepStrictEqual(ingredientDates(catalogue, made).slice(first), result.ingredients.slice(first));
}

/** The models and embeddings that a run read, though they may have been deleted since and their names given again. */
export function catalogueOfRun(workspace: Workspace, { id }: Experiment, { result }: DoneRun): Catalogue {
  function kept<Kind extends IngredientKind>(kind: Kind, name: string): StoredBundle<Kind> | undefined {
    const all = [...keptIngredients(workspace, id, kind, name), ...listBundles(workspace, kind, name)];
    return all.find(({ summary }) => result.ingredients.includes(summary.createdAt)) ?? all.at(0);
  }
  return {
    model(name) {
      const stored = kept('model', name);
      return stored ? storedEntry(workspace, stored) : findModel(workspace, name);
    },
    embedding(name) {
      const stored = kept('embedding', name);
      return stored ? storedEntry(workspace, stored) : findEmbedding(workspace, name);
    },
  };
}

/** Call inside a transaction. An experiment whose runs read it keeps it, to make an arm's model with. */
export function deleteOrKeep(workspace: Workspace, kind: IngredientKind, name: string): void {
  const { id, summary } = findBundle(workspace, kind, name)!;
  const needs = ({ id: experimentId, design }: Experiment): boolean =>
    listRuns(workspace, experimentId)
      .filter(isDone)
      .some(({ arm, result }) => {
        // One that came with a source model has no date of its own in a run, and is looked up if the arm names it.
        const { embeddings } = ingredientsOf(findNamed(design.arms, arm)!);
        const isNamed = kind === 'embedding' && embeddings.some((part) => isSameName(part, name));
        return (
          result.ingredients.includes(summary.createdAt) ||
          (isNamed && result.ingredients.some((madeAt) => madeAt > summary.createdAt))
        );
      });
  const keepers = everyExperiment(workspace)
    .filter(needs)
    .map((experiment) => experiment.id);
  if (keepers.length > 0) keepIngredient(workspace, id, keepers);
  else deleteBundle(workspace, kind, name);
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
