import type { AnnotationEdit } from '../../../contract/annotation.ts';
import { editAnnotations } from '../../store/annotation/annotations.ts';
import { MOST_NEW_WORDS, movedSpans } from '../../store/versions/carried-work.ts';
import { textOf } from '../../store/documents.ts';
import { newestOf } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { UnchangedWords } from '../../text/unchanged-words.ts';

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
