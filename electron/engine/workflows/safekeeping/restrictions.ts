// The jobs that a read-only workspace, and the samples' workspace, do not take.
import { existsSync, realpathSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import type { JobKind, JobRequest } from '../../../contract/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { samplesFolder, samplesPath } from '../import/samples.ts';

const READING: JobKind[] = [
  ...(['export', 'embed-export', 'model-export', 'results-export', 'audit-export'] as const),
  ...(['experiment-report', 'evaluate', 'tag', 'backup', 'check'] as const),
];

/** Applying the workspace's own rules only brings what is shown up to date. */
function onlyReads(request: JobRequest): boolean {
  return READING.includes(request.kind) || (request.kind === 'rules' && !request.rules);
}

export function isSampleWorkspace({ access: { path, key } }: Workspace): boolean {
  return (
    key === null && [path, samplesPath].every(existsSync) && realpathSync(path) === realpathSync(samplesPath)
  );
}

export function checkJobAllowed(workspace: Workspace, request: JobRequest): void {
  if (!onlyReads(request)) workspace.checkWritable();
  if (request.kind !== 'import' && request.kind !== 'ingest') return;
  if (request.paths.every((path) => path === samplesFolder) || !isSampleWorkspace(workspace)) return;
  throw new UserError(
    'bad-input',
    'The sample workspace is not encrypted, so it takes no notes of yours. Create a workspace of your own, and import them there.',
  );
}
