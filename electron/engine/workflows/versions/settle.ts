import type { VersionTally } from '../../../contract/versions.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { addImportLine } from '../../store/import/import-lines.ts';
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

  const tally = { ...versions.changes.tally, undecided: versions.changes.countUndecided() };
  if (tally.undecided > 0)
    monitor.warn(
      `Notes that share an id with another, and may be versions of it: ${tally.undecided}. Both count until you compare them in Records, or use the "record" command.`,
    );
  if (tally.leftBehind > 0)
    monitor.warn(
      `Annotations or corrections that could not be carried over to a new version: ${tally.leftBehind}. They are kept with the earlier versions, which the report names.`,
    );
  return Object.values(tally).some((count) => count > 0) ? tally : undefined;
}
