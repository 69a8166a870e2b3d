import type { EmbeddingSummary } from '../../../contract/learning/settings.ts';
import type { SavedEmbedding } from '../../embeddings/embedding.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { saveBundle } from '../../store/bundles.ts';
import { recordLearned, type Learned } from '../../store/safekeeping/learned-texts.ts';

/** Stores a finished embedding. Nothing is stored before this, so none is ever half made. */
export async function saveEmbedding(
  { workspace, monitor }: JobContext,
  name: string,
  { bundle, ...shape }: SavedEmbedding,
  provenance: Pick<EmbeddingSummary, 'method' | 'origin' | 'curve' | 'request'>,
  learned: Learned = {},
): Promise<Pick<EmbeddingSummary, 'name' | 'width' | 'words'>> {
  await monitor.progress('Saving', 0, null);
  const summary = { ...shape, ...provenance, createdAt: new Date().toISOString() };
  workspace.write(() =>
    recordLearned(workspace, saveBundle(workspace, 'embedding', name, summary, bundle), learned),
  );
  return { name, width: shape.width, words: shape.words };
}
