// The log cannot be written without the key, so each failed unlock waits in a file until the workspace is next open.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeToDisk } from '../../formats/output/partial-files.ts';
import { audit, whoIsThis } from '../safekeeping/audit.ts';
import type { Workspace } from '../workspace.ts';

const FILE_NAME = /^workspace\.failed-unlock-[0-9a-f-]{36}\.json$/;
const attempt = z.object({ at: z.iso.datetime(), who: z.string().max(500) });

/** What was typed is never kept: it may be nearly the passphrase. */
export function recordFailedUnlock(folder: string): void {
  try {
    const content = JSON.stringify({ at: new Date().toISOString(), who: whoIsThis() });
    writeToDisk(join(folder, `workspace.failed-unlock-${randomUUID()}.json`), content);
  } catch {
    // The folder is read-only or the disk is full. That must not hide the message about the wrong passphrase.
  }
}

/** A file that is damaged, or is another account's, still shows that someone tried, and when. */
function attemptIn(path: string): z.infer<typeof attempt> | null {
  try {
    return attempt.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    const file = statSync(path, { throwIfNoEntry: false });
    return file ? { at: file.mtime.toISOString(), who: `user ${file.uid}` } : null;
  }
}

/** Each is logged once, even if two processes open the workspace together, or one is killed here. */
export function logFailedUnlocks(workspace: Workspace): void {
  if (workspace.isReadOnly) return;
  const folder = workspace.access.path;
  const waiting = readdirSync(folder)
    .filter((name) => FILE_NAME.test(name))
    .flatMap((name) => {
      const found = attemptIn(join(folder, name));
      return found ? { name, ...found } : [];
    })
    .sort((a, b) => a.at.localeCompare(b.at));
  if (waiting.length === 0) return;
  workspace.write(() => {
    for (const { name, at, who } of waiting) {
      if (workspace.sql('INSERT OR IGNORE INTO logged_unlock_files VALUES (?)').run(name).changes > 0)
        audit(workspace, { action: 'failed to unlock', what: 'A wrong passphrase or recovery key' }, at, who);
    }
  });
  for (const { name } of waiting) rmSync(join(folder, name), { force: true });
}
