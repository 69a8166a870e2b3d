// Settles which notes an export is to hold, for the count that comes before it and for the export itself.
import type { EntityFilter } from '../../../contract/entities.ts';
import type { ExportSelection, ExportSize } from '../../../contract/exports.ts';
import type { Split } from '../../../contract/records.ts';
import type { Monitor } from '../../common/monitor.ts';
import { corpusId } from '../../store/corpora.ts';
import { headingOf, headingsOf, type StoredHeading } from '../../store/documents.ts';
import { annotationsOf, findLayer } from '../../store/layers.ts';
import { countNotes, type Need } from '../../store/queries/export-counts.ts';
import { asksOfEntities, widenedForEntries } from '../../store/queries/filter.ts';
import { retiredLayerOf } from '../../store/versions/retired-layers.ts';
import { retiredVersions } from '../../store/versions/version-lists.ts';
import type { Workspace } from '../../store/workspace.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';
import { checkedFilter, layerToExport } from './export-filter.ts';

interface Selection {
  corpusId: number;
  split?: Split;
  layerId?: number;
  allVersions?: boolean;
  isAnnotations: boolean;
  filter: EntityFilter;
  need: Need;
  /** The filter has been widened, and it is left to keep only the entries with a doubtful part. */
  wantsDoubtfulEntries: boolean;
}

export function selectionOf(workspace: Workspace, request: ExportSelection): Selection {
  const corpus = corpusId(workspace, request.corpus);
  const layerId = layerToExport(workspace, request);
  const checked = checkedFilter(workspace, layerId, request);
  const wantsDoubtfulEntries = request.rows === 'medications' && checked.doubtful === true;
  const filter = wantsDoubtfulEntries ? widenedForEntries(checked) : checked;
  const isAnnotations = layerId === findLayer(workspace, annotationsOf(corpus));
  // A note that a model has not read must not pass for one in which it found nothing.
  const need = asksOfEntities(filter) && !request.allNotes ? 'match' : isAnnotations ? 'nothing' : 'cover';
  const { split, allVersions } = request;
  return { corpusId: corpus, split, allVersions, layerId, isAnnotations, filter, need, wantsDoubtfulEntries };
}

/** The notes that count and then, if they are wanted, the other versions under names that say what they are. */
export function* headingsIn(
  workspace: Workspace,
  { corpusId, split, allVersions }: Selection,
): Generator<StoredHeading & { retired?: 'replaced' | 'withdrawn' }> {
  yield* headingsOf(workspace, corpusId, split);
  for (const { documentId, recordId, retired } of allVersions
    ? retiredVersions(workspace, corpusId).reverse()
    : []) {
    const heading = headingOf(workspace, documentId);
    if (!split || heading.split === split)
      yield { ...heading, recordId, retired: retired === 'withdrawn' ? retired : 'replaced' };
  }
}

export async function exportSize(
  workspace: Workspace,
  request: ExportSelection,
  monitor: Pick<Monitor, 'progress'>,
): Promise<ExportSize> {
  const { filter, need, ...scope } = selectionOf(workspace, request);
  const retiredLayerId = scope.allVersions ? retiredLayerOf(workspace, scope.layerId ?? 0) : undefined;
  for (const layerId of need === 'match' ? [scope.layerId, retiredLayerId] : [])
    if (layerId !== undefined) await applyPresentRules(workspace, layerId, monitor);
  return { ...countNotes(workspace, scope, filter, need), outOf: countNotes(workspace, scope) };
}
