import { failureOf, KEY_CHANGED } from '../common/failures.ts';
import type { Session } from './session.ts';

/** Locked workspaces whose jobs and watched folders go on while the window has another. No call reaches them. */
export class BackgroundSessions {
  readonly #sessions = new Map<string, Session>();

  add(session: Session): void {
    this.#sessions.set(session.workspace.access.path, session);
  }

  has(path: string): boolean {
    return this.#sessions.has(path);
  }

  remove(path: string): Session | undefined {
    const session = this.#sessions.get(path);
    this.#sessions.delete(path);
    return session;
  }

  /** One that has nothing left to do is closed, and its key leaves memory. */
  async advance(): Promise<void> {
    await Promise.all(
      [...this.#sessions].map(async ([path, session]) => {
        try {
          session.advance();
          await (session.isIdle() ? this.remove(path)?.close() : session.watcher.poll());
        } catch (error) {
          if (failureOf(error).code === KEY_CHANGED.code) await this.remove(path)?.close();
          // Whoever unlocks it hears of a damaged or missing workspace.
          if (failureOf(error).code === 'internal') throw error;
        }
      }),
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.keys()].map(async (path) => this.remove(path)?.close()));
  }
}
