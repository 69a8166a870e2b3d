// What a review adds to its cohort's exports.
import type { AttritionStep } from '../../../contract/cohorts/cohorts.ts';
import {
  outcomeOfReview,
  patientKey,
  type ReviewRow,
  type ReviewSummary,
} from '../../../contract/cohorts/review.ts';
import type { Cell, Sheet } from '../../formats/sheets/sheet.ts';
import { counted } from '../../formats/wording.ts';
import { findCohort } from '../../store/cohorts/saved.ts';
import { hasDecisions } from '../../store/review/decisions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { resultOf, type CohortRun, type Member } from '../cohorts/run.ts';
import { savedCohort } from '../cohorts/saved.ts';
import { CohortReview } from './review.ts';

const REVIEW_COLUMNS = ['review', 'reviewed_by', 'reviewed_at', 'review_comment'];

export interface ExportedReview {
  summary: ReviewSummary;
  /** As `REVIEW_COLUMNS`. */
  cellsOf(member: Member): Cell[];
  decided: ReviewRow[];
}

function reviewedRun({ run, places }: CohortReview, { summary, decided }: ExportedReview): CohortRun {
  const having = (outcome: string): ReviewRow[] => decided.filter((row) => outcomeOfReview(row) === outcome);
  const excluded = new Set(having('excluded').map(patientKey));
  const added = having('added').map((row): Member => {
    const whose = 'patient' in row ? { patient: row.patient } : { documentId: row.documentId };
    return { id: row.id, ...whose, place: places.get(patientKey(row))! };
  });
  const kept = run.members.filter((member) => !excluded.has(patientKey(member)));
  const members = [...kept, ...added].sort((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)));
  const attrition: AttritionStep[] = [
    ...run.summary.attrition,
    {
      step: 'review',
      criterion: 'Without those excluded in review',
      removed: summary.reviewed.excluded,
      patients: kept.length,
    },
    {
      step: 'review',
      criterion: 'With those added in review',
      removed: kept.length - members.length,
      patients: members.length,
    },
  ];
  return { ...run, members, summary: { ...run.summary, attrition } };
}

function warningsOf(
  { summary: { found, reviewed }, decided }: ExportedReview,
  isReviewed: boolean,
): string[] {
  const { excluded, added } = reviewed;
  if (!isReviewed)
    return excluded + added > 0
      ? [
          `This is the cohort as its criteria find it. The reviewed cohort leaves out ${counted(excluded, 'patient')} and adds ${counted(added, 'patient')}.`,
        ]
      : [];
  const confirmed = decided.filter((row) => outcomeOfReview(row) === 'included').length;
  const rest = found - excluded - confirmed;
  return rest > 0
    ? [`The reviewed cohort keeps ${counted(rest, 'patient')} with no decision, or marked unsure.`]
    : [];
}

/**
 * The review is that of the saved cohort with this one's name. With `isReviewed`, the run that comes back is without the
 * excluded patients and with the added ones.
 */
export function withReview(
  workspace: Workspace,
  found: CohortRun,
  isReviewed: boolean,
): { run: CohortRun; review?: ExportedReview } {
  const { name = '' } = found.plan.cohort;
  const saved = isReviewed ? savedCohort(workspace, name) : findCohort(workspace, name);
  if (!saved || !(isReviewed || hasDecisions(workspace, saved.id))) return { run: found };
  const own = new CohortReview(workspace, saved, found);
  const { summary, decided } = own.state();
  const rows = new Map(decided.map((row) => [patientKey(row), row]));
  function cellsOf(member: Member): Cell[] {
    const row = rows.get(patientKey(member));
    const { who, at, comment } = row?.decision ?? {};
    return [row && outcomeOfReview(row), who, at, comment ?? undefined];
  }
  const review = { summary, decided, cellsOf };
  const run = isReviewed ? reviewedRun(own, review) : found;
  const warnings = [...run.summary.warnings, ...warningsOf(review, isReviewed)];
  return { run: { ...run, summary: { ...run.summary, warnings } }, review };
}

type Result = ReturnType<typeof resultOf> & {
  review?: ReviewSummary & { decisions: { id: string; review: Cell }[] };
};

/** For JSON, with the decisions on the run's patients. It has no comments, since `cohort run` prints it too. */
export function reviewedResult(run: CohortRun, review?: ExportedReview): Result {
  if (!review) return resultOf(run);
  const decisions = run.members.map((member) => ({ id: member.id, review: review.cellsOf(member)[0] }));
  return {
    ...resultOf(run),
    review: { ...review.summary, decisions: decisions.filter((own) => own.review) },
  };
}

/** `patients` has a row for each of the run's members, in their order. */
export function withReviewColumns(patients: Sheet, { members }: CohortRun, review?: ExportedReview): Sheet {
  if (!review) return patients;
  return {
    ...patients,
    columns: [...patients.columns, ...REVIEW_COLUMNS],
    end: () => Array.from(patients.end!(), (row, at) => [...row, ...review.cellsOf(members[at])]),
  };
}

function figuresOf({ sample, found, sampled, precision, reviewed, warnings }: ReviewSummary): Cell[][] {
  return [
    ['Patients found by the criteria', found],
    ['Patients in the sample', sampled.patients],
    ['Seed', sample.seed],
    ['Included, in the sample', sampled.included],
    ['Excluded, in the sample', sampled.excluded],
    ['Unsure, in the sample', sampled.unsure],
    ['Precision (%)', precision?.value],
    ['95% Wilson interval, from (%)', precision?.low],
    ['95% Wilson interval, to (%)', precision?.high],
    ['Excluded in all', reviewed.excluded],
    ['Added', reviewed.added],
    ['Patients in the reviewed cohort', reviewed.patients],
    ...warnings.map((warning) => ['Warning', warning]),
  ];
}

export function reviewSheets(review?: ExportedReview): Sheet[] {
  if (!review) return [];
  return [
    { name: 'Review', columns: ['figure', 'value'], add: () => [], end: () => figuresOf(review.summary) },
  ];
}
