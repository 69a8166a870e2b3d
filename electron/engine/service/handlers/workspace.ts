import { PATIENTS_SHOWN } from '../../../contract/safekeeping/audit.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { listAudit } from '../../store/safekeeping/audit.ts';
import { automaticBackups, lastBackup } from '../../store/safekeeping/backup-records.ts';
import { listDeletions } from '../../store/safekeeping/deletions.ts';
import { inspectWorkspace } from '../../store/workspace-files.ts';
import { Workspace } from '../../store/workspace.ts';
import { describeBackup } from '../../workflows/safekeeping/backup.ts';
import { erase, erasureOf } from '../../workflows/deletion/deletion.ts';
import { liftDeletions } from '../../workflows/deletion/lift-deletion.ts';
import { samplesPath } from '../../workflows/import/samples.ts';
import type { SessionManager } from '../session-manager.ts';
import type { KeyChanges } from '../key-changes.ts';
import type { Handlers } from '../serve.ts';

type WorkspaceCall =
  | `${'workspace' | 'audit' | 'deletions' | 'watches'}.${string}`
  | `${'corpora' | 'patients' | 'records'}.delete`;

/** How long a call that reads or adds to the log waits to write the entries before it. */
const FLUSH_MS = 1000;

export function workspaceHandlers(sessions: SessionManager, keyChanges: KeyChanges): Handlers<WorkspaceCall> {
  function workspace(): Workspace {
    const { auditLog, workspace } = sessions.session();
    auditLog.catchUp(FLUSH_MS);
    return workspace;
  }

  return {
    'workspace.status': () => sessions.status(),
    'workspace.inspect': ({ path }) => inspectWorkspace(path),
    'workspace.create': ({ path, passphrase }) =>
      sessions.switchTo(Workspace.create(path, passphrase), 'A new workspace, in the window'),
    'workspace.open': ({ path, passphrase }) => sessions.open(path, passphrase),
    async 'workspace.openSamples'() {
      const status = await (inspectWorkspace(samplesPath).exists
        ? sessions.open(samplesPath)
        : sessions.switchTo(Workspace.create(samplesPath, null)));
      await sessions.session().addSamples();
      return status;
    },
    'workspace.close': () => sessions.switchTo(null),
    'workspace.lock': () => sessions.lock(),
    async 'workspace.facts'() {
      const { recoveryFacts } = await import('../../workflows/safekeeping/secrets.ts');
      const own = workspace();
      return {
        formatVersion: own.formatVersion,
        bytes: own.bytesInUse,
        ...recoveryFacts(own),
        lastBackup: lastBackup(own),
        automaticBackups: automaticBackups(own),
      };
    },
    'workspace.changePassphrase': (request) =>
      keyChanges.run((secrets, monitor) => secrets.changePassphrase(workspace(), request, monitor)),
    'workspace.newRecoveryKey': (request) =>
      keyChanges.run((secrets, monitor) => secrets.renewRecoveryKey(workspace(), request, monitor)),
    'workspace.keyChange': () => keyChanges.running?.tracker.state.progress ?? null,
    'workspace.cancelKeyChange': () => keyChanges.running?.stop.abort(),
    'workspace.inspectBackup': ({ backup }) => describeBackup(backup),
    async 'workspace.restore'(request) {
      const { restore } = await import('../../workflows/safekeeping/restore.ts');
      (await restore(request, silentMonitor)).close();
      return sessions.open(request.path, request.passphrase);
    },
    'workspace.erasure': (target) => erasureOf(workspace(), target),
    'corpora.delete': ({ name }) => erase(workspace(), { kind: 'corpus', name }),
    'patients.delete': ({ name }) => erase(workspace(), { kind: 'patient', name }),
    'records.delete': (records) => erase(workspace(), { kind: 'record', ...records }),
    'deletions.list': (query) => listDeletions(workspace(), query),
    'deletions.lift'({ id }) {
      liftDeletions(workspace(), [id]);
      const { watcher } = sessions.session();
      for (const watch of watcher.list()) watcher.lookNow(watch.id);
    },

    'audit.list': (query) => listAudit(workspace(), query, PATIENTS_SHOWN),
    'audit.verify': async ({ earlier }) =>
      (await import('../../workflows/safekeeping/audit-files.ts')).verifyAgainst(workspace(), earlier),

    'watches.list': () => sessions.session().watcher.list(),
    'watches.add': ({ request }) => sessions.session().watcher.add(request),
    'watches.look': ({ id }) => sessions.session().watcher.lookNow(id),
    'watches.remove': ({ id }) => sessions.session().watcher.remove(id),
  };
}
