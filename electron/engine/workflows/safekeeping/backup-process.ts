// SQLite copies a database in one call, which can be watched and stopped only from another process.
import { serveParent } from '../../common/processes.ts';
import { explainWriteFailure } from '../../formats/output/output.ts';
import { writeBackup } from '../../store/safekeeping/backup-file.ts';
import type { WorkspaceAccess } from '../../store/workspace-files.ts';

interface BackupRequest {
  access: WorkspaceAccess;
  /** It grows as `partial`, and is left as `whole` for the caller to move to `out`. */
  partial: string;
  whole: string;
  out: string;
}

serveParent(({ access, out, partial, whole }: BackupRequest) => {
  try {
    return writeBackup(access, whole, partial);
  } catch (error) {
    throw explainWriteFailure(error, out);
  }
});
