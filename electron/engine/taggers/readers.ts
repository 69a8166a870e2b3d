// The embeddings that a tagger reads in training.
import { disposeEmbedding } from '../embeddings/embedding.ts';
import { mapStrategy, type Strategy } from '../embeddings/expression.ts';
import { CachedLayers, memoryCache, type LayerCache } from '../embeddings/inputs/cached-layers.ts';
import type { WordVectors } from '../embeddings/static/word-vectors.ts';
import { loadEmbeddings } from './model.ts';
import type { SavedEmbedding } from './saved-model.ts';

export type Reader = { kind: 'static'; vectors: WordVectors } | { kind: 'elmo'; elmo: CachedLayers };

/** On the device in use. An ELMo for which no cache is given gets one in memory. */
export async function openReaders(
  saved: Strategy<SavedEmbedding>,
  caches: (LayerCache | null)[],
): Promise<Strategy<Reader> & Disposable> {
  const embeddings = await loadEmbeddings(saved);
  const readers = mapStrategy(embeddings, (part, index): Reader =>
    part.kind === 'elmo'
      ? { kind: 'elmo', elmo: new CachedLayers(part.elmo, caches[index] ?? memoryCache()) }
      : part,
  );
  return { ...readers, [Symbol.dispose]: () => embeddings.parts.forEach(disposeEmbedding) };
}
