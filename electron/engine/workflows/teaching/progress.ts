// How far a corpus has been taught, and what it needs next.
import { ENOUGH_NOTES, type Teaching } from '../../../contract/learning/teaching.ts';
import { listLabels } from '../../store/annotation/labels.ts';
import { findLayer, isCovered, suggestionsOf } from '../../store/layers.ts';
import {
  annotationsStamp,
  countFinished,
  countSkipped,
  finishedNotes,
} from '../../store/teaching/note-queue.ts';
import type { TeachingState } from '../../store/teaching/state.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findDraft, keptAs, type StoredEstimate } from './draft.ts';
import { shortlist } from './next-note.ts';
import { areBuiltIn, keyOf, suggestersOf } from './suggesters.ts';

const MOST_REVISITABLE = 200;
/** For a label that no built-in model has, even a poor draft is better than no suggestions. */
const FIRST_NOTES = 3;

/** Changes with whatever training would read. Null while there is nothing to learn from. */
export function stampOf(workspace: Workspace, { corpusId, epochs }: TeachingState): string | null {
  const annotations = annotationsStamp(workspace, corpusId);
  return annotations && `${annotations} ${epochs}`;
}

export function describeTeaching(workspace: Workspace, state: TeachingState): Teaching {
  const { corpusId, corpus, epochs } = state;
  const stamp = stampOf(workspace, state);
  const draft = findDraft(workspace, corpusId)?.summary;
  const estimate: StoredEstimate | null = JSON.parse(state.estimate ?? 'null');
  return {
    corpus,
    finished: countFinished(workspace, corpusId),
    revisitable: finishedNotes(workspace, corpusId, MOST_REVISITABLE),
    skipped: countSkipped(workspace, corpusId),
    retrains: state.retrains === 1,
    epochs,
    suggestionLayerId: findLayer(workspace, suggestionsOf(corpusId)) ?? null,
    draft: draft
      ? {
          notes: draft.trainingDocuments,
          labels: draft.labels,
          upToDate: state.draftStamp === stamp,
          savedAs: keptAs(workspace, corpusId),
        }
      : null,
    estimate: estimate && {
      notes: estimate.notes,
      result: estimate.result,
      upToDate: estimate.stamp === stamp,
    },
  };
}

/** After each note at first. Later, when training is slower and one note matters less, after a tenth more. */
export function needsTraining(workspace: Workspace, state: TeachingState): boolean {
  const { corpusId, attemptedAt, draftStamp } = state;
  const finished = countFinished(workspace, corpusId);
  if (attemptedAt === null || finished < attemptedAt + Math.max(1, Math.floor(attemptedAt / 10)))
    return false;
  if (finished < (areBuiltIn(listLabels(workspace, corpusId)) ? ENOUGH_NOTES : FIRST_NOTES)) return false;
  const stamp = stampOf(workspace, state);
  return stamp !== null && stamp !== draftStamp;
}

/** When the models have changed, the open note has none, or the shortlist is running out of notes that have. */
export function needsSuggestions(workspace: Workspace, state: TeachingState, opened?: number): boolean {
  const { corpusId, suggestedBy } = state;
  if (suggestedBy !== keyOf(suggestersOf(workspace, corpusId))) return true;
  const layerId = findLayer(workspace, suggestionsOf(corpusId)) ?? 0;
  const lacks = (id: number): boolean => !isCovered(workspace, layerId, id);
  if (opened !== undefined && lacks(opened)) return true;
  const waiting = shortlist(workspace, corpusId);
  return waiting.filter(({ id }) => lacks(id)).length > waiting.length / 4;
}
