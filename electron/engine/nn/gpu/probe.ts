// Looks for a GPU in a process of its own: where there is none Dawn prints warnings, and a bad driver can crash or hang.
import { ChildProcess } from '../../common/processes.ts';
import type { AdapterFacts } from './dawn.ts';

/** What was found, or a sentence that says why nothing was. */
export type Finding = { adapter: AdapterFacts } | { adapter: null; reason: string };

const TIMEOUT_MS = 30_000;

async function probe(): Promise<Finding> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const script = new URL('./probe-process.ts', import.meta.url);
  const child = new ChildProcess(script, { signal, capturesErrors: true });
  const outcome = await child.call<AdapterFacts | null>({}).catch(() => null);
  await child.kill();
  if (!outcome?.ok)
    return {
      adapter: null,
      reason: `The graphics driver ${signal.aborted ? 'did not answer' : 'failed to start'}.`,
    };
  if (outcome.value) return { adapter: outcome.value };
  const reason = /load Vulkan/.test((await child.errorOutput) ?? '')
    ? 'No GPU can be reached, because the Vulkan loader (libvulkan1) is not installed.'
    : 'No GPU with a suitable driver was found.';
  return { adapter: null, reason };
}

let found: Finding | undefined;

export async function findGpu(): Promise<Finding> {
  if (!found?.adapter) found = await probe();
  return found;
}
