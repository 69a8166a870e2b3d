// A saved model, opened for ONNX Runtime. Nothing here needs TensorFlow.
import type { Bundle } from '../../common/bundle.ts';
import { mapStrategy } from '../../embeddings/expression.ts';
import { embeddingKinds } from '../../embeddings/kinds.ts';
import type { Architecture, SavedNetwork } from '../architecture.ts';
import { architectures } from '../architectures.ts';
import { outputLayerOf, type OutputLayer } from '../outputs.ts';
import { embeddingsOf, savedModelOf, weightReader, type SavedModel } from '../saved-model.ts';

export interface SavedTagger extends SavedNetwork, Pick<SavedModel, 'summary'> {
  architecture: Architecture;
  output: OutputLayer;
}

export async function savedTaggerOf(bundle: Bundle, source: string): Promise<SavedTagger> {
  const saved = savedModelOf(bundle, source);
  const { settings } = saved.summary;
  const weights = weightReader(bundle, source);
  const embeddings = embeddingsOf(saved, bundle);
  const opened = await Promise.all(
    embeddings.parts.map(({ kind, bundle }, index) => {
      const use = { name: `input.${index}`, tunedWords: saved.parts[index].tunedWords, settings };
      return embeddingKinds[kind].toOnnx(bundle, use, weights);
    }),
  );
  return {
    architecture: architectures[saved.architecture],
    summary: saved.summary,
    settings,
    embeddings: mapStrategy(embeddings, (_, index) => opened[index]),
    weights,
    output: outputLayerOf(saved, weights),
  };
}
