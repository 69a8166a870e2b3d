// A person's work on a note. Until it is marked finished its spans are in a layer of their own, which nothing learns from.
import type { AnnotationEdit, NoteAnnotations } from '../../../contract/annotation.ts';
import { UserError } from '../../../contract/errors.ts';
import { spanOf } from '../../formats/align.ts';
import { piecesOf, spanKey, type Span, type StoredNote } from '../../text/document.ts';
import {
  annotationsOf,
  cover,
  ensureLayer,
  insertSpans,
  isAnnotationKind,
  moveSpans,
  unfinishedOf,
} from '../layers.ts';
import { spansOf } from '../spans.ts';
import { layerForVersion, layersOver, type LayerOver } from '../versions/retired-layers.ts';
import type { Workspace } from '../workspace.ts';
import { findLabel, labelId } from './labels.ts';

/** Which of the two layers has the note, if either does. */
export function annotationLayerOf(workspace: Workspace, documentId: number): LayerOver | undefined {
  return layersOver(workspace, documentId).find(({ kind }) => isAnnotationKind(kind));
}

export function markEdited(workspace: Workspace, documentId: number): void {
  workspace.sql('UPDATE documents SET edited = 1 WHERE id = ?').run(documentId);
}

function rejectionsOf(workspace: Workspace, documentId: number): Span[] {
  return workspace
    .sql<{ pieces: string; label: string }>(
      'SELECT pieces, name AS label FROM rejections JOIN labels ON id = label_id WHERE document_id = ?',
    )
    .all(documentId)
    .map(({ pieces, label }) => spanOf(JSON.parse(pieces), label));
}

export function readAnnotations(workspace: Workspace, documentId: number): NoteAnnotations {
  return workspace.read(() => {
    const holder = annotationLayerOf(workspace, documentId);
    return {
      spans: holder ? spansOf(workspace, holder.id, documentId) : [],
      rejected: rejectionsOf(workspace, documentId),
      finished: holder?.kind === 'annotations',
    };
  });
}

function checkFits(text: string, span: Span): void {
  const ends = piecesOf(span).flat();
  const splitsCharacter = (offset: number): boolean => (text.codePointAt(offset - 1) ?? 0) > 0xffff;
  const fits =
    ends[0] === span.start &&
    ends.at(-1) === span.end &&
    span.end <= text.length &&
    ends.every((offset, index) => (index === 0 || offset > ends[index - 1]) && !splitsCharacter(offset));
  if (!fits)
    throw new UserError('bad-input', `A span from ${span.start} to ${span.end} does not fit this note.`);
}

/** Call inside a transaction. If anything changed it gives the note's layer, on which the pipeline must then run. */
export function editSpans(
  workspace: Workspace,
  corpusId: number,
  note: StoredNote,
  edit: AnnotationEdit,
): number | undefined {
  const holder = annotationLayerOf(workspace, note.id);
  const wasFinished = holder?.kind === 'annotations';
  const finished = edit.finished ?? wasFinished;
  if (edit.add.length + edit.remove.length === 0 && finished === wasFinished) return undefined;

  const listedId = ensureLayer(workspace, (finished ? annotationsOf : unfinishedOf)(corpusId));
  const layerId = layerForVersion(workspace, listedId, note.id);
  if (!holder) cover(workspace, layerId, note.id);
  else if (holder.id !== layerId) moveSpans(workspace, note.id, holder.id, layerId);

  const remove = workspace.sql(
    'DELETE FROM spans WHERE layer_id = ? AND document_id = ? AND start = ? AND end = ? AND label = ? AND fragments IS ?',
  );
  for (const { start, end, label, fragments } of [...edit.remove, ...edit.add])
    remove.run(layerId, note.id, start, end, label, fragments ? JSON.stringify(fragments) : null);
  const added = [...new Map(edit.add.map((span) => [spanKey(span), span])).values()];
  for (const span of added) {
    checkFits(note.text, span);
    labelId(workspace, corpusId, span.label);
  }
  insertSpans(workspace, layerId, note, added);
  markEdited(workspace, note.id);
  return layerId;
}

export function editRejections(
  workspace: Workspace,
  corpusId: number,
  documentId: number,
  edit: AnnotationEdit,
): void {
  for (const [spans, statement] of [
    [edit.unreject, 'DELETE FROM rejections WHERE document_id = ? AND pieces = ? AND label_id = ?'],
    [edit.reject, 'INSERT OR IGNORE INTO rejections (document_id, pieces, label_id) VALUES (?, ?, ?)'],
  ] as const) {
    for (const span of spans) {
      const label = findLabel(workspace, corpusId, span.label);
      if (label !== undefined)
        workspace.sql(statement).run(documentId, JSON.stringify(piecesOf(span)), label);
    }
  }
}
