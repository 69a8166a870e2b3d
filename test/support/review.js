import { silentMonitor } from '../../electron/engine/common/monitor.ts';
import { parseCohort } from '../../electron/engine/workflows/cohorts/definition.ts';
import { planCohort } from '../../electron/engine/workflows/cohorts/plan.ts';
import { runCohort } from '../../electron/engine/workflows/cohorts/run.ts';
import { saveCohort, savedCohort } from '../../electron/engine/workflows/cohorts/saved.ts';
import { applyPresentRules } from '../../electron/engine/workflows/pipeline/stored-notes.ts';
import { patientNamed } from '../../electron/engine/workflows/review/chart.ts';
import { decide } from '../../electron/engine/workflows/review/decisions.ts';
import { findMisses } from '../../electron/engine/workflows/review/misses.ts';
import { CohortReview } from '../../electron/engine/workflows/review/review.ts';
import { importNotes, SOURCE } from './cohorts.js';
import { newWorkspace } from './workspace.js';

export const NAME = 'study';
export const ASTHMA = { all: [{ concept: 'asthma' }] };

export const asthmaNotes = (patients, first = 0) =>
  Array.from({ length: patients }, (_, at) => [
    `n${first + at}`,
    `P${first + at}`,
    '2024-01-10',
    `Visit ${first + at}. She has [[asthma|problem]].`,
  ]);

/** A workspace with these notes, as `importNotes` takes them, and a saved cohort of them. */
export async function reviewing(notes, groups = ASTHMA, workspace = newWorkspace()) {
  await importNotes(workspace, notes);
  const save = (own) =>
    saveCohort(workspace, { name: NAME, cohort: parseCohort({ ...SOURCE, ...own }), replace: true });
  save(groups);
  async function open() {
    const saved = savedCohort(workspace, NAME);
    const plan = planCohort(workspace, saved.definition);
    await applyPresentRules(workspace, plan.layerId, silentMonitor);
    return new CohortReview(workspace, saved, await runCohort(workspace, plan, silentMonitor));
  }
  const state = async () => (await open()).state(Infinity);
  return {
    workspace,
    save,
    open,
    state,
    order: async () => (await state()).queue.map(({ id }) => id),
    verdicts: async () =>
      Object.fromEntries((await state()).decided.map(({ id, decision }) => [id, decision.verdict])),
    misses: async (limit = 100) => findMisses(workspace, await open(), limit, silentMonitor),
    decide(id, verdict, comment) {
      const { notes: own } = patientNamed(workspace, savedCohort(workspace, NAME), id);
      decide(workspace, { name: NAME, notes: own, verdict, comment });
    },
  };
}
