// SQLite changes a database's key in one call, which can be watched and stopped only from another process.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { unwrap } from '../../../contract/channel.ts';
import { outcomeOf, serveParent } from '../../common/processes.ts';
import { changeKey, tidyAfterChange, type KeyChange } from '../../store/keys/key-change.ts';
import { Workspace, type WorkspaceAccess } from '../../store/workspace.ts';

function work({ access, change }: { access: WorkspaceAccess; change: KeyChange }): void {
  {
    using before = new Workspace(access);
    changeKey(before, change);
  }
  using after = new Workspace({ path: access.path, key: change.key });
  tidyAfterChange(after);
}

// The work has a thread of its own, so that this one hears if the parent is killed: the key must not change afterwards.
if (isMainThread) {
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl+C reaches the parent too, which decides.
  process.on('SIGINT', () => {});
  serveParent(async (request) => {
    const [outcome] = await once(new Worker(new URL(import.meta.url), { workerData: request }), 'message');
    return unwrap(outcome);
  });
} else parentPort!.postMessage(await outcomeOf(() => work(workerData)));
