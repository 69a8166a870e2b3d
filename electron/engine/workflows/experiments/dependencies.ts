// The models and embeddings that an experiment's runs depend on.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../contract/errors.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { deleteBundle, findBundle, listBundles, type StoredBundle } from '../../store/bundles.ts';
import { everyExperiment, type Experiment } from '../../store/experiments/experiments.ts';
import {
  retainDependency,
  retainedDependencies,
  type DependencyKind,
} from '../../store/experiments/retained-dependencies.ts';
import { isDone, listRuns, type DoneRun, type RunKey } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { STARTER } from '../models/built-in.ts';
import { findEmbedding, findModel, listModels, storedEntry, type Catalogue } from '../models/catalogue.ts';
import { dependenciesOf } from './requests.ts';

type TaggerOrigin = Pick<ModelSummary, 'from' | 'embedding'>;

/** The embedding that a tagger adds to its source model's, if any. */
export function addedEmbedding(catalogue: Catalogue, { from, embedding }: TaggerOrigin): string | undefined {
  const isWidened = from && catalogue.model(from.model).summary.embedding !== embedding;
  return isWidened ? parseStrategy(embedding).parts[1] : undefined;
}

/** The creation times of a tagger's source model, and of each embedding that did not come with that model. */
export function dependencyDates(catalogue: Catalogue, origin: TaggerOrigin): string[] {
  const names = origin.from
    ? [addedEmbedding(catalogue, origin) ?? []].flat()
    : parseStrategy(origin.embedding).parts;
  const entries = [
    ...(origin.from ? [catalogue.model(origin.from.model)] : []),
    ...names.map((name) => catalogue.embedding(name)),
  ];
  return entries.map(({ summary }) => summary.createdAt);
}

/** Whether its embeddings are still there. Every version of a built-in model has read the same word vectors. */
export function hasDependencies(catalogue: Catalogue, origin: TaggerOrigin, { result }: DoneRun): boolean {
  const first = origin.from && catalogue.model(origin.from.model).summary.builtIn ? 1 : 0;
  return isDeepStrictEqual(dependencyDates(catalogue, origin).slice(first), result.ingredients.slice(first));
}

/** The models and embeddings that a run read, though they may have been deleted since and their names given again. */
export function catalogueOfRun(workspace: Workspace, { id }: Experiment, { result }: DoneRun): Catalogue {
  function kept<Kind extends DependencyKind>(kind: Kind, name: string): StoredBundle<Kind> | undefined {
    const all = [...retainedDependencies(workspace, id, kind, name), ...listBundles(workspace, kind, name)];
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

/** Call inside a transaction. If an experiment depends on it, it is retained so that an arm can still be saved as a model. */
export function deleteOrRetain(workspace: Workspace, kind: DependencyKind, name: string): void {
  const { id, summary } = findBundle(workspace, kind, name)!;
  const needs = ({ id: experimentId, design }: Experiment): boolean =>
    listRuns(workspace, experimentId)
      .filter(isDone)
      .some(({ arm, result }) => {
        // A run has no date for an embedding that came with its source model, but needs it if the arm names it.
        const { embeddings } = dependenciesOf(findNamed(design.arms, arm)!);
        const isNamed = kind === 'embedding' && embeddings.some((part) => isSameName(part, name));
        return (
          result.ingredients.includes(summary.createdAt) ||
          (isNamed && result.ingredients.some((madeAt) => madeAt > summary.createdAt))
        );
      });
  const dependents = everyExperiment(workspace)
    .filter(needs)
    .map((experiment) => experiment.id);
  if (dependents.length > 0) retainDependency(workspace, id, dependents);
  else deleteBundle(workspace, kind, name);
}

/** Runs from two versions of a built-in model would differ for a reason that the plan does not show. */
export function checkOneBuiltInVersion(
  workspace: Workspace,
  { id, design }: Experiment,
  left: RunKey[],
): void {
  const sourceOf = ({ arm }: RunKey): ModelSummary | undefined =>
    findNamed(listModels(null), dependenciesOf(findNamed(design.arms, arm)!).model ?? '');
  const isEarlier = (run: DoneRun): boolean =>
    parseStrategy(run.result.embedding).parts[0] === STARTER &&
    run.result.ingredients[0] < (sourceOf(run)?.createdAt ?? '');
  if (!left.some(sourceOf) || !listRuns(workspace, id).filter(isDone).some(isEarlier)) return;
  throw new UserError(
    'bad-input',
    `The finished runs of "${design.name}" started from an earlier version of the built-in model, so new runs cannot be compared with them. Run the plan under a new name.`,
  );
}
