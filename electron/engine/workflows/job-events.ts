// How a job reads in the audit log.
import type { AuditEvent } from '../../contract/audit.ts';
import type { Job, JobKind, JobRequest } from '../../contract/jobs.ts';

const ACTIONS: Record<JobKind, AuditEvent['action']> = {
  ...{ import: 'imported', ingest: 'imported', 'embed-import': 'imported', 'model-import': 'imported' },
  ...{ 'results-merge': 'imported', rules: 'changed', backup: 'backed up' },
  ...{ export: 'exported', 'embed-export': 'exported', 'model-export': 'exported', tag: 'exported' },
  ...{ 'experiment-report': 'exported', 'results-export': 'exported', 'audit-export': 'exported' },
  ...{ train: 'ran', 'embed-train': 'ran', 'embed-tune': 'ran', extract: 'ran', evaluate: 'ran' },
  ...{ experiment: 'ran', 'experiment-adopt': 'ran', check: 'ran' },
};
const COUNTS = ['imported', 'updated', 'merged', 'documents', 'entities', 'entries'];
const PATHS_NAMED = 3;

function places(request: JobRequest): string {
  const from = 'paths' in request ? request.paths : 'path' in request ? [request.path] : [];
  const others = from.length > PATHS_NAMED ? ` and ${from.length - PATHS_NAMED} more` : '';
  return [
    from.length > 0 && `, from ${from.slice(0, PATHS_NAMED).join(', ')}${others}`,
    'format' in request && 'out' in request && `, as ${request.format}`,
    'withText' in request && request.withText && ' with words of the notes',
    'out' in request && `, to ${request.out}`,
  ]
    .filter(Boolean)
    .join('');
}

/** `state` is "started", or how it ended. A job that is killed has only its first entry. */
export function jobEvent(title: string, request: JobRequest, state: string): AuditEvent {
  const patient = request.kind === 'export' ? request.filter?.patient : undefined;
  return { action: ACTIONS[request.kind], what: `${title}${places(request)}: ${state}`, patient };
}

export function doneWith(result: Job['result']): string {
  const counts = Object.entries(result ?? {}).filter(
    ([name, value]) => COUNTS.includes(name) && typeof value === 'number',
  );
  return ['done', ...counts.map(([name, value]) => `${value} ${name}`)].join(', ');
}
