import type { SavedCohort } from '../../../contract/cohorts/cohorts.ts';
import type { CohortDefinition } from '../../../contract/cohorts/definition.ts';
import { UserError } from '../../../contract/errors.ts';
import { dropCohort, findCohort, listCohorts, storeCohort } from '../../store/cohorts/saved.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import type { Workspace } from '../../store/workspace.ts';
import { planCohort } from './plan.ts';

export function savedCohort(workspace: Workspace, name: string): SavedCohort {
  const found = findCohort(workspace, name);
  if (found) return found;
  const names = listCohorts(workspace).map((own) => own.name);
  const known = names.length > 0 ? `There are: ${names.join(', ')}.` : 'None has been saved.';
  throw new UserError('not-found', `There is no saved cohort named "${name}". ${known}`);
}

/** Refuses one that could not be run. */
export function saveCohort(
  workspace: Workspace,
  { name, cohort, replace }: { name: string; cohort: CohortDefinition; replace: boolean },
): SavedCohort {
  planCohort(workspace, cohort);
  return workspace.write(() => {
    if (!replace && findCohort(workspace, name))
      throw new UserError(
        'already-exists',
        `The cohort "${name}" already exists. Choose another name, or replace it (--replace).`,
      );
    audit(workspace, { action: 'changed', what: `Saved the cohort ${name}` });
    storeCohort(workspace, name, cohort);
    return savedCohort(workspace, name);
  });
}

export function deleteCohort(workspace: Workspace, name: string): void {
  workspace.write(() => {
    const found = savedCohort(workspace, name);
    audit(workspace, { action: 'deleted', what: `The cohort ${found.name}` });
    dropCohort(workspace, found.id);
  });
}
