import type { AnnotationEdit } from '../../../contract/annotation.ts';
import { editRejections, editSpans } from '../../store/annotation/annotations.ts';
import { corpusOf, noteOf, textOf } from '../../store/documents.ts';
import { newestOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { UnchangedWords } from '../../text/unchanged-words.ts';
import { rerunSteps } from '../pipeline/stored-notes.ts';
import { MOST_NEW_WORDS, movedSpans } from '../versions/carried-work.ts';

/** Saves all of the edit or none. A finished note stays finished unless the edit says otherwise. */
export function editAnnotations(
  workspace: Workspace,
  documentId: number,
  { add = [], remove = [], reject = [], unreject = [], finished }: Partial<AnnotationEdit>,
): void {
  const edit = { add, remove, reject, unreject, finished };
  workspace.write(() => {
    const corpusId = corpusOf(workspace, documentId);
    const note = noteOf(workspace, documentId);
    const layerId = editSpans(workspace, corpusId, note, edit);
    if (layerId !== undefined) rerunSteps(workspace, layerId, note);
    editRejections(workspace, corpusId, documentId, edit);
  });
}

/** A note can be replaced while a person is annotating it. Their edits then go to the newest version too. */
export function editEveryVersion(workspace: Workspace, documentId: number, edit: AnnotationEdit): void {
  workspace.write(() => {
    editAnnotations(workspace, documentId, edit);
    const { id } = newestOf(workspace, documentId);
    if (id === documentId) return;
    const words = new UnchangedWords(textOf(workspace, documentId), textOf(workspace, id));
    const [add, remove, reject, unreject] = [edit.add, edit.remove, edit.reject, edit.unreject].map((spans) =>
      movedSpans(words, spans),
    );
    const finished = edit.finished && words.added > MOST_NEW_WORDS ? undefined : edit.finished;
    editAnnotations(workspace, id, { add, remove, reject, unreject, finished });
  });
}
