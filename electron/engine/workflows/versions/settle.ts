import type { VersionTally } from '../../../contract/versions.ts';
import { counted } from '../../formats/wording.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { addImportLine } from '../../store/import-lines.ts';
import type { ImportVersions, Settling } from './import-versions.ts';

/** They are saved in groups, since each commit waits for the disk. */
const GROUP = 500;

/** The last part of an import. Undefined if it met no versions. */
export async function settleVersions(
  { workspace, jobId, monitor }: Pick<JobContext, 'workspace' | 'jobId' | 'monitor'>,
  versions: ImportVersions,
): Promise<VersionTally | undefined> {
  const group: Settling[] = [];
  const save = (): void =>
    workspace.write(() => {
      for (const settle of group.splice(0))
        for (const line of settle()) addImportLine(workspace, jobId, line);
    });
  for (const step of versions.settlings()) {
    await monitor.progress('Comparing versions', 0, null);
    if (step ? group.push(step) >= GROUP : group.length > 0) save();
  }
  if (group.length > 0) save();

  const tally = { ...versions.reviser.tally, undecided: versions.reviser.countUndecided() };
  if (tally.undecided > 0)
    monitor.warn(
      `It cannot be told whether ${counted(tally.undecided, 'note')} replace${tally.undecided === 1 ? 's' : ''} another with the same id, so both count for now. Choose in Records, under Versions, or with "chartmark record versions".`,
    );
  if (tally.leftBehind > 0)
    monitor.warn(
      `Annotations or corrections that could not be carried over to a new version: ${tally.leftBehind}. They are kept with the earlier versions, which the report names.`,
    );
  return Object.values(tally).some((count) => count > 0) ? tally : undefined;
}
