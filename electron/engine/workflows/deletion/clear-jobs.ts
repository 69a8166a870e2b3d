// Takes the names of deleted notes and patients out of the stored jobs and their reports.
import type { Job } from '../../../contract/jobs.ts';
import { deleteImportLines } from '../../store/import/import-lines.ts';
import { deleteJob, everyJob, isUnderWay, rewriteJob } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { definitionOf } from '../jobs/definitions.ts';
import type { ErasedNames } from './erased-names.ts';

/** Null if nothing of the job is left. */
function cleared(job: Job, names: ErasedNames): Job | null {
  const { request, result, error } = job;
  const definition = definitionOf(request);
  const search = definition.search?.(request);
  // Any words that were searched for may be a name, or come from a deleted note.
  if (search?.hasWords || (search?.patient && names.isId(search.patient))) return null;
  if ('out' in request && names.hasId(request.out)) return null;

  const paths = 'paths' in request ? request.paths : [];
  const skipped = result && 'skipped' in result ? result.skipped : [];
  const isTheirs = (path: string): boolean =>
    definition.readsOtherFiles ? names.hasId(path) : names.isTheirFile(path);
  const kept = paths.filter((path) => !isTheirs(path));
  if (kept.length === 0 && paths.length > 0) return null;

  const quotable = [...names.files, ...paths.filter(isTheirs)];
  const isClean = (sentence: string): boolean => !names.isInSentence(sentence, quotable);
  return {
    ...job,
    request: paths.length > 0 ? { ...request, paths: kept } : request,
    result: result && {
      ...result,
      ...(skipped.length > 0 && {
        skipped: skipped.filter(({ path, reason }) => !isTheirs(path) && isClean(path) && isClean(reason)),
      }),
      ...('losses' in result && { losses: result.losses.filter(isClean) }),
      ...('problems' in result && {
        problems: result.problems.map((problem) =>
          isClean(problem) ? problem : 'A note that has since been deleted was damaged.',
        ),
      }),
    },
    warnings: job.warnings.filter(isClean),
    error:
      error && !isClean(error.message)
        ? { ...error, message: 'It failed on a note that has since been deleted.' }
        : error,
  } as Job;
}

/** Call inside a transaction. The audit log still says what each job did. */
export function clearJobs(workspace: Workspace, names: ErasedNames): void {
  for (const job of everyJob(workspace)) {
    if (isUnderWay(job)) continue;
    const left = cleared(job, names);
    if (!left) deleteJob(workspace, job.id);
    else if (JSON.stringify(left) !== JSON.stringify(job)) rewriteJob(workspace, left);
  }
  deleteImportLines(workspace, (line) => names.isInLine(line));
}
