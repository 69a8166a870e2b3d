import { keyFileProblems } from '../../store/keys/current-key-file.ts';
import type { Workspace } from '../../store/workspace.ts';

const READ_ONLY =
  'This workspace is read-only. You can read, export and back it up, but nothing can be changed, and its audit log cannot record what you do.';

/** What whoever opens a workspace must be told. */
export function openingWarnings(workspace: Workspace): string[] {
  return [...(workspace.isReadOnly ? [READ_ONLY] : []), ...keyFileProblems(workspace.access)];
}
