import type { Compute } from '../../contract/jobs.ts';
import type { Device, ModelSummary } from '../../contract/learning.ts';
import type { Monitor } from '../common/monitor.ts';
import { useDevice } from '../nn/device.ts';
import { disposeModel, modelFromBundle, type Model } from '../taggers/model.ts';
import type { Entry } from './catalogue.ts';

/** Loads a model onto the chosen device, until the end of the caller's `using`. */
export async function openModel(
  entry: Entry<ModelSummary>,
  compute: Compute,
  monitor: Monitor,
): Promise<Model & Disposable & { device: Device }> {
  await monitor.progress('Loading the model', 0, null);
  const device = await useDevice(compute);
  const model = await modelFromBundle(entry.load(), `"${entry.summary.name}"`);
  return { ...model, device, [Symbol.dispose]: () => disposeModel(model) };
}
