// Keeps what a job needs from being deleted.
import { UserError } from '../../../contract/errors.ts';
import type { JobRequest } from '../../../contract/jobs.ts';
import { isSameName } from '../../../contract/names.ts';
import type { Resource, Uses } from '../../jobs/definition.ts';
import { isUnderWay, listJobs } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { definitionOf } from '../jobs/definitions.ts';

export function includes(uses: Uses, resource: Resource, name: string): boolean {
  return (uses[resource] ?? []).some((used) => isSameName(name, used));
}

export function isUsedBy(
  workspace: Workspace,
  request: JobRequest,
  resource: Resource,
  name: string,
): boolean {
  return includes(definitionOf(request).uses(request, workspace), resource, name);
}

export function checkNoJobUnderWay(workspace: Workspace, resource: Resource, name: string): void {
  const user = listJobs(workspace).find(
    (job) => isUnderWay(job) && isUsedBy(workspace, job.request, resource, name),
  );
  if (user)
    throw new UserError('in-use', `The job "${user.title}" is using it. Cancel that job, or wait for it.`);
}
