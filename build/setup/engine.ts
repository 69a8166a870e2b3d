import { kernels } from './kernels.ts';
import { runIfStale } from './step.ts';
import { nativeTensorFlow } from './tensorflow.ts';

/** All that the command line needs. */
export async function setUpEngine(): Promise<void> {
  await runIfStale(nativeTensorFlow);
  await runIfStale(kernels);
}
