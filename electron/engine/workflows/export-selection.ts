// Settles which notes an export is to hold, for the count that comes before it and for the export itself.
import type { EntityFilter } from '../../contract/entities.ts';
import type { ExportSelection, ExportSize } from '../../contract/exports.ts';
import type { Split } from '../../contract/records.ts';
import type { Monitor } from '../common/monitor.ts';
import { corpusId } from '../store/corpora.ts';
import { countNotes, type Need } from '../store/export-counts.ts';
import { annotationsOf, findLayer } from '../store/layers.ts';
import { asksOfEntities } from '../store/span-rows.ts';
import type { Workspace } from '../store/workspace.ts';
import { applyPresentRules } from './apply-rules.ts';
import { checkedFilter } from './export-filter.ts';
import { layerToExport } from './plan.ts';

interface Selection {
  corpusId: number;
  split?: Split;
  layerId?: number;
  isAnnotations: boolean;
  filter: EntityFilter;
  need: Need;
}

export function selectionOf(workspace: Workspace, request: ExportSelection): Selection {
  const [corpus, layerId] = [corpusId(workspace, request.corpus), layerToExport(workspace, request)];
  const filter = checkedFilter(workspace, layerId, request);
  const isAnnotations = layerId === findLayer(workspace, annotationsOf(corpus));
  // A note that a model has not read must not pass for one in which it found nothing.
  const need = asksOfEntities(filter) && !request.allNotes ? 'match' : isAnnotations ? 'nothing' : 'cover';
  return { corpusId: corpus, split: request.split, layerId, isAnnotations, filter, need };
}

export async function exportSize(
  workspace: Workspace,
  request: ExportSelection,
  monitor: Pick<Monitor, 'progress'>,
): Promise<ExportSize> {
  const { filter, need, ...scope } = selectionOf(workspace, request);
  if (need === 'match' && scope.layerId !== undefined)
    await applyPresentRules(workspace, scope.layerId, monitor);
  return { ...countNotes(workspace, scope, filter, need), outOf: countNotes(workspace, scope) };
}
