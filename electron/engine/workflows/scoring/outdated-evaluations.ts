// Whether a stored evaluation still describes a corpus's annotations.
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { getJob } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { annotationHash, annotationsNamedAt } from './scored-annotations.ts';
import { evaluationDocuments } from '../selection.ts';

export function evaluatedHash(workspace: Workspace, { corpus, split }: RequestOf<'evaluate'>): string {
  const ids = evaluationDocuments(workspace, corpus, split).map(({ id }) => id);
  return annotationHash(annotationsNamedAt(workspace, corpus, ids, ''));
}

export function isOutdated(workspace: Workspace, jobId: number): boolean {
  const job = getJob(workspace, jobId);
  if (job.kind !== 'evaluate' || !job.result?.annotationHash) return false;
  try {
    return evaluatedHash(workspace, job.request) !== job.result.annotationHash;
  } catch (error) {
    // The corpus or its annotations have gone.
    if (error instanceof UserError) return true;
    throw error;
  }
}
