import { plural } from '../../../contract/quantities.ts';
import type { Monitor } from '../../common/monitor.ts';
import type { Workspace } from '../../store/workspace.ts';
import { disputesIn } from '../annotation/corrections.ts';
import { versionWarnings } from '../extraction/earlier-runs.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';

/** Gives a layer's entities the present rules' facts, and warns of what only a person can put right. */
export async function prepareForExport(
  workspace: Workspace,
  monitor: Monitor,
  corpus: string,
  layerId: number,
): Promise<void> {
  await applyPresentRules(workspace, layerId, monitor);
  for (const warning of versionWarnings(workspace, corpus, layerId)) monitor.warn(warning);
  const { entities } = disputesIn(workspace, layerId);
  if (entities > 0)
    monitor.warn(
      `Written as the rules read them, because the corrections of their words disagree or are for only a part: ${plural(entities, 'entity', 'entities')}. The Records screen leads to each.`,
    );
}
