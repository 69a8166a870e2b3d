import type { CohortPatient, CohortSummary } from '../../../contract/cohorts/cohorts.ts';
import type { CohortDefinition } from '../../../contract/cohorts/definition.ts';
import { listCohorts } from '../../store/cohorts/saved.ts';
import type { Workspace } from '../../store/workspace.ts';
import { meaningOf, offeredConcepts } from '../../workflows/cohorts/choosing.ts';
import { readCohort, writeCohort } from '../../workflows/cohorts/definition.ts';
import { evidenceOf } from '../../workflows/cohorts/evidence.ts';
import { planCohort, type CohortPlan } from '../../workflows/cohorts/plan.ts';
import { runCohort, type CohortRun, type Member } from '../../workflows/cohorts/run.ts';
import { deleteCohort, saveCohort } from '../../workflows/cohorts/saved.ts';
import { pauseFor, requirePresentRules } from '../present-rules.ts';
import type { Handlers } from '../serve.ts';

/** Refuses it while many of its notes wait for the present rules. */
export async function currentPlan(workspace: () => Workspace, cohort: CohortDefinition): Promise<CohortPlan> {
  const plan = planCohort(workspace(), cohort);
  await requirePresentRules(workspace, plan.layerId);
  return plan;
}

export async function currentRun(workspace: () => Workspace, cohort: CohortDefinition): Promise<CohortRun> {
  const plan = await currentPlan(workspace, cohort);
  return runCohort(workspace(), plan, { progress: pauseFor(workspace) });
}

const listed = (own: Member): CohortPatient =>
  'patient' in own ? { id: own.id, patient: own.patient } : { id: own.id, documentId: own.documentId };

export function cohortHandlers(workspace: () => Workspace): Handlers<`cohorts.${string}`> {
  const lastRuns = new WeakMap<Workspace, { key: string; summary: CohortSummary; members: Member[] }>();

  return {
    'cohorts.list': () => listCohorts(workspace()),
    'cohorts.save': (request) => saveCohort(workspace(), request),
    'cohorts.delete': ({ name }) => deleteCohort(workspace(), name),
    'cohorts.read': ({ path }) => readCohort(path),
    'cohorts.write': ({ cohort, ...output }) => writeCohort(cohort, output),
    async 'cohorts.run'({ cohort, offset, limit }) {
      const key = JSON.stringify(cohort);
      let last = lastRuns.get(workspace());
      if (offset === 0 || last?.key !== key) {
        const { summary, members } = await currentRun(workspace, cohort);
        lastRuns.set(workspace(), (last = { key, summary, members }));
      }
      const { summary, members } = last;
      return { ...summary, total: members.length, rows: members.slice(offset, offset + limit).map(listed) };
    },
    async 'cohorts.evidence'({ cohort, of }) {
      const plan = await currentPlan(workspace, cohort);
      return { ...of, ...evidenceOf(workspace(), plan, of) };
    },
    'cohorts.search': (request) => offeredConcepts(workspace(), request),
    async 'cohorts.counts'({ concepts, ...source }) {
      const { summary } = await currentRun(workspace, { ...source, all: concepts });
      return summary.criteria.map(({ patients }) => patients);
    },
    'cohorts.concept': (request) => meaningOf(workspace(), request),
  };
}
