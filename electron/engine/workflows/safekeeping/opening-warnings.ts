import { statfsSync } from 'node:fs';
import { keyFileProblems } from '../../store/keys/current-key-file.ts';
import type { Workspace } from '../../store/workspace.ts';

const READ_ONLY =
  'This workspace is read-only. You can read, export and back it up, but nothing can be changed, and its audit log cannot record what you do.';

/** What whoever opens a workspace must be told. */
export function openingWarnings(workspace: Workspace): string[] {
  return [...(workspace.isReadOnly ? [READ_ONLY] : []), ...keyFileProblems(workspace.access)];
}

/** Linux's numbers for NFS, SMB, CIFS and SMB2. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42];
const SYNCED_FOLDER =
  /(^|[\\/])(OneDrive[^\\/]*|Dropbox|Google ?Drive[^\\/]*|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud)([\\/]|$)/i;

/** Chartmark cannot stop the system from copying a folder away, but it can say so. */
export function locationWarnings(path: string): string[] {
  const remote =
    path.startsWith('\\\\') ||
    SYNCED_FOLDER.test(path) ||
    NETWORK_FILE_SYSTEMS.includes(statfsSync(path).type >>> 0);
  return remote
    ? [
        'This workspace seems to be in a network or synced folder. It may be copied off this computer, and is safe from damage only on a local disk.',
      ]
    : [];
}
