import { UserError } from '../../../contract/errors.ts';
import type { Design } from '../../../contract/learning/experiment-plan.ts';
import type { ExperimentSummary, Leak } from '../../../contract/learning/experiments.ts';
import { corpusId } from '../corpora.ts';
import type { Workspace } from '../workspace.ts';

/** Ids of documents. */
export type Fold = Record<'training' | 'validation' | 'test', number[]>;

/** How an experiment's notes are split for training, validation and testing. */
export interface Division {
  folds: Fold[];
  /** Whether there are enough validation notes for early stopping. */
  stopsOnValidation: boolean;
  /** The test notes of all folds, in the groups that are resampled together. */
  units: number[][];
  /** A hash of these notes' annotations. */
  annotations: string;
}

export interface Experiment {
  id: number;
  createdAt: string;
  design: Design;
  division: Division;
  leaks: Leak[];
}

type Row = Record<'design' | 'division' | 'leaks' | 'created_at', string> & { id: number };

function experimentsNamed(workspace: Workspace, name: string | null): Experiment[] {
  return workspace
    .sql<Row>('SELECT * FROM experiments WHERE @name IS NULL OR name = @name ORDER BY id DESC')
    .all({ name })
    .map((row) => ({
      id: row.id,
      createdAt: row.created_at,
      design: JSON.parse(row.design),
      division: JSON.parse(row.division),
      leaks: JSON.parse(row.leaks),
    }));
}

export const everyExperiment = (workspace: Workspace): Experiment[] => experimentsNamed(workspace, null);

export function findExperiment(workspace: Workspace, name: string): Experiment | undefined {
  return experimentsNamed(workspace, name).at(0);
}

export function getExperiment(workspace: Workspace, name: string): Experiment {
  const found = findExperiment(workspace, name);
  if (found) return found;
  const names = everyExperiment(workspace).map(({ design }) => design.name);
  const hint = names.length > 0 ? ` The workspace has: ${names.join(', ')}.` : '';
  throw new UserError('not-found', `There is no experiment named "${name}".${hint}`);
}

export function summaryOf(
  workspace: Workspace,
  { id, createdAt, design, division }: Experiment,
): ExperimentSummary {
  const ended = workspace
    .sql<Record<'done' | 'failed', number>>(
      'SELECT count(*) - count(error) AS done, count(error) AS failed FROM runs WHERE experiment_id = ?',
    )
    .get(id)!;
  const armsWithRuns = workspace.column<string>(
    'SELECT DISTINCT arm FROM runs WHERE experiment_id = ? AND error IS NULL',
    id,
  );
  const runs = design.arms.length * design.seeds.length * division.folds.length;
  return { name: design.name, corpus: design.corpus, createdAt, runs, ...ended, armsWithRuns };
}

export function listExperiments(workspace: Workspace): ExperimentSummary[] {
  return everyExperiment(workspace).map((experiment) => summaryOf(workspace, experiment));
}

/** An experiment that is already there keeps its division and its runs. */
export function saveExperiment(workspace: Workspace, design: Design, division: Division): Experiment {
  workspace
    .sql(
      `INSERT INTO experiments (name, corpus_id, created_at, design, division) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT (name) DO UPDATE SET design = excluded.design`,
    )
    .run(
      design.name,
      corpusId(workspace, design.corpus),
      new Date().toISOString(),
      JSON.stringify(design),
      JSON.stringify(division),
    );
  return getExperiment(workspace, design.name);
}

export function saveLeaks(workspace: Workspace, experimentId: number, leaks: Leak[]): void {
  workspace.sql('UPDATE experiments SET leaks = ? WHERE id = ?').run(JSON.stringify(leaks), experimentId);
}

export function deleteExperiment(workspace: Workspace, name: string): void {
  workspace.sql('DELETE FROM experiments WHERE id = ?').run(getExperiment(workspace, name).id);
}
