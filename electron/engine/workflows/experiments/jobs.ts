import { UserError } from '../../../contract/errors.ts';
import type { ExperimentPlan } from '../../../contract/learning/experiment-plan.ts';
import type { JobDefinition, Uses } from '../../jobs/definition.ts';
import { findExperiment, getExperiment } from '../../store/experiments/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { checkNewName } from '../models/catalogue.ts';
import { embeddingsAutoMayRead } from '../training/auto-embedding.ts';
import { bestRunOf } from './adopt.ts';
import { checkedDesign } from './check.ts';
import { armsOf, sourcesOf } from './design.ts';
import { dependenciesOf } from './requests.ts';

/** With a workspace, also what `auto` may choose by itself. */
export function namedInPlans(plans: ExperimentPlan[], workspace?: Workspace): Uses {
  const embeddings = plans.flatMap((plan) => plan.embeddings ?? []);
  const strategies = plans.flatMap((plan) => [...armsOf(plan), ...sourcesOf(plan)]).map(([, own]) => own);
  return {
    experiment: plans.map(({ name }) => name),
    corpus: [
      ...plans.flatMap(({ corpus, sources = [] }) => [corpus, ...sources.map((source) => source.corpus)]),
      ...strategies.flatMap(({ pretrain = [], alongside = [] }) => [...pretrain, ...alongside]),
      ...embeddings.flatMap(({ corpora }) => corpora),
    ],
    model: strategies.map((strategy) => dependenciesOf(strategy).model),
    embedding: [
      ...embeddings.map(({ tune }) => tune),
      ...strategies.flatMap((strategy) => dependenciesOf(strategy).embeddings),
      ...(workspace ? strategies.flatMap((strategy) => embeddingsAutoMayRead(workspace, strategy)) : []),
    ],
  };
}

function savedPlan(workspace: Workspace, name: string): ExperimentPlan[] {
  const experiment = findExperiment(workspace, name);
  return experiment ? [experiment.design] : [];
}

export const experimentJob: JobDefinition<'experiment'> = {
  title: ({ plan }) => `Run the experiment ${plan.name}`,
  check: ({ plan }, workspace) => checkedDesign(workspace, plan),
  lane: () => 'learning',
  audit: { action: 'ran' },
  // A plan adds to an earlier experiment of its name, whose missing runs are then done too.
  uses: ({ plan }, workspace) => namedInPlans([plan, ...savedPlan(workspace, plan.name)], workspace),
  run: async (...job) => (await import('./run.ts')).runExperiment(...job),
};

/** Adopting a cross-validated arm trains it again, on whatever the experiment's plan names. */
export const experimentAdoptJob: JobDefinition<'experiment-adopt'> = {
  title: ({ name, experiment }) => `Keep ${name} from ${experiment}`,
  check(request, workspace) {
    checkNewName(workspace, 'model', request.name);
    bestRunOf(workspace, request);
  },
  lane: ({ experiment }, workspace) =>
    findExperiment(workspace, experiment)?.design.folds === undefined ? 'other' : 'learning',
  audit: { action: 'ran' },
  uses: ({ experiment }, workspace) => namedInPlans(savedPlan(workspace, experiment), workspace),
  run: async (...job) => (await import('./adopt.ts')).adoptModel(...job),
};

export const experimentReportJob: JobDefinition<'experiment-report'> = {
  title: ({ experiment }) => `Report on ${experiment}`,
  check(request, workspace) {
    getExperiment(workspace, request.experiment);
    if (request.format === 'html') checkOutputFile(workspace, request, 'report-html');
    else if (request.withText) throw new UserError('usage', 'Only an HTML report can quote the notes.');
  },
  audit: {
    action: 'exported',
    detail: ({ format, withText }) => `as ${format}${withText ? ' with words of the notes' : ''}`,
  },
  uses: ({ experiment }, workspace) => ({
    experiment: [experiment],
    corpus: [findExperiment(workspace, experiment)?.design.corpus],
  }),
  run: async (...job) => (await import('./report.ts')).writeReport(...job),
  onlyReads: () => true,
};
