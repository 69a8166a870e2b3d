import { PATIENTS_SHOWN } from '../../../contract/safekeeping/audit.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { listAudit } from '../../store/safekeeping/audit.ts';
import { automaticBackups, lastBackup } from '../../store/safekeeping/backup-records.ts';
import { listDeletions } from '../../store/safekeeping/deletions.ts';
import { inspectWorkspace } from '../../store/workspace-files.ts';
import { Workspace } from '../../store/workspace.ts';
import { verifyAgainst } from '../../workflows/safekeeping/audit-files.ts';
import { describeBackup } from '../../workflows/safekeeping/backup.ts';
import { erase, erasureOf } from '../../workflows/deletion/deletion.ts';
import { liftDeletions } from '../../workflows/deletion/lift-deletion.ts';
import { restore } from '../../workflows/safekeeping/restore.ts';
import { samplesPath } from '../../workflows/import/samples.ts';
import { changePassphrase, recoveryFacts, renewRecoveryKey } from '../../workflows/safekeeping/secrets.ts';
import type { Desk } from '../desk.ts';
import type { KeyChanges } from '../key-changes.ts';
import type { Handlers } from '../serve.ts';

type WorkspaceCall = Extract<
  keyof Handlers,
  | `${'workspace' | 'audit' | 'deletions' | 'watches'}.${string}`
  | `${'corpora' | 'patients' | 'records'}.delete`
>;

/** How long a call that reads or adds to the log waits to write the entries before it. */
const FLUSH_MS = 1000;

export function workspaceHandlers(desk: Desk, keyChanges: KeyChanges): Handlers<WorkspaceCall> {
  function workspace(): Workspace {
    const { trail, workspace } = desk.session();
    trail.catchUp(FLUSH_MS);
    return workspace;
  }

  return {
    'workspace.status': () => desk.status(),
    'workspace.inspect': ({ path }) => inspectWorkspace(path),
    'workspace.create': ({ path, passphrase }) =>
      desk.take(Workspace.create(path, passphrase), 'A new workspace, in the window'),
    'workspace.open': ({ path, passphrase }) => desk.open(path, passphrase),
    async 'workspace.openSamples'() {
      const status = await (inspectWorkspace(samplesPath).exists
        ? desk.open(samplesPath)
        : desk.take(Workspace.create(samplesPath, null)));
      await desk.session().addSamples();
      return status;
    },
    'workspace.close': () => desk.take(null),
    'workspace.lock': () => desk.lock(),
    'workspace.facts'() {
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
      keyChanges.run((monitor) => changePassphrase(workspace(), request, monitor)),
    'workspace.newRecoveryKey': (request) =>
      keyChanges.run((monitor) => renewRecoveryKey(workspace(), request, monitor)),
    'workspace.keyChange': () => keyChanges.progress,
    'workspace.cancelKeyChange'() {
      keyChanges.cancel();
      return null;
    },
    'workspace.inspectBackup': ({ backup }) => describeBackup(backup),
    async 'workspace.restore'(request) {
      (await restore(request, silentMonitor)).close();
      return desk.open(request.path, request.passphrase);
    },
    'workspace.erasure': (target) => erasureOf(workspace(), target),
    'corpora.delete': ({ name }) => erase(workspace(), { kind: 'corpus', name }),
    'patients.delete': ({ name }) => erase(workspace(), { kind: 'patient', name }),
    'records.delete': (records) => erase(workspace(), { kind: 'record', ...records }),
    'deletions.list': (query) => listDeletions(workspace(), query),
    'deletions.lift'({ id }) {
      liftDeletions(workspace(), [id]);
      const { lookout } = desk.session();
      for (const watch of lookout.list()) lookout.lookNow(watch.id);
      return null;
    },

    'audit.list': (query) => listAudit(workspace(), query, PATIENTS_SHOWN),
    'audit.verify': ({ earlier }) => verifyAgainst(workspace(), earlier),

    'watches.list': () => desk.session().lookout.list(),
    'watches.add'({ request }) {
      desk.session().lookout.add(request);
      return null;
    },
    'watches.look'({ id }) {
      desk.session().lookout.lookNow(id);
      return null;
    },
    'watches.remove'({ id }) {
      desk.session().lookout.remove(id);
      return null;
    },
  };
}
