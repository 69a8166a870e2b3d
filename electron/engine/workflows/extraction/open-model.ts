import { availableParallelism } from 'node:os';
import type { Compute } from '../../../contract/jobs.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import type { Bundle } from '../../common/bundle.ts';
import type { Monitor } from '../../common/monitor.ts';
import { chooseDevice, withoutGpu } from '../../nn/choice.ts';
import { hasOnnxRuntime } from '../../onnx/runtime.ts';
import { openOnnxTagger } from '../../taggers/onnx/onnx-tagger.ts';
import { savedTaggerOf } from '../../taggers/onnx/saved-tagger.ts';
import { savedModelOf, type SavedModel } from '../../taggers/saved-model.ts';
import type { Entry } from '../models/catalogue.ts';
import { GpuModel, type LoadedModel, type Loaders } from './gpu-model.ts';
import { taggingTrial } from './tagging-trial.ts';

/** A GPU needs this many of a processor's batches at once to be kept busy. */
const GPU_BATCHES = 16;

export type OpenModel = LoadedModel & Pick<SavedModel, 'summary' | 'learnedFrom'>;

async function onOnnxRuntime(
  bundle: Bundle,
  source: string,
  { threads = availableParallelism() }: Compute,
  characters: number,
): Promise<LoadedModel> {
  const saved = await savedTaggerOf(bundle, source);
  const precision = saved.summary.quantisation?.precision ?? 'int8';
  const tagger = await openOnnxTagger(saved, { precision, threads, characters });
  return { tagger, device: 'cpu', [Symbol.asyncDispose]: tagger[Symbol.asyncDispose].bind(tagger) };
}

/** Imported only here: loading TensorFlow takes longer than tagging a note without it. */
async function onTensorFlow(
  bundle: Bundle,
  source: string,
  compute: Compute,
  batchShare = 1,
): Promise<LoadedModel> {
  const { closeGpu, useDevice } = await import('../../nn/device.ts');
  const { openTensorTagger } = await import('../../taggers/tensor-tagger.ts');
  using held = new DisposableStack();
  held.defer(closeGpu);
  const device = await useDevice(compute);
  const batchScale = batchShare * (device === 'gpu' ? GPU_BATCHES : 1);
  const tagger = held.use(await openTensorTagger(bundle, source, batchScale));
  const kept = held.move();
  return { tagger, device, [Symbol.asyncDispose]: async () => kept.dispose() };
}

export function loadersOf(bundle: Bundle, source: string, compute: Compute, characters: number): Loaders {
  const { device, threads } = compute;
  return {
    onGpu: (batchShare) => onTensorFlow(bundle, source, { device: 'gpu', threads }, batchShare),
    onProcessor: () =>
      device !== 'wasm' && hasOnnxRuntime()
        ? onOnnxRuntime(bundle, source, compute, characters)
        : onTensorFlow(bundle, source, withoutGpu(compute)),
  };
}

/** Makes a model ready for about this many characters, until the end of the caller's `await using`. */
export async function openModel(
  entry: Pick<Entry<Pick<ModelSummary, 'name'>>, 'summary' | 'load'>,
  compute: Compute,
  monitor: Monitor,
  characters: number,
): Promise<OpenModel> {
  await monitor.progress('Loading the model', 0, null);
  const bundle = entry.load();
  const source = `"${entry.summary.name}"`;
  const { summary, learnedFrom } = savedModelOf(bundle, source);
  const loaders = loadersOf(bundle, source, compute, characters);
  const { onGpu } = await chooseDevice(compute, monitor, taggingTrial(bundle, characters, loaders));
  const loaded = await (onGpu ? GpuModel.open(loaders, monitor) : loaders.onProcessor());
  return Object.assign(loaded, { summary, learnedFrom });
}
