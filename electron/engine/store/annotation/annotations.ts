// A person's work on a note. Until it is marked finished its spans are in a layer of their own, which nothing learns from.
import type { AnnotationEdit, NoteAnnotations } from '../../../contract/annotation.ts';
import { UserError } from '../../../contract/errors.ts';
import { piecesOf, spanKey, type Range, type Span } from '../../text/document.ts';
import { corpusOf, textOf } from '../documents.ts';
import { judgeAgain } from '../judging.ts';
import { findLabel, labelId } from './labels.ts';
import { addSpans, annotationsOf, ensureLayer, insertSpans, moveSpans, unfinishedOf } from '../layers.ts';
import { spansOf } from '../spans.ts';
import { layerHolding } from '../versions/twin-layers.ts';
import type { Workspace } from '../workspace.ts';

/** Which of the two layers has the note, if either does. */
function holderOf(workspace: Workspace, documentId: number): { id: number; kind: string } | undefined {
  return workspace
    .sql<{ id: number; kind: string }>(
      `SELECT id, kind FROM layers JOIN covered ON layer_id = id
       WHERE document_id = ? AND kind IN ('annotations', 'unfinished')`,
    )
    .get(documentId);
}

function rejectionsOf(workspace: Workspace, documentId: number): Span[] {
  return workspace
    .sql<{ pieces: string; label: string }>(
      'SELECT pieces, name AS label FROM rejections JOIN labels ON id = label_id WHERE document_id = ?',
    )
    .all(documentId)
    .map(({ pieces, label }) => {
      const fragments: Range[] = JSON.parse(pieces);
      const [start, end] = [fragments[0][0], fragments[fragments.length - 1][1]];
      return { start, end, label, ...(fragments.length > 1 && { fragments }) };
    });
}

export function readAnnotations(workspace: Workspace, documentId: number): NoteAnnotations {
  return workspace.read(() => {
    const holder = holderOf(workspace, documentId);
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

function editSpans(workspace: Workspace, corpusId: number, documentId: number, edit: AnnotationEdit): void {
  const holder = holderOf(workspace, documentId);
  const wasFinished = holder?.kind === 'annotations';
  const finished = edit.finished ?? wasFinished;
  if (edit.add.length + edit.remove.length === 0 && finished === wasFinished) return;

  const document = { id: documentId, text: textOf(workspace, documentId) };
  const listedId = ensureLayer(workspace, (finished ? annotationsOf : unfinishedOf)(corpusId));
  const layerId = layerHolding(workspace, listedId, documentId);
  if (!holder) addSpans(workspace, layerId, document, []);
  else if (holder.id !== layerId) moveSpans(workspace, documentId, holder.id, layerId);

  const SAME = 'layer_id = ? AND document_id = ? AND start = ? AND end = ? AND label = ? AND fragments IS ?';
  const valuesOf = ({ start, end, label, fragments }: Span): unknown[] => [
    ...[layerId, documentId, start, end, label],
    fragments ? JSON.stringify(fragments) : null,
  ];
  for (const span of [...edit.remove, ...edit.add])
    workspace.sql(`DELETE FROM spans WHERE ${SAME}`).run(valuesOf(span));
  const added = [...new Map(edit.add.map((span) => [spanKey(span), span])).values()];
  for (const span of added) {
    checkFits(document.text, span);
    labelId(workspace, corpusId, span.label);
  }
  insertSpans(workspace, layerId, document, added);
  judgeAgain(workspace, layerId, document);
  workspace.sql('UPDATE documents SET edited = 1 WHERE id = ?').run(documentId);
}

function editRejections(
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

/** Saves all of the edit or none. A finished note stays finished unless the edit says otherwise. */
export function editAnnotations(
  workspace: Workspace,
  documentId: number,
  { add = [], remove = [], reject = [], unreject = [], finished }: Partial<AnnotationEdit>,
): void {
  const edit = { add, remove, reject, unreject, finished };
  workspace.write(() => {
    const corpusId = corpusOf(workspace, documentId);
    editSpans(workspace, corpusId, documentId, edit);
    editRejections(workspace, corpusId, documentId, edit);
  });
}
