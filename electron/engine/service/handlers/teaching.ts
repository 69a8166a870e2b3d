import { corpusId } from '../../store/corpora.ts';
import { changeCourse, courseOf, type Course } from '../../store/teaching/teaching-state.ts';
import { countFinished, forgetSkipped, skipNote } from '../../store/teaching/note-queue.ts';
import { saveDraft } from '../../workflows/teaching/draft.ts';
import { nextNote } from '../../workflows/teaching/next-note.ts';
import { describeCourse, needsSuggestions } from '../../workflows/teaching/progress.ts';
import type { Handlers } from '../serve.ts';
import type { Session } from '../session.ts';

export function teachingHandlers(
  session: () => Session,
  suggest: Handlers['teaching.suggest'],
): Handlers<Extract<keyof Handlers, `teaching.${string}`>> {
  function open(corpus: string): Pick<Session, 'workspace' | 'trainer'> & { course: Course } {
    const { workspace, trainer } = session();
    return { workspace, trainer, course: courseOf(workspace, corpusId(workspace, corpus)) };
  }

  return {
    'teaching.get'({ corpus }) {
      const { workspace, course } = open(corpus);
      return describeCourse(workspace, course);
    },
    'teaching.change'({ corpus, retrains, epochs }) {
      const { workspace, trainer, course } = open(corpus);
      workspace.checkWritable();
      if (retrains !== undefined) changeCourse(workspace, course.corpusId, { retrains: retrains ? 1 : 0 });
      if (retrains === false) trainer.stopRetraining(course);
      changeCourse(workspace, course.corpusId, { epochs });
      trainer.wake();
      return null;
    },
    'teaching.next'({ corpus, skip, unskip }) {
      const { workspace, course } = open(corpus);
      const id = course.corpusId;
      // Notes that were annotated before the course began set off no training by themselves.
      if (course.attemptedAt === null)
        changeCourse(workspace, id, { attemptedAt: countFinished(workspace, id) });
      if (unskip) forgetSkipped(workspace, id);
      if (skip !== undefined) skipNote(workspace, skip);
      return { documentId: nextNote(workspace, id) };
    },
    'teaching.suggest'(input) {
      const { workspace, course } = open(input.corpus);
      return needsSuggestions(workspace, course, input.opened) ? suggest(input) : { documents: 0 };
    },
    'teaching.train'({ corpus }) {
      const { workspace, trainer, course } = open(corpus);
      workspace.checkWritable();
      trainer.train(course);
      return null;
    },
    'teaching.save'({ corpus, name }) {
      const { workspace, course } = open(corpus);
      saveDraft(workspace, course.corpusId, name);
      return null;
    },
  };
}
