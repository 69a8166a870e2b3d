// Listing a large folder, or one on a slow share, would hold up the window.
import { hash } from 'node:crypto';
import type { IngestRequest } from '../../contract/safekeeping/ingest.ts';
import { serveParent } from '../common/processes.ts';
import type { WorkspaceAccess } from '../store/workspace-files.ts';
import { Workspace } from '../store/workspace.ts';
import { findNewFiles } from '../workflows/import/new-files.ts';
import { checkRequest } from '../workflows/jobs/definitions.ts';

// The answer is a hash of the set of new files, or null if there are none.
serveParent(async ({ access, request }: { access: WorkspaceAccess; request: IngestRequest }) => {
  using workspace = new Workspace(access);
  checkRequest(workspace, request);
  const { ready } = await findNewFiles(workspace, request);
  return ready.length > 0 ? hash('sha256', ready.map(({ stamp }) => stamp).join()) : null;
});
