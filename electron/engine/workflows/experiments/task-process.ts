// Does an experiment's tasks, one after another. Each saves its own result.
import { setImmediate } from 'node:timers/promises';
import type { Compute } from '../../../contract/jobs.ts';
import { findNamed } from '../../../contract/names.ts';
import { silentMonitor, type Monitor } from '../../common/monitor.ts';
import { serveRuns } from '../../jobs/worker-pool.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { onDevice } from '../../nn/on-device.ts';
import { deleteBundle } from '../../store/bundles.ts';
import { textOf } from '../../store/documents.ts';
import { getExperiment, type Experiment } from '../../store/experiments/experiments.ts';
import { layerCache } from '../../store/queries/layer-cache.ts';
import { Workspace } from '../../store/workspace.ts';
import { openReaders } from '../../embeddings/readers.ts';
import { windowsOf } from '../../taggers/tagging.ts';
import { findEmbedding } from '../models/catalogue.ts';
import { checkpointName, tokenised } from '../embeddings/embedding-corpus.ts';
import { makeOwnElmo } from '../training/own-elmo.ts';
import { trainEmbedding, tuneEmbedding } from '../embeddings/train-embedding.ts';
import { trainTagger } from '../training/train-tagger.ts';
import { performRun } from './one-run.ts';
import { embeddingRequest, trainRequest } from './requests.ts';
import { RunNotes } from './run-notes.ts';
import type { TaskInput } from './run.ts';
import type { Task } from './tasks.ts';

async function fillCache(
  { workspace, monitor }: JobContext,
  { division }: Experiment,
  name: string,
  compute: Compute,
): Promise<void> {
  const { summary, bundleId, load } = findEmbedding(workspace, name);
  const ids = new Set(division.folds.flatMap(({ training, validation }) => [...training, ...validation]));
  const sentences = [...ids]
    .flatMap((id) => tokenised(textOf(workspace, id)))
    .flatMap((words) => windowsOf(words.length).map(([from, , , to]) => words.slice(from, to)));
  await onDevice(compute, monitor, async () => {
    const saved = { ...summary, bundle: load() };
    using readers = await openReaders({ join: 'alone', parts: [saved] }, [layerCache(workspace, bundleId!)]);
    await readers.parts[0].fillCache?.(sentences, monitor);
  });
}

function perform(
  context: JobContext,
  experiment: Experiment,
  task: Task,
  { compute, annotations }: TaskInput,
): Promise<unknown> {
  const { corpus, embeddings, sources } = experiment.design;
  switch (task.kind) {
    case 'embedding': {
      if (task.tunedFor) {
        const elmo = new RunNotes(context.workspace, experiment, annotations).elmoOf(task.tunedFor)!;
        return makeOwnElmo(context, elmo, { ...compute, corpus });
      }
      const request = embeddingRequest(findNamed(embeddings, task.name)!, compute);
      return request.kind === 'embed-train'
        ? trainEmbedding(context, request)
        : tuneEmbedding(context, request);
    }
    case 'model': {
      const source = findNamed(sources, task.name)!;
      return trainTagger(context, trainRequest(source, source.corpus, 0, compute));
    }
    case 'reading':
      return fillCache(context, experiment, task.name, compute);
    case 'run':
      return performRun(context, experiment, task, annotations, compute);
  }
}

/** The rest of a task is its refit, if it has one, and its scoring. */
const FIRST_TRAINING = 0.7;

function shareOfTask(stage: string, shareOfStage: number): number {
  if (stage === 'Training') return FIRST_TRAINING * shareOfStage;
  return stage.startsWith('Training again') ? FIRST_TRAINING + (1 - FIRST_TRAINING) * shareOfStage : 0;
}

serveRuns<TaskInput, Task, null>(async (input, task, report, warn) => {
  const { access, jobId, experiment } = input;
  using workspace = new Workspace(access);
  const monitor: Monitor = {
    ...silentMonitor,
    warn: (warning) => warn(task.kind === 'run' ? warning : `${task.name}: ${warning}`),
    progress: (stage, done, total) => setImmediate(report(total ? shareOfTask(stage, done / total) : 0)),
  };
  const context = { workspace, jobId, monitor, task: JSON.stringify(task) };
  await perform(context, getExperiment(workspace, experiment), task, input);
  deleteBundle(workspace, 'checkpoint', checkpointName(context));
  return null;
});
