// Runs the one job that the queue sends it.
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { failureOf } from '../common/failures.ts';
import type { JobOrder } from '../jobs/queue.ts';
import { runJob } from '../jobs/run-job.ts';
import { Workspace } from '../store/workspace.ts';
import { perform } from '../workflows/jobs/perform.ts';

// The window comes first on a busy machine.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
process.on('disconnect', () => process.exit());

async function run({ access, jobId }: JobOrder): Promise<unknown> {
  const workspace = new Workspace(access);
  try {
    return (await runJob(workspace, jobId, perform)).error;
  } finally {
    workspace.close();
  }
}

const [order] = await once(process, 'message');
const error = await run(order).catch(failureOf);
process.send?.({ error }, () => process.exit());
