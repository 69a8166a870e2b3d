// The runs of an experiment that have ended, and the model of each arm's best.
import type { CurvePoint, Device, ModelSummary } from '../../../contract/learning/settings.ts';
import type { Span } from '../../../contract/records.ts';
import { decodeBundle, encodeBundle, type Bundle } from '../../common/bundle.ts';
import type { Counts } from '../../evaluation/score.ts';
import type { Workspace } from '../workspace.ts';

export interface RunKey {
  arm: string;
  seed: number;
  fold: number;
}

export interface RunResult extends Pick<
  ModelSummary,
  'validationF1' | 'unknownWords' | 'mixture' | 'embedding' | 'settings'
> {
  curve: CurvePoint[];
  labels: [label: string, counts: Counts][];
  /** `spans` is gold plus predicted. */
  documents: [id: number, right: number, spans: number][];
  trainingSeconds: number;
  taggingTokensPerSecond: number;
  device: Device;
  warnings: string[];
  versions: string;
  /** The creation times of the models and embeddings that it depends on, which tell them from later ones of the same name. */
  ingredients: string[];
}

export type Run = RunKey & { id: number; error: string | null; result: RunResult | null };
export type DoneRun = Run & { result: RunResult };

export function listRuns(workspace: Workspace, experimentId: number, arm: string | null = null): Run[] {
  return workspace
    .sql<Omit<Run, 'result'> & { result: string | null }>(
      `SELECT id, arm, seed, fold, error, result FROM runs
       WHERE experiment_id = @experimentId AND (@arm IS NULL OR arm = @arm) ORDER BY seed, fold`,
    )
    .all({ experimentId, arm })
    .map((row) => ({ ...row, result: JSON.parse(row.result ?? 'null') }));
}

export const isDone = (run: Run): run is DoneRun => run.result !== null;

/** By validation F1. Ties go to the lowest seed and fold, so that the order of finishing does not matter. */
export function bestRun(workspace: Workspace, experimentId: number, arm: string): DoneRun | undefined {
  return listRuns(workspace, experimentId, arm)
    .filter(isDone)
    .sort((a, b) => (b.result.validationF1 ?? 0) - (a.result.validationF1 ?? 0))
    .at(0);
}

/** Returns the new run's id, or nothing if another process had ended it. */
function addRun(workspace: Workspace, fields: RunKey & Record<string, unknown>): number | undefined {
  return workspace.column<number>(
    `INSERT OR IGNORE INTO runs (experiment_id, arm, seed, fold, error, result, spans)
       VALUES (@experimentId, @arm, @seed, @fold, @error, @result, @spans) RETURNING id`,
    { error: null, result: null, spans: null, ...fields },
  )[0];
}

export function saveFailure(workspace: Workspace, experimentId: number, key: RunKey, error: string): void {
  addRun(workspace, { ...key, experimentId, error });
}

export function forgetFailures(workspace: Workspace, experimentId: number): void {
  workspace.sql('DELETE FROM runs WHERE experiment_id = ? AND error IS NOT NULL').run(experimentId);
}

export function saveRun(
  workspace: Workspace,
  experimentId: number,
  key: RunKey,
  { result, spans, model }: { result: RunResult; spans: Map<number, Span[]>; model: Bundle },
): void {
  workspace.write(() => {
    const id = addRun(workspace, {
      ...key,
      experimentId,
      result: JSON.stringify(result),
      spans: JSON.stringify([...spans]),
    });
    if (id === undefined || bestRun(workspace, experimentId, key.arm)?.id !== id) return;
    workspace
      .sql('DELETE FROM run_models WHERE run_id IN (SELECT id FROM runs WHERE experiment_id = ? AND arm = ?)')
      .run(experimentId, key.arm);
    workspace
      .sql('INSERT INTO run_models (run_id, bytes) VALUES (?, ?)')
      .run(id, Buffer.concat([...encodeBundle(model)]));
  });
}

/** What a run found, by test document. */
export function spansOfRun(workspace: Workspace, { id }: DoneRun): Map<number, Span[]> {
  return new Map(JSON.parse(workspace.value<string>('SELECT spans FROM runs WHERE id = ?', id)!));
}

export function modelOfRun(workspace: Workspace, { id, arm }: DoneRun): Bundle {
  const bytes = workspace.value<Buffer>('SELECT bytes FROM run_models WHERE run_id = ?', id)!;
  return decodeBundle([bytes], bytes.length, `The model of "${arm}"`);
}
