// The queue: which note to annotate next.
import { labelFor } from '../../../contract/annotation.ts';
import { textOf } from '../../store/documents.ts';
import { listLabels } from '../../store/annotation/labels.ts';
import { findLayer, isCovered, suggestionsOf } from '../../store/layers.ts';
import { spansOf } from '../../store/spans.ts';
import { begunNotes, finishedNotes, waitingNotes, type QueuedNote } from '../../store/teaching/note-queue.ts';
import type { Workspace } from '../../store/workspace.ts';
import { CHARACTERS_WEIGHED, usefulness } from '../../text/usefulness.ts';

/** Only a shortlist is tagged and weighed, so the size of the corpus makes no difference. */
const SHORTLIST = { most: 200, least: 10, characters: 600_000 };
const FINISHED_COMPARED = 200;

export function shortlist(workspace: Workspace, corpusId: number): QueuedNote[] {
  let characters = 0;
  return waitingNotes(workspace, corpusId, SHORTLIST.most).filter(
    ({ length }, index) => (characters += length) <= SHORTLIST.characters || index < SHORTLIST.least,
  );
}

/** A note that was begun, or else the most useful one. Null when none is left. */
export function nextNote(workspace: Workspace, corpusId: number): number | null {
  const [begun] = begunNotes(workspace, corpusId, 1);
  if (begun) return begun.id;

  const layerId = findLayer(workspace, suggestionsOf(corpusId)) ?? 0;
  const waiting = shortlist(workspace, corpusId);
  const suggested = waiting.filter(({ id }) => isCovered(workspace, layerId, id));
  const notes = suggested.length > 0 ? suggested : waiting;
  if (notes.length === 0) return null;

  const labels = listLabels(workspace, corpusId);
  const scores = usefulness(
    notes.map(({ id }) => ({
      text: textOf(workspace, id),
      confidences: spansOf(workspace, layerId, id)
        .filter(({ start, label }) => start < CHARACTERS_WEIGHED && labelFor(labels, label))
        .map(({ confidence = 1 }) => confidence),
    })),
    finishedNotes(workspace, corpusId, FINISHED_COMPARED)
      .values()
      .map(({ id }) => textOf(workspace, id)),
  );
  return notes[scores.indexOf(Math.max(...scores))].id;
}
