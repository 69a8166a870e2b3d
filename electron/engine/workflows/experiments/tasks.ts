// What is left to do of an experiment, in waves whose tasks can run side by side.
import { availableParallelism, totalmem } from 'node:os';
import type { Design, TrainingStrategy } from '../../../contract/learning/experiment-plan.ts';
import { kindFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { Compute } from '../../../contract/jobs.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { parseStrategy } from '../../embeddings/expression.ts';
import { findBundle } from '../../store/bundles.ts';
import type { Division } from '../../store/experiments/experiments.ts';
import { isDone, listRuns, type RunKey } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { listEmbeddings } from '../models/catalogue.ts';
import { dependenciesOf } from './requests.ts';
import { RunNotes, type DesignAndDivision } from './run-notes.ts';
import { PlanResolver } from './plan-resolver.ts';

const BYTES_FOR_A_TASK = 1.5 * 2 ** 30;
const MOST_ON_A_GPU = 4;

export interface Preparation {
  /** `reading` fills a contextual embedding's cache once, so that no run's numbers depend on which run came first. */
  kind: 'embedding' | 'model' | 'reading';
  name: string;
  /** For an embedding that the plan does not list: one of the runs for which `auto` tunes it. */
  tunedFor?: RunKey;
}
export type Task = Preparation | ({ kind: 'run' } & RunKey);

export function tasksAtOnce({ device, threads = availableParallelism() }: Compute): number {
  const fitting = Math.max(1, Math.floor(totalmem() / BYTES_FOR_A_TASK) - 1);
  return Math.min(threads, fitting, device === 'gpu' ? MOST_ON_A_GPU : Infinity);
}

/** What must have been made before the task can run, if the plan makes it. */
export function needsOf(design: Design, task: Task): Preparation[] {
  const embedding = (name?: string): Preparation[] =>
    name === undefined ? [] : [{ kind: 'embedding', name }];
  if (task.kind === 'reading') return embedding(task.name);
  if (task.kind === 'embedding') return embedding(findNamed(design.embeddings, task.name)?.tune);
  const strategy: TrainingStrategy =
    task.kind === 'run' ? findNamed(design.arms, task.arm)! : findNamed(design.sources, task.name)!;
  const { embeddings, model } = dependenciesOf(strategy);
  return [
    ...embeddings.flatMap(embedding),
    ...(model === undefined ? [] : [{ kind: 'model', name: model } as const]),
  ];
}

export const isSameTask = (a: Preparation, b: Preparation): boolean =>
  a.kind === b.kind && isSameName(a.name, b.name);

/** Seed by seed, so that every arm has a first score early. */
export function runsLeft(
  workspace: Workspace,
  design: Design,
  division: Division,
  experimentId?: number,
): RunKey[] {
  const keyOf = ({ arm, seed, fold }: RunKey): string => JSON.stringify([arm, seed, fold]);
  const done = new Set(
    experimentId === undefined ? [] : listRuns(workspace, experimentId).filter(isDone).map(keyOf),
  );
  return design.seeds
    .flatMap((seed) =>
      design.arms.flatMap(({ name: arm }) => division.folds.map((_, fold) => ({ arm, seed, fold }))),
    )
    .filter((key) => !done.has(keyOf(key)));
}

/** The ELMos that `auto` reads in these runs, by name, each with the first run that does. */
function ownElmos(workspace: Workspace, planned: DesignAndDivision, runs: RunKey[]): Map<string, RunKey> {
  const notes = new RunNotes(workspace, planned);
  const elmos = new Map<string, RunKey>();
  const asked = new Set<string>();
  for (const run of runs) {
    // Runs that agree in these read the same notes in the same way.
    const { recipe, embedding, from, notes: drawn } = findNamed(planned.design.arms, run.arm)!;
    const key = JSON.stringify([recipe, embedding, from, run.fold, drawn && [drawn, run.seed]]);
    if (asked.has(key)) continue;
    asked.add(key);
    const elmo = notes.elmoOf(run);
    if (elmo) elmos.getOrInsert(elmo.name, run);
  }
  return elmos;
}

/** Only what these runs need. Contextual embeddings come first in a wave, since they take longest. */
export function preparationsFor(
  workspace: Workspace,
  { design, division }: DesignAndDivision,
  runs: RunKey[],
): Preparation[][] {
  const planned = { embedding: design.embeddings, model: design.sources };
  const waiting: Preparation[] = [];
  function require(task: Task): void {
    for (const need of needsOf(design, task)) {
      if (need.kind === 'reading' || !findNamed<{ name: string }>(planned[need.kind], need.name)) continue;
      if (findBundle(workspace, need.kind, need.name) || waiting.some((other) => isSameTask(other, need)))
        continue;
      waiting.push(need);
      require(need);
    }
  }
  const arms = design.arms.filter(({ name }) => runs.some(({ arm }) => arm === name));
  for (const { name } of arms) require({ kind: 'run', arm: name, seed: 0, fold: 0 });
  const own = ownElmos(workspace, { design, division }, runs);
  for (const [name, tunedFor] of own)
    if (!findBundle(workspace, 'embedding', name)) waiting.push({ kind: 'embedding', name, tunedFor });

  const resolver = new PlanResolver(workspace, design);
  const known = [...design.embeddings, ...listEmbeddings(workspace).filter(({ builtIn }) => !builtIn)];
  const isContextual = (name: string): boolean =>
    own.has(name) ||
    (findNamed(known, name) !== undefined && kindFacts[resolver.embedding(name).kind].contextual === true);
  const read = new Set([
    ...arms.flatMap((arm) => parseStrategy(resolver.tagger(arm).embedding).parts),
    ...own.keys(),
  ]);
  waiting.push(...[...read].filter(isContextual).map((name) => ({ kind: 'reading', name }) as const));

  const waves: Preparation[][] = [];
  for (
    let left = waiting.toSorted((a, b) => Number(isContextual(b.name)) - Number(isContextual(a.name)));
    left.length > 0;
  ) {
    const isBlocked = (task: Preparation): boolean =>
      needsOf(design, task).some((need) => left.some((other) => isSameTask(other, need)));
    waves.push(left.filter((task) => !isBlocked(task)));
    left = left.filter(isBlocked);
  }
  return waves;
}
