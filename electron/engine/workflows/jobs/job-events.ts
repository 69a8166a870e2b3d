// A job's entries in the audit log.
import type { Job, JobKind, JobRequest } from '../../../contract/jobs.ts';
import type { AuditEvent } from '../../../contract/safekeeping/audit.ts';
import type { JobDefinition } from '../../jobs/definition.ts';

const COUNTS = ['imported', 'updated', 'merged', 'documents', 'entities', 'entries'];
const PATHS_NAMED = 3;

function sources(request: JobRequest): string | undefined {
  const from = 'paths' in request ? request.paths : 'path' in request ? [request.path] : [];
  const others = from.length > PATHS_NAMED ? ` and ${from.length - PATHS_NAMED} more` : '';
  return from.length > 0 ? `from ${from.slice(0, PATHS_NAMED).join(', ')}${others}` : undefined;
}

/** `state` is "started", or how it ended. A job that is killed has only its first entry. */
export function jobEvent<Request extends JobRequest>(
  { title, audit }: JobDefinition<JobKind, Request>,
  request: Request,
  state: string,
): AuditEvent {
  const destination = 'out' in request && `to ${request.out}`;
  const what = [title(request), sources(request), audit.detail?.(request), destination]
    .filter(Boolean)
    .join(', ');
  return { action: audit.action, what: `${what}: ${state}`, patient: audit.patient?.(request) };
}

/** Passes the notes on, and tells `log` their patients after the last. */
export async function* withPatientsLogged<Note extends { patient?: string }>(
  notes: AsyncIterable<Note>,
  log: (patients: Set<string>) => void,
): AsyncGenerator<Note> {
  const patients = new Set<string>();
  for await (const note of notes) {
    if (note.patient) patients.add(note.patient);
    yield note;
  }
  log(patients);
}

export function doneWith(result: Job['result']): string {
  const counts = Object.entries(result ?? {}).filter(
    ([name, value]) => COUNTS.includes(name) && typeof value === 'number',
  );
  return ['done', ...counts.map(([name, value]) => `${value} ${name}`)].join(', ');
}
