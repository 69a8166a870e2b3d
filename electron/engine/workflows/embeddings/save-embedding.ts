import type { EmbeddingSummary } from '../../../contract/learning/settings.ts';
import { disposeEmbedding, embeddingToBundle, shapeOf, type Embedding } from '../../embeddings/embedding.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { saveBundle } from '../../store/bundles.ts';
import { recordLearned, type Learned } from '../../store/safekeeping/learned-texts.ts';

/** Stores a finished embedding and releases it. Nothing is stored before this, so none is ever half made. */
export async function saveEmbedding(
  { workspace, monitor }: JobContext,
  name: string,
  embedding: Embedding,
  provenance: Pick<EmbeddingSummary, 'method' | 'origin' | 'curve' | 'request'>,
  learned: Learned = {},
): Promise<Pick<EmbeddingSummary, 'name' | 'width' | 'words'>> {
  try {
    await monitor.progress('Saving', 0, null);
    const shape = shapeOf(embedding);
    const summary = { ...shape, ...provenance, createdAt: new Date().toISOString() };
    const bundle = embeddingToBundle(embedding);
    workspace.write(() =>
      recordLearned(workspace, saveBundle(workspace, 'embedding', name, summary, bundle), learned),
    );
    return { name, width: shape.width, words: shape.words };
  } finally {
    disposeEmbedding(embedding);
  }
}
