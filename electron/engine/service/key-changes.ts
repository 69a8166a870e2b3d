import { UserError } from '../../contract/errors.ts';
import type { Monitor } from '../common/monitor.ts';
import { Tracker } from '../jobs/tracker.ts';
import type * as Secrets from '../workflows/safekeeping/secrets.ts';
import type { SessionManager } from './session-manager.ts';

/** The window's change of passphrase or recovery key. It holds the write lock, so the engine's other work waits for it. */
export class KeyChanges {
  readonly #sessions: SessionManager;
  running: { tracker: Tracker; stop: AbortController; ended: Promise<void> } | null = null;

  constructor(sessions: SessionManager) {
    this.#sessions = sessions;
  }

  async run<Outcome>(
    work: (secrets: typeof Secrets, monitor: Monitor) => Promise<Secrets.Changed<Outcome>>,
  ): Promise<Outcome & { warnings: string[] }> {
    if (this.running)
      throw new UserError('in-use', 'The passphrase or recovery key is being changed already.');
    const { workspace } = this.#sessions.session();
    const stop = new AbortController();
    const end = Promise.withResolvers<void>();
    const tracker = new Tracker(() => {}, stop.signal);
    this.running = { tracker, stop, ended: end.promise };
    try {
      const secrets = await import('../workflows/safekeeping/secrets.ts');
      const { workspace: changed, outcome } = await work(secrets, tracker);
      if (changed !== workspace) await this.#sessions.reconnect(changed);
      return { ...outcome, warnings: tracker.state.warnings };
    } finally {
      this.running = null;
      end.resolve();
    }
  }
}
