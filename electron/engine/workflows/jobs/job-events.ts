// How a job reads in the audit log.
import type { AuditEvent } from '../../../contract/safekeeping/audit.ts';
import type { Job, JobKind, JobRequest } from '../../../contract/jobs.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { getJob } from '../../store/jobs.ts';
import { everyPatient, patientsInLayer, patientsLearnedBy } from '../../store/patients/patients-in.ts';
import type { Workspace } from '../../store/workspace.ts';
import { runToRead } from '../extraction/earlier-runs.ts';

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
    request.kind === 'audit-export' && request.patient && `, for the patient ${request.patient}`,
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

/** For the jobs of which that is known before they start. The others call `logPatients`. */
export function patientsWrittenBy(workspace: Workspace, request: JobRequest): string[] {
  switch (request.kind) {
    case 'backup':
      return everyPatient(workspace);
    case 'results-export':
      return patientsInLayer(workspace, runToRead(workspace, request.corpus, request.model).id);
    case 'model-export':
      return patientsLearnedBy(workspace, 'model', request.model);
    case 'embed-export':
      return patientsLearnedBy(workspace, 'embedding', request.name);
    default:
      return [];
  }
}

/** Call it before the file gets its name, so that no export is on the disk without its patients in the log. */
export function logPatients(
  { workspace, jobId }: Pick<JobContext, 'workspace' | 'jobId'>,
  patients: Iterable<string>,
): void {
  const named = [...patients];
  if (named.length === 0) return;
  const { title, request } = getJob(workspace, jobId);
  audit(workspace, { ...jobEvent(title, request, 'written'), patient: null, patients: named });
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
