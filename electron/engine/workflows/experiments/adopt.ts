// Makes an arm's best run a model like any other.
import { UserError } from '../../../contract/errors.ts';
import type { Arm } from '../../../contract/experiment-plan.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { findNamed } from '../../../contract/names.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { getExperiment, type Experiment } from '../../store/experiments.ts';
import { bestRun, modelOfRun, type DoneRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { learnedOf, modelBundle, savedModelOf } from '../../taggers/saved-model.ts';
import { saveModel } from '../save-model.ts';
import { learnableDocuments } from '../selection.ts';
import { trainingPlan } from '../training-plan.ts';
import { addedEmbedding, hasIngredients } from './ingredients.ts';
import { trainRequest } from './requests.ts';

export function armNamed({ design }: Experiment, name: string): Arm {
  const arm = findNamed(design.arms, name);
  if (arm) return arm;
  const names = design.arms.map((other) => `"${other.name}"`).join(', ');
  throw new UserError('not-found', `"${design.name}" has no arm named "${name}". It has: ${names}.`);
}

export function bestRunOf(workspace: Workspace, request: Record<'experiment' | 'arm', string>): DoneRun {
  const experiment = getExperiment(workspace, request.experiment);
  const run = bestRun(workspace, experiment.id, armNamed(experiment, request.arm).name);
  if (run) return run;
  throw new UserError('not-found', `No run of "${request.arm}" is done yet.`);
}

export function adoptModel(
  { workspace }: JobContext,
  request: RequestOf<'experiment-adopt'>,
): JobResults['experiment-adopt'] {
  const experiment = getExperiment(workspace, request.experiment);
  const run = bestRunOf(workspace, request);
  const kept = modelOfRun(workspace, run);
  const saved = savedModelOf(kept, run.arm);
  if (!hasIngredients(workspace, saved.summary, run))
    throw new UserError(
      'bad-input',
      `The embedding or source model of "${run.arm}" has been replaced since it ran, so its model cannot be put together.`,
    );
  const asked = trainRequest(armNamed(experiment, run.arm), experiment.design.corpus);
  // `auto` may have added an embedding of its own accord.
  const added = addedEmbedding(workspace, saved.summary);
  const plan = trainingPlan(workspace, added ? { ...asked, embedding: saved.summary.embedding } : asked);
  const { validationF1 } = run.result;
  const summary = { ...saved.summary, validationF1, createdAt: new Date().toISOString() };
  // A run keeps no list of the notes that it labelled for itself, so all that it could have drawn are counted.
  const drawnFrom = summary.settings.selfTraining > 0 ? [summary.corpus] : [];
  saveModel(
    workspace,
    request.name,
    modelBundle({ ...saved, summary }, plan.loadEmbeddings(), learnedOf(saved, kept)),
    {
      documentIds: learnableDocuments(workspace, drawnFrom).map(({ id }) => id),
      baseIds: plan.baseIds,
    },
  );
  return { name: request.name, seed: run.seed, validationF1 };
}
