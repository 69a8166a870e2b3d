// Runs whatever is missing of an experiment, a task to a core.
import { availableParallelism } from 'node:os';
import { UserError, type Failure } from '../../../contract/errors.ts';
import type { Compute, JobResults, RequestOf } from '../../../contract/jobs.ts';
import { isSameName } from '../../../contract/names.ts';
import { sum } from '../../evaluation/statistics.ts';
import { settleEach } from '../../jobs/worker-pool.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { chooseDevice } from '../../nn/choice.ts';
import {
  saveExperiment,
  saveLeaks,
  summaryOf,
  type Experiment,
} from '../../store/experiments/experiments.ts';
import { listJobs } from '../../store/jobs.ts';
import { forgetFailures, saveFailure } from '../../store/experiments/runs.ts';
import type { WorkspaceAccess } from '../../store/workspace.ts';
import type { Annotations } from '../scoring/scored-annotations.ts';
import { checkedDesign } from './check.ts';
import { annotationsFor } from './division.ts';
import { checkOneBuiltInVersion } from './dependencies.ts';
import { findLeaks } from './leaks.ts';
import {
  isSameTask,
  needsOf,
  preparationsFor,
  runsLeft,
  tasksAtOnce,
  type Preparation,
  type Task,
} from './tasks.ts';

/** What a task's process is sent first. */
export interface TaskInput {
  access: WorkspaceAccess;
  jobId: number;
  experiment: string;
  compute: Compute;
  /** As they were when the job began, so that all of its runs are scored alike. */
  annotations: Annotations;
}

const STEPS_IN_A_TASK = 100;
/** Every other task would meet these too. */
const FATAL: Failure['code'][] = ['disk-full', 'no-access', 'in-use'];

function checkNotRunning({ workspace, jobId }: JobContext, name: string): void {
  const isOther = listJobs(workspace).some(
    (job) =>
      job.id !== jobId &&
      job.kind === 'experiment' &&
      job.status === 'running' &&
      isSameName(job.request.plan.name, name),
  );
  if (isOther) throw new UserError('in-use', `"${name}" is running already. Wait for it, or cancel it.`);
}

type RunWave = (stage: string, tasks: Task[], processes: number, compute: Compute) => Promise<void>;

/** A task fails without running if one that it depends on has failed in an earlier wave. */
function waveRunner({ workspace, jobId, monitor }: JobContext, experiment: Experiment): RunWave {
  const { design } = experiment;
  const annotations = annotationsFor(workspace, experiment);
  const failures: { task: Preparation; message: string }[] = [];

  function fail(task: Task, message: string): void {
    if (task.kind === 'run') saveFailure(workspace, experiment.id, task, message);
    else failures.push({ task, message });
  }

  return async (stage, tasks, processes, compute) => {
    const ready = tasks.filter((task) => {
      const cause = failures.find((failed) =>
        needsOf(design, task).some((need) => isSameTask(need, failed.task)),
      );
      if (cause) fail(task, cause.message);
      return !cause;
    });
    await settleEach<TaskInput, Task, null>(
      {
        script: new URL('./task-process.ts', import.meta.url),
        shared: { access: workspace.access, jobId, experiment: design.name, compute, annotations },
        runs: ready,
        processes,
        report: (shares) =>
          monitor.progress(stage, Math.round(STEPS_IN_A_TASK * sum(shares)), STEPS_IN_A_TASK * ready.length),
        warn: (warning) => monitor.warn(warning),
      },
      (outcome, index) => {
        if (outcome.ok) return;
        const task = ready[index];
        const { code, message } = outcome.error;
        if (FATAL.includes(code)) throw new UserError(code, message);
        fail(task, task.kind === 'run' ? message : `"${task.name}" could not be prepared. ${message}`);
      },
    );
  };
}

export async function runExperiment(
  context: JobContext,
  request: RequestOf<'experiment'>,
): Promise<JobResults['experiment']> {
  const { workspace, monitor } = context;
  const { device, threads = availableParallelism() } = request;
  await monitor.progress('Preparing', 0, null);
  await chooseDevice(request, monitor);
  const experiment = workspace.write(() => {
    checkNotRunning(context, request.plan.name);
    const { design, division } = checkedDesign(workspace, request.plan);
    const saved = saveExperiment(workspace, design, division);
    forgetFailures(workspace, saved.id);
    checkOneBuiltInVersion(workspace, saved, runsLeft(workspace, design, division, saved.id));
    return saved;
  });
  const { id, design, division } = experiment;
  const runs = runsLeft(workspace, design, division, id);
  const atOnce = tasksAtOnce(request);
  const runWave = waveRunner(context, experiment);

  const waves = preparationsFor(workspace, experiment, runs);
  for (const [index, tasks] of waves.entries()) {
    const compute = { device, threads: Math.floor(threads / Math.min(atOnce, tasks.length)) };
    const stage = `Preparing embeddings and source models, step ${index + 1} of ${waves.length}`;
    await runWave(stage, tasks, atOnce, compute);
  }
  if (runs.length > 0) {
    const leaks = await findLeaks(context, experiment);
    saveLeaks(workspace, id, leaks);
    for (const { message } of leaks) monitor.warn(message);
    // One thread each, so that a run's result does not depend on how many others there are.
    const tasks = runs.map((key): Task => ({ kind: 'run', ...key }));
    await runWave('Training and scoring', tasks, atOnce, { device, threads: 1 });
  }
  const summary = summaryOf(workspace, experiment);
  if (summary.failed > 0)
    monitor.warn(
      `${summary.failed} of ${summary.runs} runs failed. Running the plan again tries them again.`,
    );
  return summary;
}
