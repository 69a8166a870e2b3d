// What a job or an experiment's plan reads, by name.
import type { ExperimentPlan } from '../../../contract/learning/experiment-plan.ts';
import type { JobRequest } from '../../../contract/jobs.ts';
import { isSameName } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { armsOf, sourcesOf } from '../experiments/design.ts';
import { ingredientsOf } from '../experiments/requests.ts';

export type Named = 'corpus' | 'model' | 'embedding' | 'experiment';

function namesInPlan(plan: ExperimentPlan): Record<Named, (string | undefined)[]> {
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

function namesUsedBy(request: JobRequest, kind: Named): (string | undefined)[] {
  if (request.kind === 'experiment') return namesInPlan(request.plan)[kind];
  if (kind === 'experiment') return 'experiment' in request ? [request.experiment] : [];
  if (kind === 'corpus' && request.kind === 'train')
    return [request.corpus, ...request.pretrain, ...request.alongside];
  if (kind === 'corpus')
    return 'corpora' in request ? request.corpora : 'corpus' in request ? [request.corpus] : [];
  if (kind === 'model')
    return 'models' in request ? request.models : 'model' in request ? [request.model] : [];
  if (request.kind === 'train') return request.embedding ? parseStrategy(request.embedding).parts : [];
  return request.kind === 'embed-tune'
    ? [request.elmo]
    : request.kind === 'embed-export'
      ? [request.name]
      : [];
}

export function uses(request: JobRequest, kind: Named, name: string): boolean {
  return namesUsedBy(request, kind).some((used) => used !== undefined && isSameName(used, name));
}
