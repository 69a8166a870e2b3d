// Looks for a GPU in a process of its own: where there is none Dawn prints warnings, and a bad driver can crash or hang.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sealedEnvironment, sealedNodeFlags } from '../../../contract/sealed-node.ts';
import type { AdapterFacts } from './dawn.ts';

/** What was found, or a sentence that says why nothing was. */
export type Finding = { adapter: AdapterFacts } | { adapter: null; reason: string };

const PATIENCE_MS = 30_000;

async function probe(): Promise<Finding> {
  try {
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      [...sealedNodeFlags, join(import.meta.dirname, 'probe-process.ts')],
      { env: sealedEnvironment(process.env), timeout: PATIENCE_MS, killSignal: 'SIGKILL', windowsHide: true },
    );
    const adapter: AdapterFacts | null = JSON.parse(stdout.match(/^(null|\{"name".*)$/m)![0]);
    if (adapter) return { adapter };
    const reason = /load Vulkan/.test(stderr)
      ? 'No GPU can be reached, because the Vulkan loader (libvulkan1) is not installed.'
      : 'No GPU with a suitable driver was found.';
    return { adapter: null, reason };
  } catch (error) {
    const { killed } = error as { killed?: boolean };
    return { adapter: null, reason: `The graphics driver ${killed ? 'did not answer' : 'failed to start'}.` };
  }
}

let found: Finding | undefined;

export async function findGpu(): Promise<Finding> {
  if (!found?.adapter) found = await probe();
  return found;
}
