// What whoever reads a cohort's result should know of the notes that it could not judge.
import type { CohortSummary } from '../../../contract/cohorts/cohorts.ts';
import { isSameName } from '../../../contract/names.ts';
import { plural } from '../../../contract/quantities.ts';
import { typesOf } from '../../store/queries/facets.ts';
import type { Workspace } from '../../store/workspace.ts';
import { versionWarnings } from '../extraction/earlier-runs.ts';
import { excludingCriteria } from './groups.ts';
import type { CohortPlan } from './plan.ts';

const MOST_TYPES_NAMED = 30;

function missingTypes(workspace: Workspace, { layerId, criteria }: CohortPlan): string[] {
  const wanted = new Set(
    criteria.flatMap(({ event, other }) => [event, other?.event]).flatMap((own) => own?.type ?? []),
  );
  const known = wanted.size > 0 ? typesOf(workspace, layerId) : [];
  const others =
    known.length > 0 ? `There are: ${known.slice(0, MOST_TYPES_NAMED).join(', ')}.` : 'None has a type.';
  return [...wanted]
    .filter((type) => !known.some((own) => isSameName(own, type)))
    .map((type) => `No note has the type "${type}". ${others}`);
}

export function warningsOf(
  workspace: Workspace,
  plan: CohortPlan,
  { attrition, criteria, notesAsPatients, unreadNotes }: Omit<CohortSummary, 'warnings'>,
  withUnreadPages: number,
): string[] {
  const removed = attrition.find(({ step }) => step === 'unread')?.removed;
  const unread = [
    `${plural(unreadNotes, 'note has', 'notes have')} not been extracted, or ${unreadNotes === 1 ? 'is' : 'are'} in a language that the rules do not cover, so the cohort may miss patients.`,
    removed && `Left out, because such a note could exclude them: ${plural(removed, 'patient')}.`,
  ];
  return [
    unreadNotes > 0 && unread.filter(Boolean).join(' '),
    withUnreadPages > 0 &&
      excludingCriteria(plan.cohort).length > 0 &&
      `In the cohort, but with a scanned page that could not be read and might exclude them: ${plural(withUnreadPages, 'patient')}.`,
    notesAsPatients > 0 &&
      `${plural(notesAsPatients, 'note has', 'notes have')} no patient id. Each such note counts as a patient of its own, named by the note's id.`,
    ...criteria.flatMap(({ name, valuesLeftOut, undatedLeftOut }) => [
      valuesLeftOut > 0 &&
        `Left out of "${name}": ${plural(valuesLeftOut, 'value')} that cannot be converted to its unit, or could lie on either side of its bounds.`,
      undatedLeftOut > 0 &&
        `Left out of "${name}": ${plural(undatedLeftOut, 'mention')} in notes with no date.`,
    ]),
    ...missingTypes(workspace, plan),
    ...versionWarnings(workspace, plan.cohort.corpus, plan.layerId),
  ].filter((warning) => typeof warning === 'string');
}
