import type { Disputes } from '../../../contract/corrections.ts';
import { carriedCorrections } from './corrections.ts';
import { textOf } from '../documents.ts';
import { correctedNotes } from './given.ts';
import { entitiesOf } from '../spans.ts';
import type { Workspace } from '../workspace.ts';

/** A layer's entities that hold corrected words, and to which those corrections could not be carried over. */
export function disputesIn(workspace: Workspace, layerId: number): Disputes {
  const disputes: Disputes = { entities: 0, first: null };
  for (const id of correctedNotes(workspace, layerId)) {
    const note = { id, text: textOf(workspace, id) };
    const spans = carriedCorrections(workspace, layerId, note, entitiesOf(workspace, layerId, id))
      .filter(({ isDisputed }) => isDisputed)
      .map(({ span }) => span);
    disputes.entities += new Set(spans).size;
    if (spans.length > 0) disputes.first ??= { documentId: id, span: spans[0] };
  }
  return disputes;
}
