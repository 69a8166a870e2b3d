// Running a cohort. Nothing is stored, so every run sees the latest notes, versions and corrections.
import type { CohortPatient, CohortSummary } from '../../../contract/cohorts/cohorts.ts';
import type { Criterion } from '../../../contract/cohorts/definition.ts';
import type { Monitor } from '../../common/monitor.ts';
import { sumOf } from '../../store/block-index/columns.ts';
import { notesWithUnreadPages, recordIdsOf } from '../../store/cohorts/notes.ts';
import { scanLayer, type Notes, type ScannedPatient, type Search } from '../../store/cohorts/scan.ts';
import type { Workspace } from '../../store/workspace.ts';
import { inPeriod, outcomeOf, type Outcome } from './criteria.ts';
import { attritionOf, countOf, type Facts } from './groups.ts';
import type { CohortPlan, PlannedCriterion, PlannedEvent } from './plan.ts';
import { warningsOf } from './warnings.ts';

/** `place` is the patient's in a run's `patients`. */
export type Member = CohortPatient & { place: number };

export interface CohortRun {
  plan: CohortPlan;
  summary: CohortSummary;
  /** In the order of their ids. */
  members: Member[];
  /** The corpus's, in the cohort or not. */
  patients: ScannedPatient[];
  notes: Notes;
  /** For each of the plan's criteria. */
  outcomes: Outcome[];
  facts: Facts;
}

const undecidedOf = (event?: PlannedEvent): Search =>
  event?.measured
    ? event.search.map((own) => ({ ...own, measured: { ...event.measured, undecided: true } }))
    : [];

const searchesOf = (own: PlannedCriterion): Search[] => [
  own.search,
  own.other?.search ?? [],
  undecidedOf(own),
  undecidedOf(own.other),
];

export function factsOf({ criteria }: CohortPlan, outcomes: Outcome[], hasUnread: Uint8Array): Facts {
  const met = new Map(criteria.map(({ criterion }, at) => [criterion, outcomes[at].isMet]));
  return { isMet: (criterion) => met.get(criterion)!, hasUnread };
}

function membersOf(workspace: Workspace, patients: ScannedPatient[], marks: Uint8Array): Member[] {
  const places = [...marks.keys().filter((place) => marks[place])];
  const keys = places.map((place) => patients[place].key);
  const recordIds = recordIdsOf(
    workspace,
    keys.filter((key) => typeof key === 'number'),
  );
  return keys
    .map((key, at): Member =>
      typeof key === 'string'
        ? { id: key, patient: key, place: places[at] }
        : { id: recordIds.get(key) ?? '', documentId: key, place: places[at] },
    )
    .filter(({ id }) => id !== '')
    .sort((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)));
}

/** How many of the marked patients have a scanned page that could not be read. */
function withUnreadPages(workspace: Workspace, { documentIds, patients }: Notes, marks: Uint8Array): number {
  const unread = notesWithUnreadPages(workspace);
  if (unread.size === 0) return 0;
  return new Set(patients.filter((place, note) => marks[place] && unread.has(documentIds[note]))).size;
}

/** Bring the layer up to date first, with `applyPresentRules`. */
export async function runCohort(
  workspace: Workspace,
  plan: CohortPlan,
  monitor: Pick<Monitor, 'progress'>,
): Promise<CohortRun> {
  const { cohort, layerId } = plan;
  const searches = plan.criteria.map(searchesOf);
  const { patients, notes, found: all } = await scanLayer(workspace, layerId, searches.flat(), monitor);
  const found = searches.map(({ length }) => all.splice(0, length));
  const outcomes = plan.criteria.map(({ criterion }, at) =>
    outcomeOf(criterion, notes, found[at], patients.length),
  );
  const hasUnread = new Uint8Array(patients.map(({ unreadNotes }) => Number(unreadNotes > 0)));
  const facts = factsOf(plan, outcomes, hasUnread);
  const nameOf = (criterion: Criterion): string =>
    plan.criteria.find((own) => own.criterion === criterion)!.name;
  const { attrition, members } = attritionOf(cohort, facts, nameOf);
  const counts = {
    layerId,
    attrition,
    criteria: plan.criteria.map(({ name, concept, event, other }, at) => ({
      name,
      concept,
      patients: countOf(outcomes[at].isMet),
      valuesLeftOut:
        sumOf(inPeriod(event, notes, found[at][2])) +
        (other ? sumOf(inPeriod(other.event, notes, found[at][3])) : 0),
      undatedLeftOut: outcomes[at].undated,
    })),
    notesAsPatients: patients.reduce((sum, { key }) => sum + Number(typeof key === 'number'), 0),
    unreadNotes: patients.reduce((sum, { unreadNotes }) => sum + unreadNotes, 0),
  };
  return {
    plan,
    summary: {
      ...counts,
      warnings: warningsOf(workspace, plan, counts, withUnreadPages(workspace, notes, members)),
    },
    members: membersOf(workspace, patients, members),
    patients,
    notes,
    outcomes,
    facts,
  };
}

/** As `cohort run` prints it. */
export function resultOf({
  members,
  summary,
}: CohortRun): { patients: string[] } & Omit<CohortSummary, 'layerId'> {
  const { attrition, criteria, notesAsPatients, unreadNotes, warnings } = summary;
  return {
    patients: members.map(({ id }) => id),
    attrition,
    criteria,
    notesAsPatients,
    unreadNotes,
    warnings,
  };
}

/** For the audit log. */
export const namedPatients = (members: CohortPatient[]): string[] =>
  members.flatMap((own) => ('patient' in own ? own.patient : []));
