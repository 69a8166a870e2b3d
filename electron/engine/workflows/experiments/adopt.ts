// Saves an experiment's arm as an ordinary model.
import { UserError } from '../../../contract/errors.ts';
import type { Arm } from '../../../contract/learning/experiment-plan.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import { findNamed } from '../../../contract/names.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { corpusId } from '../../store/corpora.ts';
import { getExperiment, type Experiment } from '../../store/experiments/experiments.ts';
import { renaming } from '../../store/annotation/label-renames.ts';
import { bestRun, modelOfRun, type DoneRun } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { learnedOf, modelBundle, savedModelOf } from '../../taggers/saved-model.ts';
import type { Catalogue } from '../models/catalogue.ts';
import { saveModel } from '../models/save-model.ts';
import { annotatedIn, learnableDocuments } from '../selection.ts';
import { trainingPlan } from '../training/training-plan.ts';
import { addedEmbedding, catalogueOfRun, hasDependencies } from './dependencies.ts';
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

type Request = RequestOf<'experiment-adopt'>;

/** The arm's best run, and where to find what it read. */
interface Chosen {
  experiment: Experiment;
  run: DoneRun;
  catalogue: Catalogue;
}

/** Under cross-validation no model has seen every note, so a new one is trained. The test split is still withheld. */
async function trainOnAllNotes(
  context: JobContext,
  request: Request,
  { experiment, run, catalogue }: Chosen,
): Promise<ModelSummary['validationF1']> {
  const { workspace } = context;
  const { corpus } = experiment.design;
  const arm = armNamed(experiment, run.arm);
  const strategy = { ...arm, name: request.name, settings: { ...arm.settings, refit: true } };
  const annotated = annotatedIn(workspace, corpus);
  const withheld = annotated.filter(({ split }) => split === 'test');
  const testTexts = new Set(withheld.map(({ textHash }) => textHash));
  const training = annotated.filter(({ textHash }) => !testTexts.has(textHash));
  const { learnTagger } = await import('../training/train-tagger.ts');
  const { bundle, result, alsoRead } = await learnTagger(
    context,
    trainRequest(strategy, corpus, run.seed, { device: request.device, threads: request.threads }),
    { training, dev: [], unused: 0, withheld, catalogue },
  );
  saveModel(workspace, request.name, bundle, alsoRead);
  return result.validationF1;
}

function keepBestModel(
  workspace: Workspace,
  name: string,
  { experiment, run, catalogue }: Chosen,
): ModelSummary['validationF1'] {
  const { corpus } = experiment.design;
  const kept = modelOfRun(workspace, run);
  const saved = savedModelOf(kept, run.arm);
  const asked = trainRequest(armNamed(experiment, run.arm), corpus);
  // The `auto` recipe may have added an embedding that the arm does not name.
  const added = addedEmbedding(catalogue, saved.summary);
  const plan = trainingPlan(
    workspace,
    added ? { ...asked, embedding: saved.summary.embedding } : asked,
    catalogue,
  );
  const { validationF1 } = run.result;
  const { toPresent } = renaming(workspace, corpusId(workspace, corpus), experiment.createdAt);
  const labels = saved.summary.labels.map(toPresent);
  const summary = { ...saved.summary, labels, validationF1, createdAt: new Date().toISOString() };
  // A run does not record which notes self-training used, so all that it could have used count as learned from.
  const drawnFrom = summary.settings.selfTraining > 0 ? [corpus] : [];
  saveModel(
    workspace,
    name,
    modelBundle({ ...saved, summary }, plan.loadEmbeddings(), learnedOf(saved, kept)),
    {
      documentIds: learnableDocuments(workspace, drawnFrom).map(({ id }) => id),
      baseIds: plan.baseIds,
    },
  );
  return validationF1;
}

export async function adoptModel(
  context: JobContext,
  request: Request,
): Promise<JobResults['experiment-adopt']> {
  const { workspace } = context;
  const experiment = getExperiment(workspace, request.experiment);
  const run = bestRunOf(workspace, request);
  const chosen = { experiment, run, catalogue: catalogueOfRun(workspace, experiment, run) };
  if (!hasDependencies(chosen.catalogue, savedModelOf(modelOfRun(workspace, run), run.arm).summary, run))
    throw new UserError(
      'bad-input',
      `The embedding or source model of "${run.arm}" has been replaced since it ran, so its model cannot be put together.`,
    );
  const retrained = experiment.design.folds !== undefined;
  const validationF1 = retrained
    ? await trainOnAllNotes(context, request, chosen)
    : keepBestModel(workspace, request.name, chosen);
  return { name: request.name, seed: run.seed, validationF1, retrained };
}
