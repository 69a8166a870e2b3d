// Runs the one job that the queue sends it, and replies with the job's failure, if it has one.
import { constants, getPriority, setPriority } from 'node:os';
import { serveParent } from '../common/processes.ts';
import type { JobMessage } from './job-queue.ts';
import { runJob } from '../jobs/run-job.ts';
import { Workspace } from '../store/workspace.ts';
import { perform } from '../workflows/jobs/perform.ts';

// The window comes first on a busy machine.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

serveParent(async ({ access, jobId }: JobMessage) => {
  using workspace = new Workspace(access);
  return (await runJob(workspace, jobId, perform)).error;
});
