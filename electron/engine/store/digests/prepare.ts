// Makes the digests that a batch has left missing, which spares the first page after it the wait.
import type { Workspace } from '../workspace.ts';
import { matchesIn } from './block-matches.ts';
import { readDigests, unlessTooLarge } from './digest.ts';

/** A batch digests each block as it leaves it, so as a rule only its last one is still to do. */
export function prepareDigests(workspace: Workspace, layerId: number): void {
  for (const { spans, notes } of matchesIn(workspace, layerId, {}))
    for (const digest of [notes, spans]) readDigests(workspace, () => unlessTooLarge(() => digest.prepare()));
}
