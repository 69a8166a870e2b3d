import { availableParallelism } from 'node:os';
import type { Compute } from '../../contract/jobs.ts';
import type { Device, ModelSummary } from '../../contract/learning.ts';
import type { Bundle } from '../common/bundle.ts';
import type { Monitor } from '../common/monitor.ts';
import { OnnxTagger } from '../onnx/onnx-tagger.ts';
import { hasOnnxRuntime } from '../onnx/runtime.ts';
import { savedTaggerOf } from '../onnx/saved-tagger.ts';
import { savedModelOf, type SavedModel } from '../taggers/saved-model.ts';
import { networkTagger, type SentenceTagger } from '../taggers/tagging.ts';
import type { Entry } from './catalogue.ts';

interface Running extends AsyncDisposable {
  tagger: SentenceTagger;
  device: Device;
}

export type OpenModel = Running & Pick<SavedModel, 'summary' | 'learnedFrom'>;

async function onOnnxRuntime(
  bundle: Bundle,
  source: string,
  { threads = availableParallelism() }: Compute,
  characters: number,
): Promise<Running> {
  const saved = savedTaggerOf(bundle, source);
  const precision = saved.summary.quantisation?.precision ?? 'int8';
  const tagger = await OnnxTagger.open(saved, { precision, threads, characters });
  return { tagger, device: 'cpu', [Symbol.asyncDispose]: tagger[Symbol.asyncDispose].bind(tagger) };
}

/** Imported only here: loading TensorFlow takes longer than tagging a note without it. */
async function onTensorFlow(bundle: Bundle, source: string, compute: Compute): Promise<Running> {
  const { useDevice } = await import('../nn/device.ts');
  const { disposeModel, modelFromBundle } = await import('../taggers/model.ts');
  const device = await useDevice(compute);
  const model = await modelFromBundle(bundle, source);
  return {
    tagger: networkTagger(model.network),
    device,
    [Symbol.asyncDispose]: async () => disposeModel(model),
  };
}

/** Makes a model ready for about this many characters, until the end of the caller's `await using`. */
export async function openModel(
  entry: Entry<ModelSummary>,
  compute: Compute,
  monitor: Monitor,
  characters: number,
): Promise<OpenModel> {
  await monitor.progress('Loading the model', 0, null);
  const [bundle, source] = [entry.load(), `"${entry.summary.name}"`];
  const { summary, learnedFrom } = savedModelOf(bundle, source);
  const wantsCpu = compute.device !== 'wasm' && compute.device !== 'gpu';
  const running =
    wantsCpu && hasOnnxRuntime()
      ? await onOnnxRuntime(bundle, source, compute, characters)
      : await onTensorFlow(bundle, source, compute);
  return { ...running, summary, learnedFrom };
}
