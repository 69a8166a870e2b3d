// The annotations that a score was worked out from, in a form that renaming a label leaves alone.
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { readAnnotations } from '../../store/annotation/annotations.ts';
import { renaming } from '../../store/annotation/label-renames.ts';
import { corpusId } from '../../store/corpora.ts';
import { hashOf } from '../../store/documents.ts';
import { getJob } from '../../store/jobs.ts';
import { annotationsOf, findLayer, isCovered } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanKey, type Span } from '../../text/document.ts';
import { evaluationDocuments } from '../selection.ts';

export type Annotations = [documentId: number, spans: Span[]][];

/** Of those notes that are still finished, with the names that labels had at the time `namedAt`. */
export function annotationsNamedAt(
  workspace: Workspace,
  corpus: string,
  documentIds: number[],
  namedAt: string,
): Annotations {
  return workspace.read(() => {
    const id = corpusId(workspace, corpus);
    const layer = findLayer(workspace, annotationsOf(id));
    const { toFormer } = renaming(workspace, id, namedAt);
    return documentIds
      .filter((documentId) => layer !== undefined && isCovered(workspace, layer, documentId))
      .sort((a, b) => a - b)
      .map((documentId) => [
        documentId,
        readAnnotations(workspace, documentId).spans.map(({ start, end, fragments, label }) => ({
          start,
          end,
          ...(fragments && { fragments }),
          label: toFormer(label),
        })),
      ]);
  });
}

export function annotationHash(annotations: Annotations): string {
  return hashOf(JSON.stringify(annotations.map(([id, spans]) => [id, spans.map(spanKey).sort()])));
}

export function evaluatedHash(workspace: Workspace, { corpus, split }: RequestOf<'evaluate'>): string {
  const ids = evaluationDocuments(workspace, corpus, split).map(({ id }) => id);
  return annotationHash(annotationsNamedAt(workspace, corpus, ids, ''));
}

/** Whether the annotations have changed since a stored evaluation. */
export function isOutdated(workspace: Workspace, jobId: number): boolean {
  const job = getJob(workspace, jobId);
  if (job.kind !== 'evaluate' || !job.result?.annotationHash) return false;
  try {
    return evaluatedHash(workspace, job.request) !== job.result.annotationHash;
  } catch (error) {
    // The corpus or its annotations have gone.
    if (error instanceof UserError) return true;
    throw error;
  }
}
