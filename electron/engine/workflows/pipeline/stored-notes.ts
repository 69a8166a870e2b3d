// Runs the pipeline on a workspace's notes. Call `addSpans` and the `rerun` functions inside a transaction.
import type { JobResults } from '../../../contract/jobs.ts';
import type { Monitor } from '../../common/monitor.ts';
import { overridesOf } from '../../store/annotation/overrides.ts';
import { noteOf } from '../../store/documents.ts';
import { cover, insertSpans, isAnnotationLayer, updateSpans } from '../../store/layers.ts';
import { addFields } from '../../store/medication-fields.ts';
import { prepareIndexes } from '../../store/queries/find-matches.ts';
import { entitiesOf } from '../../store/spans.ts';
import {
  countWithoutStamp,
  markRead,
  notesWithoutStamp,
  stampOfNote,
  type StampedNote,
} from '../../store/stamps.ts';
import { layerForVersion, layersOver } from '../../store/versions/retired-layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Span, StoredNote } from '../../text/document.ts';
import { currentRulebook, currentStamp, runSteps, staleSteps, steps } from './pipeline.ts';

function runOn(workspace: Workspace, layerId: number, note: StoredNote, spans: Span[], due = steps): Span[] {
  const overrides = overridesOf(workspace, note.id, isAnnotationLayer(workspace, layerId));
  return runSteps(currentRulebook(workspace), { ...note, spans }, { workspace, overrides, due }).spans;
}

/** Adds nothing, and returns false, if the layer already covers the note. */
export function addSpans(
  workspace: Workspace,
  listedId: number,
  note: StoredNote,
  spans: Span[],
  fields: Span[] = [],
): boolean {
  // A note can be replaced while a model is reading it.
  const layerId = layerForVersion(workspace, listedId, note.id);
  if (!cover(workspace, layerId, note.id)) return false;
  markRead(workspace, layerId, note.id, currentStamp(workspace));
  insertSpans(workspace, layerId, note, runOn(workspace, layerId, note, spans));
  addFields(workspace, layerId, note.id, fields);
  return true;
}

/** Gives the number of spans whose assertion, status or time changed. */
export function rerunSteps(workspace: Workspace, layerId: number, note: StoredNote, due = steps): number {
  markRead(workspace, layerId, note.id, currentStamp(workspace));
  return updateSpans(workspace, layerId, note.id, (spans) => runOn(workspace, layerId, note, spans, due));
}

export function rerunInEveryLayer(workspace: Workspace, note: StoredNote): void {
  for (const { id } of layersOver(workspace, note.id)) rerunSteps(workspace, id, note);
}

/** A note's entities as they will be once its stale steps have run. It writes nothing. */
export function currentEntities(workspace: Workspace, layerId: number, note: StoredNote): Span[] {
  const spans = entitiesOf(workspace, layerId, note.id);
  const due = staleSteps(workspace, stampOfNote(workspace, layerId, note.id));
  return due.length === 0 ? spans : runOn(workspace, layerId, note, spans, due);
}

/** The notes that have a stale step, in one layer or counted once for each. */
export const countStale = (workspace: Workspace, layerId: number | null = null): number =>
  countWithoutStamp(workspace, currentStamp(workspace).stamp, layerId);

/** A person's edit waits for the workspace while a group is being read. */
const NOTES_AT_ONCE = 100;

/** Runs the stale steps in one layer, or with null in all. Each note is marked as it is done, so a stopped job resumes. */
export async function applyPresentRules(
  workspace: Workspace,
  layerId: number | null,
  monitor: Pick<Monitor, 'progress'>,
): Promise<JobResults['rules']> {
  const result = { documents: 0, changed: 0 };
  const total = countStale(workspace, layerId);
  if (total === 0) return result;
  const layerIds = new Set<number>();
  let after: StampedNote | undefined;
  do {
    await monitor.progress('Applying the rules', result.documents, total);
    after = workspace.write(() => {
      const page = { after, limit: NOTES_AT_ONCE };
      const stale = notesWithoutStamp(workspace, currentStamp(workspace).stamp, layerId, page);
      for (const { layerId: own, documentId: id, stamp } of stale) {
        result.changed += rerunSteps(workspace, own, noteOf(workspace, id), staleSteps(workspace, stamp));
        layerIds.add(own);
      }
      result.documents += stale.length;
      return stale.at(-1);
    });
  } while (after);
  for (const own of layerIds) prepareIndexes(workspace, own);
  return result;
}
