// Runs the pipeline on a workspace's notes. Call `addSpans` and the `rerun` functions inside a transaction.
import type { JobResults } from '../../../contract/jobs.ts';
import type { Monitor } from '../../common/monitor.ts';
import { withTerms } from '../../linking/term-matches.ts';
import { overridesOf } from '../../store/annotation/overrides.ts';
import { noteOf } from '../../store/documents.ts';
import { cover, insertSpans, isAnnotationLayer, layerWithId, updateSpans } from '../../store/layers.ts';
import { givenConceptsOf } from '../../store/links/given-concepts.ts';
import { deleteMatchedTerms } from '../../store/links/layer-linking.ts';
import { addFields, fieldsOf } from '../../store/medication-fields.ts';
import { prepareIndexes } from '../../store/queries/find-matches.ts';
import { entitiesOf } from '../../store/spans.ts';
import {
  countWithoutStamp,
  markRead,
  notesWithoutStamp,
  replaceStamps,
  stampedLayers,
  stampOfNote,
  stampsOfLayer,
  type StampedNote,
} from '../../store/stamps.ts';
import { givenValuesOf } from '../../store/values/given-values.ts';
import { layerForVersion, layersOver } from '../../store/versions/retired-layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Span, StoredNote } from '../../text/document.ts';
import { linkingOfLayer, openLinker } from '../linking/open-linker.ts';
import { link } from './link-step.ts';
import { addedSpans } from './added-spans.ts';
import { currentRulebook, currentStamp, runSteps, staleSteps, steps } from './pipeline.ts';
import type { Step } from './step.ts';

function runOn(workspace: Workspace, layerId: number, note: StoredNote, spans: Span[], due = steps): Span[] {
  const withFiles = isAnnotationLayer(workspace, layerId);
  return runSteps(
    currentRulebook(workspace),
    { ...note, spans },
    {
      workspace,
      overrides: overridesOf(workspace, note.id, withFiles),
      givenConcepts: givenConceptsOf(workspace, note.id, withFiles),
      givenValues: withFiles ? givenValuesOf(workspace, note.id) : undefined,
      linker: due.some(({ name }) => name === link.name)
        ? openLinker(workspace, linkingOfLayer(workspace, layerId))
        : null,
      due,
    },
  ).spans;
}

function termsIn(workspace: Workspace, layerId: number, text: string, marked: () => Span[]): Span[] {
  const linking = linkingOfLayer(workspace, layerId);
  const layer = layerWithId(workspace, layerId);
  return addedSpans(currentRulebook(workspace), text, marked, {
    model: layer?.kind === 'run' ? layer.name : undefined,
    terms: linking.matchTerms ? openLinker(workspace, linking) : undefined,
  });
}

/** Says whether the note had any matched terms, or has now. */
function matchTermsAgain(workspace: Workspace, layerId: number, note: StoredNote): boolean {
  const hadAny = deleteMatchedTerms(workspace, layerId, note.id);
  const marked = (): Span[] => [
    ...entitiesOf(workspace, layerId, note.id),
    ...fieldsOf(workspace, layerId, note.id),
  ];
  const terms = termsIn(workspace, layerId, note.text, marked);
  insertSpans(workspace, layerId, note, terms);
  return hadAny || terms.length > 0;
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
  markRead(workspace, layerId, note.id, currentStamp(workspace, layerId));
  const terms = termsIn(workspace, layerId, note.text, () => [...spans, ...fields]);
  insertSpans(workspace, layerId, note, runOn(workspace, layerId, note, withTerms(spans, terms)));
  addFields(workspace, layerId, note.id, fields);
  return true;
}

/** Gives the number of spans whose assertion, status or time changed. */
export function rerunSteps(workspace: Workspace, layerId: number, note: StoredNote, due = steps): number {
  markRead(workspace, layerId, note.id, currentStamp(workspace, layerId));
  const run = matchTermsAgain(workspace, layerId, note) ? steps : due;
  return updateSpans(workspace, layerId, note.id, (spans) => runOn(workspace, layerId, note, spans, run));
}

/** Makes a step stale in only some notes of a layer, and with it the steps after it. */
export function makeDue(workspace: Workspace, layerId: number, ids: number[], step: Step): void {
  const past = stampsOfLayer(workspace, layerId).filter(
    (own) => !staleSteps(workspace, layerId, own).includes(step),
  );
  replaceStamps(workspace, layerId, ids, past, currentStamp(workspace, layerId, step));
}

export function rerunStaleSteps(workspace: Workspace, layerId: number, id: number): void {
  const due = staleSteps(workspace, layerId, stampOfNote(workspace, layerId, id));
  rerunSteps(workspace, layerId, noteOf(workspace, id), due);
}

export function rerunInEveryLayer(workspace: Workspace, note: StoredNote): void {
  for (const { id } of layersOver(workspace, note.id)) rerunSteps(workspace, id, note);
}

/** A note's entities as they will be once its stale steps have run. It writes nothing. */
export function currentEntities(workspace: Workspace, layerId: number, note: StoredNote): Span[] {
  const spans = entitiesOf(workspace, layerId, note.id);
  const due = staleSteps(workspace, layerId, stampOfNote(workspace, layerId, note.id));
  return due.length === 0 ? spans : runOn(workspace, layerId, note, spans, due);
}

const layersFor = (workspace: Workspace, layerId: number | null): number[] =>
  layerId === null ? stampedLayers(workspace) : [layerId];

/** The notes that have a stale step, in one layer or counted once for each. */
export const countStale = (workspace: Workspace, layerId: number | null = null): number =>
  layersFor(workspace, layerId).reduce(
    (sum, own) => sum + countWithoutStamp(workspace, currentStamp(workspace, own).stamp, own),
    0,
  );

/** It changes whenever the rules, a step or any layer's vocabularies do. */
export const currentStamps = (workspace: Workspace): string =>
  [...new Set(stampedLayers(workspace).map((own) => currentStamp(workspace, own).stamp))].sort().join();

/** A person's edit waits for the workspace while a group is being read. */
const NOTES_AT_ONCE = 100;

/** Runs the stale steps in one layer, or with null in all. Each note is marked as it is done, so a stopped job resumes. */
export async function applyPresentRules(
  workspace: Workspace,
  layerId: number | null,
  monitor: Pick<Monitor, 'progress'>,
  stage = 'Applying the rules',
): Promise<JobResults['rules']> {
  const result = { documents: 0, changed: 0 };
  const total = countStale(workspace, layerId);
  if (total === 0) return result;
  for (const own of layersFor(workspace, layerId).filter((id) => countStale(workspace, id) > 0)) {
    let after: StampedNote | undefined;
    do {
      await monitor.progress(stage, result.documents, total);
      after = workspace.write(() => {
        const page = { after, limit: NOTES_AT_ONCE };
        const stale = notesWithoutStamp(workspace, currentStamp(workspace, own).stamp, own, page);
        for (const { documentId: id, stamp } of stale)
          result.changed += rerunSteps(
            workspace,
            own,
            noteOf(workspace, id),
            staleSteps(workspace, own, stamp),
          );
        result.documents += stale.length;
        return stale.at(-1);
      });
    } while (after);
    prepareIndexes(workspace, own);
  }
  return result;
}
