// Making, undoing and reading a review's decisions. The audit log has each one, and never its comment.
import { hash } from 'node:crypto';
import type { CohortPatient, SavedCohort } from '../../../contract/cohorts/cohorts.ts';
import {
  isCriterion,
  lists,
  type CohortDefinition,
  type Part,
} from '../../../contract/cohorts/definition.ts';
import type {
  Decision,
  DecisionRequest,
  PatientKey,
  ReviewSample,
} from '../../../contract/cohorts/review.ts';
import { UserError } from '../../../contract/errors.ts';
import { counted } from '../../formats/wording.ts';
import { recordIdsOf } from '../../store/cohorts/notes.ts';
import { corpusId } from '../../store/corpora.ts';
import { addDecision, dropDecision, heldDecisions, storeSample } from '../../store/review/decisions.ts';
import { keysOfNotes } from '../../store/review/notes.ts';
import { audit, whoIsThis } from '../../store/safekeeping/audit.ts';
import type { Workspace } from '../../store/workspace.ts';
import { savedCohort } from '../cohorts/saved.ts';

export interface Standing extends Omit<Decision, 'isEarlier' | 'newNotes'> {
  criteria: string;
  seenNotes: number;
}

function withoutNames(part: Part): unknown {
  if (isCriterion(part)) return { ...part, name: undefined };
  return lists.map((list) => (part[list] ?? []).map(withoutNames));
}

/** Leaves out the name, description and model, so that changing those outdates no decision. */
export const criteriaHash = (cohort: CohortDefinition): string =>
  hash('sha256', JSON.stringify(withoutNames(cohort)), 'base64url').slice(0, 16);

/** The decisions that now hold for each patient, the latest last. */
export function standingDecisions(
  workspace: Workspace,
  cohortId: number,
  corpus: string,
): Map<PatientKey, Standing> {
  const held = heldDecisions(workspace, cohortId, corpusId(workspace, corpus));
  const holders = Map.groupBy(held, ({ id }) => id);
  const live = held.filter(({ isLive, verdict, comment }) => isLive && (verdict ?? comment) !== null);
  const standing = new Map<PatientKey, Standing>();
  for (const [key, own] of Map.groupBy(live, (one) => one.key)) {
    const given = own.filter(({ verdict }) => verdict !== null);
    const isRegrouped = given.some(
      ({ id, verdict }) => holders.get(id)!.length > 1 || verdict !== given[0].verdict,
    );
    const { verdict, criteria, who, at } = given.at(-1) ?? own.at(-1)!;
    standing.set(key, {
      verdict: isRegrouped ? 'unsure' : verdict,
      comment: [...new Set(own.flatMap(({ comment }) => comment ?? []))].join(' / ') || null,
      who,
      at,
      isRegrouped,
      criteria,
      seenNotes: own.reduce((sum, { seenNotes }) => sum + seenNotes, 0),
    });
  }
  return standing;
}

/** `present` is the hash of the criteria as they now are, and `notes` is how many the patient now has. */
export function decisionOf(
  { criteria, seenNotes, ...own }: Standing,
  present: string,
  notes: number,
): Decision {
  return { ...own, isEarlier: criteria !== present, newNotes: Math.max(0, notes - seenNotes) };
}

export function patientsWithKeys(workspace: Workspace, keys: PatientKey[]): CohortPatient[] {
  const recordIds = recordIdsOf(
    workspace,
    keys.filter((key) => typeof key === 'number'),
  );
  return keys.map((key) =>
    typeof key === 'string' ? { id: key, patient: key } : { id: recordIds.get(key) ?? '', documentId: key },
  );
}

function log(workspace: Workspace, { name }: SavedCohort, what: string, about?: CohortPatient): void {
  const whose = about && ('patient' in about ? { patient: about.patient } : { record: about.id });
  audit(workspace, { action: 'changed', what: `The review of the cohort ${name}: ${what}`, ...whose });
}

export function decide(workspace: Workspace, { name, notes, verdict, comment }: DecisionRequest): void {
  workspace.write(() => {
    const saved = savedCohort(workspace, name);
    const { corpus } = saved.definition;
    const keys = keysOfNotes(workspace, corpusId(workspace, corpus), notes);
    const [key] = keys;
    if (keys.length < notes.length || keys.some((own) => own !== key))
      throw new UserError(
        'not-found',
        "This patient's notes have just changed. Look at them again, and then decide.",
      );
    const before = standingDecisions(workspace, saved.id, corpus).get(key);
    const keepsVerdict = verdict === undefined;
    const decision = {
      verdict: keepsVerdict ? (before?.verdict ?? null) : verdict,
      comment: (comment ?? before?.comment)?.toWellFormed() || null,
      criteria: (keepsVerdict && before?.criteria) || criteriaHash(saved.definition),
      who: whoIsThis(),
      at: new Date().toISOString(),
    };
    const changes = [
      !keepsVerdict && (verdict ?? 'decision cleared'),
      decision.comment !== (before?.comment ?? null) && 'comment changed',
    ].filter(Boolean);
    if (changes.length === 0) return;
    log(workspace, saved, changes.join(', '), patientsWithKeys(workspace, [key])[0]);
    addDecision(workspace, saved.id, { key, notes }, decision);
  });
}

/** Takes back the latest change to any decision, and says whose that was. */
export function undoDecision(workspace: Workspace, name: string): CohortPatient | null {
  return workspace.write(() => {
    const saved = savedCohort(workspace, name);
    const held = heldDecisions(workspace, saved.id, corpusId(workspace, saved.definition.corpus));
    const last = held.at(-1);
    if (!last) return null;
    const keys = held.filter(({ id }) => id === last.id).map(({ key }) => key);
    const patients = patientsWithKeys(workspace, keys);
    for (const patient of patients) log(workspace, saved, 'last change undone', patient);
    dropDecision(workspace, last.id);
    return patients[0];
  });
}

export function chooseSample(workspace: Workspace, name: string, sample: ReviewSample): void {
  workspace.write(() => {
    const saved = savedCohort(workspace, name);
    const size = sample.size === null ? 'every patient' : `a sample of ${counted(sample.size, 'patient')}`;
    log(workspace, saved, `${size}, with the seed ${sample.seed}`);
    storeSample(workspace, saved.id, sample);
  });
}
