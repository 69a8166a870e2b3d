import { dirname } from 'node:path';
import { removeAbandoned } from '../../formats/output/partial-files.ts';
import { listJobs } from '../../store/jobs.ts';
import { dropUnfinishedVocabularies } from '../../store/vocabularies/vocabularies.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Half an export holds notes too, so what a killed job was writing does not wait for the next export to that folder. */
export function removeLeftovers(workspace: Workspace): void {
  for (const { status, request } of listJobs(workspace)) {
    if ((status === 'interrupted' || status === 'failed') && 'out' in request)
      [request.out, dirname(request.out)].forEach(removeAbandoned);
  }
  dropUnfinishedVocabularies(workspace);
}
