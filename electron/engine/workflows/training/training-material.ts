// A corpus's notes as a tagger learns from them.
import { UserError } from '../../../contract/errors.ts';
import { Random } from '../../common/random.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { textOf } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import {
  annotatedSentences,
  hasEntities,
  holdOut,
  trainingSet,
  type AnnotatedSentence,
} from '../../taggers/examples.ts';
import { segment, type Sentence } from '../../text/segment.ts';
import {
  learnableDocuments,
  trainingDocuments,
  type Annotated,
  type TrainingDocuments,
} from '../selection.ts';

const MOST_UNLABELLED = { sentences: 20_000, fromOneNote: 500 };
/** Decoding compares every label with every other at each word. */
const MOST_LABELS = 200;

export interface Material {
  training: AnnotatedSentence[];
  validation: AnnotatedSentence[];
  /** The same sentences, note by note. */
  notes: AnnotatedSentence[][];
  documents: Annotated[];
}

/** A corpus that is trained on alongside another gives all of its training split, and nothing of its dev split. */
export function gather(
  { workspace, monitor }: JobContext,
  corpus: string,
  seed: number,
  role: 'target' | 'first' | 'alongside',
  found: TrainingDocuments = trainingDocuments(workspace, corpus),
): Material {
  const dev = role === 'alongside' ? [] : found.dev;
  const [notes, devNotes] = [found.training, dev].map((group) =>
    group.map((document) => annotatedSentences(document.read())),
  );
  const [training, validation] =
    dev.length > 0 || role === 'alongside'
      ? [notes.flat(), devNotes.flat()]
      : holdOut(notes, new Random(seed));
  const { labels, losses } = trainingSet(training);
  if (labels.length === 0)
    throw new UserError('bad-input', `The training documents of "${corpus}" hold no entity to learn from.`);
  if (labels.length > MOST_LABELS)
    throw new UserError(
      'bad-input',
      `"${corpus}" has ${counted(labels.length, 'label')}, and a model can learn at most ${MOST_LABELS}. Merge or delete some.`,
    );
  const warn = (loss: string): void => monitor.warn(role === 'target' ? loss : `${corpus}: ${loss}`);
  losses.forEach(warn);
  if (found.unused > 0)
    warn(
      `Annotated documents in no split that were not used, because a split has the same text: ${found.unused}.`,
    );
  return {
    training,
    validation: hasEntities(validation) ? validation : [],
    notes: [...notes, ...devNotes],
    documents: [...found.training, ...dev],
  };
}

/**
 * A sample from the corpus's other notes. Dev and test notes are never among them, nor copies of annotated or
 * withheld ones, nor the notes of a withheld one's patient.
 */
export function unlabelledSentences(
  workspace: Workspace,
  corpus: string,
  annotated: Annotated[],
  withheld: Annotated[],
  seed: number,
): { sentences: Sentence[]; documentIds: number[] } {
  const known = new Set([...annotated, ...withheld].map(({ textHash }) => textHash));
  const patients = new Set(withheld.map(({ patient }) => patient));
  const others = learnableDocuments(workspace, [corpus]).filter(
    ({ textHash, split, patient }) =>
      split !== 'dev' && !known.has(textHash) && !(patient && patients.has(patient)),
  );
  const documentIds: number[] = [];
  const sentences = new Random(seed)
    .shuffled(others.map(({ id }) => id).toArray())
    .values()
    .flatMap((id) => {
      documentIds.push(id);
      return segment(textOf(workspace, id)).take(MOST_UNLABELLED.fromOneNote);
    })
    .take(MOST_UNLABELLED.sentences)
    .toArray();
  return { sentences, documentIds };
}
