// A plan's parts as the requests that `embed` and `train` take.
import type { PlannedEmbedding, TrainingStrategy } from '../../../contract/learning/experiment-plan.ts';
import type { Compute, RequestOf } from '../../../contract/jobs.ts';
import { NO_SOURCE } from '../../../contract/learning/settings.ts';
import { isSameName } from '../../../contract/names.ts';
import { defaultSource } from '../../../contract/learning/training-defaults.ts';
import { parseStrategy } from '../../embeddings/expression.ts';

export function embeddingRequest(
  { name, method, corpora, preset, tune, settings = {} }: PlannedEmbedding,
  compute: Compute = {},
): RequestOf<'embed-train' | 'embed-tune'> {
  const shared = { ...compute, name, corpora, settings };
  return tune === undefined
    ? { ...shared, kind: 'embed-train', method, preset }
    : { ...shared, kind: 'embed-tune', elmo: tune, freezeTokenEncoder: false };
}

export function trainRequest(
  strategy: TrainingStrategy & { name: string },
  corpus: string,
  seed = 0,
  compute: Compute = {},
): RequestOf<'train'> {
  const { name, recipe = 'auto', embedding, from, layers, settings } = strategy;
  return {
    ...compute,
    name,
    corpus,
    recipe,
    embedding,
    from,
    layers,
    pretrain: strategy.pretrain ?? [],
    alongside: strategy.alongside ?? [],
    kind: 'train',
    estimate: false,
    settings: { ...settings, seed },
  };
}

/** The embeddings and the model that a strategy names. */
export function dependenciesOf({ embedding, from, recipe = 'auto' }: TrainingStrategy): {
  embeddings: string[];
  model?: string;
} {
  const model = from ?? defaultSource(recipe);
  return {
    embeddings: embedding === undefined ? [] : parseStrategy(embedding).parts,
    model: isSameName(model, NO_SOURCE) ? undefined : model,
  };
}
