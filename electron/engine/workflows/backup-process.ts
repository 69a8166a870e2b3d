// SQLite copies a database in one call, which can be watched and stopped only from another process.
import { serveErrand } from '../common/processes.ts';
import { explainWriteFailure } from '../formats/output.ts';
import { writeBackup } from '../store/backup-file.ts';
import type { WorkspaceAccess } from '../store/workspace-files.ts';

await serveErrand(({ access, out, partial }: { access: WorkspaceAccess; out: string; partial: string }) => {
  try {
    return writeBackup(access, out, partial);
  } catch (error) {
    throw explainWriteFailure(error, out);
  }
});
