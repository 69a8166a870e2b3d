// Takes the names of deleted notes and patients out of the stored jobs and their reports.
import type { Job, JobRequest } from '../../../contract/jobs.ts';
import { deleteImportLines } from '../../store/import/import-lines.ts';
import { deleteJob, everyJob, isUnderWay, rewriteJob } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { soughtTexts } from '../../text/word-search.ts';
import type { ErasedNames } from '../deletion/erased-names.ts';

/** Any words that were sought may be a name, or come from a deleted note. */
function hasSearchWords(request: JobRequest): boolean {
  if (request.kind === 'audit-export') return Boolean(request.search);
  return (
    request.kind === 'export' &&
    [request.filter?.text, request.filter?.headings].flatMap(soughtTexts).length > 0
  );
}

function patientSought(request: JobRequest): string | undefined {
  return request.kind === 'export'
    ? request.filter?.patient
    : request.kind === 'audit-export'
      ? request.patient
      : undefined;
}

/** Null if nothing of the job is left. */
function cleared(job: Job, names: ErasedNames): Job | null {
  const { request, result, error } = job;
  const sought = patientSought(request);
  if (hasSearchWords(request) || (sought && names.isId(sought))) return null;
  if ('out' in request && names.hasId(request.out)) return null;

  const paths = 'paths' in request ? request.paths : [];
  const skipped = result && 'skipped' in result ? result.skipped : [];
  // Results are carried in files of their own, which may lie anywhere.
  const isTheirs = (path: string): boolean =>
    request.kind === 'results-merge' ? names.hasId(path) : names.isTheirFile(path);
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
