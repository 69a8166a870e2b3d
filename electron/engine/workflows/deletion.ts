import { UserError } from '../../contract/errors.ts';
import type { ExperimentPlan } from '../../contract/experiment-plan.ts';
import type { JobRequest } from '../../contract/jobs.ts';
import { parseStrategy } from '../embeddings/expression.ts';
import { deleteBundle } from '../store/bundles.ts';
import { deleteCorpus } from '../store/corpora.ts';
import { deleteExperiment } from '../store/experiments.ts';
import { isUnderWay, listJobs } from '../store/jobs.ts';
import { deleteRunsOf } from '../store/layers.ts';
import type { Workspace } from '../store/workspace.ts';
import { findEmbedding, findModel } from './catalogue.ts';
import { armsOf, sourcesOf } from './experiments/design.ts';
import { ingredientsOf } from './experiments/requests.ts';

export type Deletable = 'corpus' | 'model' | 'embedding' | 'experiment';

function namesInPlan(plan: ExperimentPlan): Record<Deletable, (string | undefined)[]> {
  const { name, corpus, embeddings = [], sources = [] } = plan;
  const strategies = [...armsOf(plan), ...sourcesOf(plan)].map(([, strategy]) => strategy);
  const others = strategies.flatMap(({ pretrain = [], alongside = [] }) => [...pretrain, ...alongside]);
  return {
    experiment: [name],
    corpus: [
      corpus,
      ...others,
      ...embeddings.flatMap(({ corpora }) => corpora),
      ...sources.map((source) => source.corpus),
    ],
    model: strategies.map(({ from }) => from),
    embedding: [
      ...embeddings.map(({ tune }) => tune),
      ...strategies.flatMap((strategy) => ingredientsOf(strategy).embeddings),
    ],
  };
}

function namesUsedBy(request: JobRequest, kind: Deletable): (string | undefined)[] {
  if (request.kind === 'experiment') return namesInPlan(request.plan)[kind];
  if (kind === 'experiment') return 'experiment' in request ? [request.experiment] : [];
  if (kind === 'corpus')
    return 'corpora' in request ? request.corpora : 'corpus' in request ? [request.corpus] : [];
  if (kind === 'model') return 'model' in request ? [request.model] : [];
  if (request.kind === 'train') return request.embedding ? parseStrategy(request.embedding).parts : [];
  return request.kind === 'embed-tune'
    ? [request.elmo]
    : request.kind === 'embed-export'
      ? [request.name]
      : [];
}

/** A model takes its runs with it. An embedding takes nothing: each model has its own copy. */
export function deleteNamed(workspace: Workspace, kind: Deletable, name: string): void {
  workspace.write(() => {
    const user = listJobs(workspace).find(
      (job) =>
        isUnderWay(job) &&
        namesUsedBy(job.request, kind).some((used) => used?.toLowerCase() === name.toLowerCase()),
    );
    if (user)
      throw new UserError('in-use', `The job "${user.title}" is using it. Cancel that job, or wait for it.`);
    if (kind === 'corpus') return deleteCorpus(workspace, name);
    if (kind === 'experiment') return deleteExperiment(workspace, name);
    const { summary } = (kind === 'model' ? findModel : findEmbedding)(workspace, name);
    if (summary.builtIn) throw new UserError('bad-input', `"${name}" is built in, and cannot be deleted.`);
    deleteBundle(workspace, kind, name);
    if (kind === 'model') deleteRunsOf(workspace, name);
  });
}
