import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { corpusId } from '../../store/corpora.ts';
import { findLayer, listLayers, annotationsOf } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { runToRead } from '../extraction/earlier-runs.ts';

/** Undefined for the annotations of a corpus that has none. */
export function layerToExport(
  workspace: Workspace,
  { corpus, model, layerId }: Pick<RequestOf<'export'>, 'corpus' | 'model' | 'layerId'>,
): number | undefined {
  const id = corpusId(workspace, corpus);
  if (layerId !== undefined) {
    if (listLayers(workspace, id).some((layer) => layer.id === layerId)) return layerId;
    throw new UserError('not-found', `"${corpus}" has no layer ${layerId}.`);
  }
  if (model === undefined) return findLayer(workspace, annotationsOf(id));
  return runToRead(workspace, corpus, model).id;
}
