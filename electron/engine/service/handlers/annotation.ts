import { readAnnotations } from '../../store/annotation/annotations.ts';
import {
  addLabel,
  changeLabel,
  countLabelUses,
  deleteLabel,
  mergeLabel,
} from '../../store/annotation/labels.ts';
import { corpusId } from '../../store/corpora.ts';
import { textOf } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { nextToken } from '../../text/tokens.ts';
import { editEveryVersion } from '../../workflows/annotation/edit.ts';
import type { Handlers } from '../serve.ts';

type AnnotationCall = `labels.${string}` | `annotations.${string}` | 'documents.words';

function wordBounds(text: string): number[] {
  const bounds: number[] = [];
  for (let word = nextToken(text, 0); word; word = nextToken(text, word.end))
    bounds.push(word.start, word.end);
  return bounds;
}

export function annotationHandlers(
  workspace: () => Workspace,
  onfinished: () => void,
): Handlers<AnnotationCall> {
  const idOf = (corpus: string): number => corpusId(workspace(), corpus);
  return {
    'labels.uses': ({ corpus }) => countLabelUses(workspace(), idOf(corpus)),
    'labels.add': ({ corpus, name, ...look }) => addLabel(workspace(), idOf(corpus), name, look),
    'labels.change': ({ corpus, name, ...change }) => changeLabel(workspace(), idOf(corpus), name, change),
    'labels.merge': ({ corpus, name, into }) => mergeLabel(workspace(), idOf(corpus), name, into),
    'labels.delete': ({ corpus, name }) => deleteLabel(workspace(), idOf(corpus), name),
    'annotations.get': ({ documentId }) => readAnnotations(workspace(), documentId),
    'annotations.edit': ({ documentId, ...edit }) => {
      editEveryVersion(workspace(), documentId, edit);
      if (edit.finished) onfinished();
    },
    'documents.words': ({ id }) => wordBounds(textOf(workspace(), id)),
  };
}
