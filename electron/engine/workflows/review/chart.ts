// All that a reviewer is shown of one patient.
import type { CohortPatient, PatientReference, SavedCohort } from '../../../contract/cohorts/cohorts.ts';
import { patientKey, type Chart } from '../../../contract/cohorts/review.ts';
import { UserError } from '../../../contract/errors.ts';
import { notesOf } from '../../store/cohorts/notes.ts';
import { corpusId } from '../../store/corpora.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { chartNotes } from '../../store/review/notes.ts';
import { newestNamed, versionOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { evidenceOf } from '../cohorts/evidence.ts';
import { layerOfCohort, type CohortPlan } from '../cohorts/plan.ts';
import { criteriaHash, decisionOf, standingDecisions } from './decisions.ts';
import { missedWordsIn, soughtEvents } from './missed-words.ts';

/** Bring the layer up to date first. */
export function chartOf(
  workspace: Workspace,
  cohortId: number,
  plan: CohortPlan,
  of: PatientReference,
): Chart {
  const { cohort, layerId } = plan;
  const sought = soughtEvents(workspace, plan);
  return workspace.read(() => {
    const evidence = evidenceOf(workspace, plan, of);
    const allNotes = chartNotes(
      workspace,
      notesOf(workspace, layerId, of).map(({ documentId }) => documentId),
    );
    const standing = standingDecisions(workspace, cohortId, cohort.corpus).get(patientKey(of));
    return {
      ...evidence,
      allNotes,
      missedWords: allNotes.flatMap((note) => missedWordsIn(workspace, layerId, note, sought)),
      decision: standing && decisionOf(standing, criteriaHash(cohort), allNotes.length),
    };
  });
}

/** By any of a patient's ids or, failing that or with `isNote`, by the id of a note that has no patient. */
export function patientNamed(
  workspace: Workspace,
  { definition }: SavedCohort,
  typed: string,
  isNote = false,
): { patient: CohortPatient; notes: number[] } {
  const layerId = layerOfCohort(workspace, definition);
  const id = isNote ? undefined : findPatient(workspace, typed);
  const documentId = newestNamed(workspace, corpusId(workspace, definition.corpus), typed);
  const meanings: CohortPatient[] = [
    ...(id === undefined ? [] : [{ id, patient: id }]),
    ...(documentId === undefined ? [] : [{ id: typed, documentId }]),
  ];
  for (const patient of meanings) {
    const notes = notesOf(workspace, layerId, patient).map((own) => own.documentId);
    if (notes.length > 0) return { patient, notes };
  }
  const isPatientsNote = documentId !== undefined && versionOf(workspace, documentId).patient !== null;
  const advice = isPatientsNote ? " That is a note's id. Give its patient's." : '';
  throw new UserError('not-found', `"${definition.corpus}" has no patient with the id "${typed}".${advice}`);
}
