// SQLite copies a database in one call, which can be watched and stopped only from another process.
import { serveErrand } from '../../common/processes.ts';
import { explainWriteFailure } from '../../formats/output/output.ts';
import { writeBackup } from '../../store/safekeeping/backup-file.ts';
import type { WorkspaceAccess } from '../../store/workspace-files.ts';

interface Order {
  access: WorkspaceAccess;
  /** It grows as `partial`, and is left as `whole` for the caller to move to `out`. */
  partial: string;
  whole: string;
  out: string;
}

await serveErrand(({ access, out, partial, whole }: Order) => {
  try {
    return writeBackup(access, whole, partial);
  } catch (error) {
    throw explainWriteFailure(error, out);
  }
});
