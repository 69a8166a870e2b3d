import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MAX_SECONDS_FOR_A_DOCUMENT } from '../limits.ts';
import { refuse } from '../wording.ts';
import type { OfficeReply, OfficeTask } from './office-worker.ts';

const MOST_MEGABYTES = 2000;

/** Kept between files, since loading the libraries takes longer than most files do. */
let idle: Worker | undefined;

function startWorker(): Worker {
  // What the libraries print is thrown away: it could quote a note.
  const worker = new Worker(new URL('./office-worker.ts', import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
    stdout: true,
    stderr: true,
  });
  return worker.on('error', () => {}).on('exit', () => idle === worker && (idle = undefined));
}

export async function officeText(task: OfficeTask, remark: (remark: string) => void): Promise<string> {
  const worker = idle ?? startWorker();
  idle = undefined;
  worker.ref();
  worker.postMessage(task);
  const signal = AbortSignal.timeout(1000 * MAX_SECONDS_FOR_A_DOCUMENT);
  const [reply]: OfficeReply[] = await once(worker, 'message', { signal }).catch(async () => {
    await worker.terminate();
    return refuse(
      signal.aborted
        ? `It took longer than the limit of ${MAX_SECONDS_FOR_A_DOCUMENT} seconds to read.`
        : `It is damaged, or needs more than the limit of ${MOST_MEGABYTES} MB to read.`,
    );
  });
  worker.unref();
  idle = worker;
  if ('refusal' in reply) refuse(reply.refusal);
  reply.remarks.forEach(remark);
  return reply.text;
}
