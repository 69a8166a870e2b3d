import { hostname, uptime } from 'node:os';
import { UserError } from '../../contract/errors.ts';
import type { Job, JobRequest, JobStatus } from '../../contract/jobs.ts';
import { isRunning } from '../common/processes.ts';
import { deleteCheckpoints } from './bundles.ts';
import type { Workspace } from './workspace.ts';

/** A process on another machine cannot be checked, so it counts as gone after this long without progress. */
const SILENCE_MS = 10 * 60_000;
const DISMISSED_JOBS_LISTED = 100;

type Row = Record<'title' | 'request' | 'created_at' | 'curve' | 'warnings', string> &
  Record<'owner' | 'progress' | 'result' | 'error', string | null> &
  Record<'id' | 'heartbeat' | 'cancel_requested' | 'dismissed', number> & { status: JobStatus };

const ownerOf = (pid: number): string => `${pid}@${hostname()}`;

function isAlive({ owner, heartbeat }: Row): boolean {
  const pid = parseInt(owner ?? '');
  if (owner !== ownerOf(pid)) return Date.now() - heartbeat < SILENCE_MS;
  // After a restart, its process id may be someone else's.
  if (heartbeat < Date.now() - 1000 * uptime()) return false;
  return isRunning(pid);
}

function toJob(row: Row): Job {
  const request = JSON.parse(row.request);
  return {
    id: row.id,
    kind: request.kind,
    title: row.title,
    // Worked out on reading, because a process that is killed cannot record it.
    status: row.status === 'running' && !isAlive(row) ? 'interrupted' : row.status,
    cancelRequested: row.cancel_requested === 1,
    dismissed: row.dismissed === 1,
    createdAt: row.created_at,
    request,
    progress: JSON.parse(row.progress ?? 'null'),
    curve: JSON.parse(row.curve),
    warnings: JSON.parse(row.warnings),
    result: JSON.parse(row.result ?? 'null'),
    error: JSON.parse(row.error ?? 'null'),
  };
}

export function getJob(workspace: Workspace, id: number): Job {
  const row = workspace.sql<Row>('SELECT * FROM jobs WHERE id = ?').get(id);
  if (!row) throw new UserError('not-found', `There is no job ${id}.`);
  return toJob(row);
}

export function listJobs(workspace: Workspace): Job[] {
  return workspace
    .sql<Row>(
      `SELECT * FROM jobs WHERE NOT dismissed
       OR id IN (SELECT id FROM jobs WHERE dismissed ORDER BY id DESC LIMIT ${DISMISSED_JOBS_LISTED}) ORDER BY id DESC`,
    )
    .all()
    .map(toJob);
}

export function addJob(workspace: Workspace, title: string, request: JobRequest): number {
  const insert = workspace.sql(
    "INSERT INTO jobs (title, request, status, created_at) VALUES (?, ?, 'queued', ?)",
  );
  return Number(insert.run(title, JSON.stringify(request), new Date().toISOString()).lastInsertRowid);
}

/** Gives a queued job to a process. False if another was first. */
export function claimJob(workspace: Workspace, id: number, pid: number): boolean {
  const claim = workspace.sql(
    "UPDATE jobs SET status = 'running', owner = ?, heartbeat = ? WHERE id = ? AND status = 'queued'",
  );
  return claim.run(ownerOf(pid), Date.now(), id).changes === 1;
}

export type JobState = Pick<Job, 'progress' | 'curve' | 'warnings'>;

/** Returns whether someone has asked the job to stop. */
export function saveJobState(
  workspace: Workspace,
  id: number,
  { progress, curve, warnings }: JobState,
): boolean {
  const save = workspace.sql<number>(
    'UPDATE jobs SET progress = ?, curve = ?, warnings = ?, heartbeat = ? WHERE id = ? RETURNING cancel_requested',
  );
  const state = [progress, curve, warnings].map((value) => JSON.stringify(value));
  // all() runs to the end, and so reports a commit that fails; get() would stop at the row.
  return save.pluck().all(...state, Date.now(), id)[0] === 1;
}

export function finishJob(
  workspace: Workspace,
  id: number,
  { status, result, error }: Pick<Job, 'status' | 'result' | 'error'>,
): void {
  workspace.write(() => {
    workspace
      .sql('UPDATE jobs SET status = ?, result = ?, error = ? WHERE id = ?')
      .run(status, JSON.stringify(result), JSON.stringify(error), id);
    if (status === 'done') deleteCheckpoints(workspace, id);
  });
}

export function requestCancel(workspace: Workspace, id: number): void {
  workspace
    .sql(
      "UPDATE jobs SET cancel_requested = 1, status = iif(status = 'queued', 'cancelled', status) WHERE id = ?",
    )
    .run(id);
}

export const isUnderWay = (job: Job): boolean => job.status === 'queued' || job.status === 'running';
export const isResumable = (job: Job): boolean => !isUnderWay(job) && job.status !== 'done';

export function requeueJob(workspace: Workspace, id: number, request: JobRequest): void {
  workspace
    .sql(
      `UPDATE jobs SET status = 'queued', request = ?, cancel_requested = 0, dismissed = 0, progress = NULL, curve = '[]',
         warnings = '[]', error = NULL WHERE id = ?`,
    )
    .run(JSON.stringify(request), id);
}

export function dismissJob(workspace: Workspace, id: number): void {
  workspace.write(() => {
    if (isUnderWay(getJob(workspace, id)))
      throw new UserError('in-use', 'Cancel the job before dismissing it.');
    workspace.sql('UPDATE jobs SET dismissed = 1 WHERE id = ?').run(id);
    deleteCheckpoints(workspace, id);
  });
}

export function deleteJob(workspace: Workspace, id: number): void {
  workspace.write(() => {
    dismissJob(workspace, id);
    workspace.sql('DELETE FROM jobs WHERE id = ?').run(id);
  });
}

export function rewriteJob(workspace: Workspace, { id, request, result, warnings, error }: Job): void {
  workspace
    .sql('UPDATE jobs SET request = ?, result = ?, warnings = ?, error = ? WHERE id = ?')
    .run(...[request, result, warnings, error].map((value) => JSON.stringify(value)), id);
}

/** Dismissed ones too, however old. */
export function everyJob(workspace: Workspace): Job[] {
  return workspace.sql<Row>('SELECT * FROM jobs').all().map(toJob);
}

/** In a restored workspace: the jobs that were under way belong to the original, and so did the backup itself. */
export function haltCopiedJobs(workspace: Workspace): void {
  workspace.sql("DELETE FROM jobs WHERE status = 'running' AND request ->> 'kind' = 'backup'").run();
  workspace.sql("UPDATE jobs SET status = 'interrupted' WHERE status IN ('queued', 'running')").run();
}
