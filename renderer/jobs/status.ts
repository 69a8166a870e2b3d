import type { ImportSummary } from '../../electron/contract/importing.ts';
import type { Job, JobStatus } from '../../electron/contract/jobs.ts';
import { tallyText } from '../../electron/contract/versions.ts';
import { duration, plural } from '../common/words.ts';

const statusWords: Record<JobStatus, string> = {
  queued: 'Waiting for its turn',
  running: 'Starting',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
  interrupted: 'Interrupted',
};

export function isActive({ status }: Job): boolean {
  return status === 'queued' || status === 'running';
}

/** A watched folder's job runs unattended, so what it left out stays in view until it is dismissed. */
export function needsAttention(job: Job): boolean {
  if (job.status === 'failed' || job.status === 'interrupted' || foundProblems(job)) return true;
  if (job.kind !== 'ingest' || !job.result) return false;
  const { skipped, droppedRecords, spans, versions } = job.result;
  const unsettled = versions ? versions.undecided + versions.leftBehind : 0;
  return skipped.length + droppedRecords + spans.dropped + unsettled > 0;
}

/** A check ends as done whatever it finds. */
export function foundProblems(job: Job): boolean {
  return job.kind === 'check' && Boolean(job.result?.problems.length);
}

export function isExtracting(jobs: Job[], corpus: string | undefined): boolean {
  return jobs.some(
    (job) =>
      (job.kind === 'extract' || job.kind === 'ingest') && job.request.corpus === corpus && isActive(job),
  );
}

function importLine({
  imported,
  updated,
  unchanged,
  droppedRecords,
  skippedAsDeleted,
  skipped,
  spans,
  versions,
}: ImportSummary): string {
  return [
    `${plural(imported, 'record')} imported`,
    updated && `${plural(updated, 'record')} updated`,
    versions && tallyText(versions),
    unchanged && `${plural(unchanged, 'record')} unchanged`,
    skipped.length && `${plural(skipped.length, 'file')} skipped`,
    droppedRecords && `${plural(droppedRecords, 'record')} skipped`,
    skippedAsDeleted && `${plural(skippedAsDeleted, 'record')} skipped as deleted`,
    spans.dropped && `${plural(spans.dropped, 'annotation')} dropped`,
  ]
    .filter(Boolean)
    .join(', ');
}

function outcome(job: Job): string | null {
  if (!job.result) return null;
  switch (job.kind) {
    case 'import':
      return importLine(job.result);
    case 'ingest': {
      const { files, extracted } = job.result;
      const entities = extracted.reduce((sum, run) => sum + run.entities, 0);
      const read = files.read > 0 ? importLine(job.result) : 'No new files';
      const hasRun = extracted.some(({ documents }) => documents > 0);
      return hasRun ? `${read}; ${plural(entities, 'entity', 'entities')} found` : read;
    }
    case 'results-merge':
      return `Results of ${plural(job.result.merged, 'record')} merged`;
    case 'check': {
      const { length } = job.result.problems;
      return length > 0 ? `${plural(length, 'problem')} found` : 'No problems found';
    }
    case 'extract': {
      const { documents, alreadyDone, entities } = job.result;
      const found = `${plural(entities, 'entity', 'entities')} in ${plural(documents, 'record')}`;
      return alreadyDone ? `${found}; ${plural(alreadyDone, 'record')} done before` : found;
    }
    case 'train': {
      const { estimate, validationF1 } = job.result;
      if (estimate) return `Estimated F1 ${estimate.scores.f1.toFixed(1)}`;
      return validationF1 === null ? null : `Validation F1 ${validationF1.toFixed(1)}`;
    }
    case 'rules':
      return `${plural(job.result.changed, 'entity', 'entities')} changed`;
    case 'evaluate':
      return `F1 ${job.result.f1.toFixed(1)}`;
    case 'export':
    case 'tag': {
      const written = `${plural(job.result.spans, 'entity', 'entities')} written`;
      return job.result.losses.length > 0 ? `${written}; the format could not hold everything` : written;
    }
    case 'embed-tune':
      return `Perplexity ${job.result.perplexityBefore.toFixed(1)} before, ${job.result.perplexity.toFixed(1)} after`;
    case 'embed-train':
      if (job.result.words !== null) return plural(job.result.words, 'word');
      return job.result.perplexity ? `Perplexity ${job.result.perplexity.toFixed(1)}` : null;
    case 'embed-import':
      return job.result.words === null ? null : plural(job.result.words, 'word');
    case 'model-import':
      return plural(job.result.labels.length, 'label');
    case 'experiment':
      return `${job.result.done} of ${plural(job.result.runs, 'run')} done`;
    case 'experiment-adopt':
      return 'Ready to extract with';
    case 'experiment-report':
    case 'embed-export':
    case 'model-export':
    case 'results-export':
    case 'audit-export':
    case 'backup':
      return `Saved to ${job.result.path}`;
  }
}

/** One line on how far a job has got, or how it ended. */
export function statusLine(job: Job): string {
  if (isActive(job) && job.cancelRequested) return 'Stopping…';
  if (job.status === 'done') return outcome(job) ?? statusWords.done;
  if (job.status !== 'running' || !job.progress) return statusWords[job.status];
  const { stage, secondsLeft } = job.progress;
  return secondsLeft === null ? stage : `${stage} · about ${duration(secondsLeft)} left`;
}
