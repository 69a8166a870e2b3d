import type { SavedEmbedding } from './embedding.ts';
import { mapStrategy, type Strategy } from './expression.ts';
import type { LayerCache } from './inputs/cached-layers.ts';
import type { Reader } from './inputs/input.ts';
import { embeddingKinds } from './kinds.ts';

/** The embeddings that a tagger reads, on the device in use. */
export async function openReaders(
  saved: Strategy<SavedEmbedding>,
  caches: (LayerCache | undefined)[] = [],
): Promise<Strategy<Reader> & Disposable> {
  const opened = await Promise.all(saved.parts.map(({ kind, bundle }) => embeddingKinds[kind].open(bundle)));
  const readers = await Promise.all(opened.map((embedding, index) => embedding.reader(caches[index])));
  return {
    ...mapStrategy(saved, (_, index) => readers[index]),
    [Symbol.dispose]: () => opened.forEach((embedding) => embedding[Symbol.dispose]?.()),
  };
}
