import { corpusId } from '../../store/corpora.ts';
import { countFinished, forgetSkipped, skipNote } from '../../store/teaching/note-queue.ts';
import { updateTeaching, teachingStateOf, type TeachingState } from '../../store/teaching/state.ts';
import { saveDraft } from '../../workflows/teaching/draft.ts';
import { nextNote } from '../../workflows/teaching/next-note.ts';
import { describeTeaching, needsSuggestions } from '../../workflows/teaching/progress.ts';
import type { Handlers } from '../serve.ts';
import type { Session } from '../session.ts';

export function teachingHandlers(
  session: () => Session,
  suggest: Handlers['teaching.suggest'],
): Handlers<`teaching.${string}`> {
  function open(corpus: string): Pick<Session, 'workspace' | 'trainer'> & { state: TeachingState } {
    const { workspace, trainer } = session();
    return { workspace, trainer, state: teachingStateOf(workspace, corpusId(workspace, corpus)) };
  }

  return {
    'teaching.get'({ corpus }) {
      const { workspace, state } = open(corpus);
      return describeTeaching(workspace, state);
    },
    'teaching.change'({ corpus, retrains, epochs }) {
      const { workspace, trainer, state } = open(corpus);
      workspace.checkWritable();
      if (retrains !== undefined) updateTeaching(workspace, state.corpusId, { retrains: retrains ? 1 : 0 });
      if (retrains === false) trainer.stopRetraining(state);
      updateTeaching(workspace, state.corpusId, { epochs });
      trainer.wake();
    },
    'teaching.next'({ corpus, skip, unskip }) {
      const { workspace, state } = open(corpus);
      const id = state.corpusId;
      // Notes that were annotated before teaching began set off no training by themselves.
      if (state.attemptedAt === null)
        updateTeaching(workspace, id, { attemptedAt: countFinished(workspace, id) });
      if (unskip) forgetSkipped(workspace, id);
      if (skip !== undefined) skipNote(workspace, skip);
      return { documentId: nextNote(workspace, id) };
    },
    'teaching.suggest'(input) {
      const { workspace, state } = open(input.corpus);
      return needsSuggestions(workspace, state, input.opened) ? suggest(input) : { documents: 0 };
    },
    'teaching.train'({ corpus }) {
      const { workspace, trainer, state } = open(corpus);
      workspace.checkWritable();
      trainer.train(state);
    },
    'teaching.save'({ corpus, name }) {
      const { workspace, state } = open(corpus);
      saveDraft(workspace, state.corpusId, name);
    },
  };
}
