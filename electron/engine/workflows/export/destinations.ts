// Refuses a file that may not be replaced before its job is queued, so that the window can ask at once.
import { sep } from 'node:path';
import type { JobRequest } from '../../../contract/jobs.ts';
import { checkReplaceable, realPlace } from '../../formats/output/destination.ts';
import { hasNotesFrom } from '../../store/queries/export-counts.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Not for a folder, whose files are checked as they are written. */
export function checkOutputFile(
  workspace: Workspace | null,
  request: Extract<JobRequest, { out: string }>,
  format: string,
): void {
  const { out, overwrite } = request;
  const isRead = (path: string): boolean => realPlace(out).startsWith(realPlace(path) + sep);
  const isSource = (): boolean =>
    ('paths' in request && request.paths.some(isRead)) ||
    (workspace !== null && hasNotesFrom(workspace, [out, realPlace(out)]));
  checkReplaceable({ out, format, overwrite }, { isSource });
}
