// The annotations that a score was worked out from, in a form that renaming a label leaves alone.
import { readAnnotations } from '../../store/annotation/annotations.ts';
import { corpusId } from '../../store/corpora.ts';
import { hashOf } from '../../store/documents.ts';
import { renaming } from '../../store/annotation/label-renames.ts';
import { annotationsOf, findLayer, isCovered } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanKey, type Span } from '../../text/document.ts';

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
          ...{ start, end, ...(fragments && { fragments }) },
          label: toFormer(label),
        })),
      ]);
  });
}

export function annotationHash(annotations: Annotations): string {
  return hashOf(JSON.stringify(annotations.map(([id, spans]) => [id, spans.map(spanKey).sort()])));
}
