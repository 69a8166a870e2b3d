import { createHash } from 'node:crypto';
import type { Checkpoints } from '../../common/monitor.ts';
import type { TokenisedCorpus } from '../../embeddings/corpus.ts';
import type { EmbeddingRun, Trainer, TrainingOutcome } from '../../embeddings/embedding.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { deleteBundle, findBundle, loadBundle, saveBundle } from '../../store/bundles.ts';
import { textOf, type StoredHeading } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { segment } from '../../text/segment.ts';

/** Tasks that run side by side would otherwise queue for the disk after every short epoch. */
const TASK_SAVES_EVERY_MS = 30_000;

export function tokenised(text: string): string[][] {
  return Array.from(segment(text), (sentence) => sentence.map((token) => token.text));
}

/** The documents are settled now, so that every pass reads the same ones whatever is imported meanwhile. */
export function corpusOf(
  workspace: Workspace,
  documents: IteratorObject<StoredHeading>,
): { corpus: TokenisedCorpus; ids: Int32Array } {
  const ids = Int32Array.from(documents.map(({ id }) => id));
  return { ids, corpus: () => ids.values().map((id) => tokenised(textOf(workspace, id))) };
}

export function checkpointName({ jobId, task }: JobContext): string {
  return task === undefined ? String(jobId) : `${jobId} ${task}`;
}

/** A job's checkpoint, which counts only while the job's documents and annotations are the same. */
export function checkpointsOf(context: JobContext, documentIds: Int32Array, annotations = ''): Checkpoints {
  const { workspace, monitor } = context;
  const name = checkpointName(context);
  let savedAt = performance.now();
  const documents = createHash('sha256').update(documentIds).update(annotations).digest('hex');
  return {
    save(checkpoint) {
      if (context.task !== undefined && performance.now() - savedAt < TASK_SAVES_EVERY_MS) return;
      workspace.write(() => {
        deleteBundle(workspace, 'checkpoint', name);
        saveBundle(workspace, 'checkpoint', name, { documents }, checkpoint);
      });
      savedAt = performance.now();
    },
    load() {
      const stored = findBundle(workspace, 'checkpoint', name);
      if (stored?.summary.documents === documents) return loadBundle(workspace, stored);
      if (stored) monitor.warn('The corpus has changed since this job was interrupted, so it started again.');
      return null;
    },
  };
}

/** Trains on these documents, with the job's checkpoint. */
export async function trainOn<Figures>(
  context: JobContext,
  trainer: Trainer<Figures>,
  documents: IteratorObject<StoredHeading>,
  { corpora, device, threads }: EmbeddingRun['compute'] & { corpora: string[] },
): Promise<TrainingOutcome & Figures & { documentIds: Int32Array }> {
  const { corpus, ids } = corpusOf(context.workspace, documents);
  const checkpoints = checkpointsOf(context, ids);
  const run = {
    monitor: context.monitor,
    checkpoints,
    corpusName: corpora.join(', '),
    compute: { device, threads },
  };
  return { ...(await trainer.train(corpus, run)), documentIds: ids };
}
