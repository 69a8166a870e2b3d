import type { JobResults } from '../../../contract/jobs.ts';
import type { Monitor } from '../../common/monitor.ts';
import { prepareIndexes } from '../../store/queries/find-matches.ts';
import { textOf } from '../../store/documents.ts';
import { countStale, judgeAgain, staleAfter } from '../../store/judging.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A person's edit waits for the workspace while a group is being read. */
const NOTES_AT_ONCE = 100;

/** To one layer, or with null to all. Each note is marked as it is done, so a stopped job goes on where it was. */
export async function applyPresentRules(
  workspace: Workspace,
  layerId: number | null,
  monitor: Pick<Monitor, 'progress'>,
): Promise<JobResults['rules']> {
  const [result, total] = [{ documents: 0, changed: 0 }, countStale(workspace, layerId)];
  if (total === 0) return result;
  const layerIds = new Set<number>();
  for (let after = { layerId: 0, documentId: 0 }; ;) {
    await monitor.progress('Applying the rules', result.documents, total);
    const last = workspace.write(() => {
      const stale = staleAfter(workspace, layerId, after, NOTES_AT_ONCE);
      for (const { layerId: own, documentId: id } of stale) {
        result.changed += judgeAgain(workspace, own, { id, text: textOf(workspace, id) });
        layerIds.add(own);
      }
      result.documents += stale.length;
      return stale.at(-1);
    });
    if (!last) break;
    after = last;
  }
  for (const own of layerIds) prepareIndexes(workspace, own);
  return result;
}
