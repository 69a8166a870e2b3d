import { resolve } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import type { WorkspaceStatus } from '../../contract/safekeeping/workspace.ts';
import { failureOf, KEY_CHANGED } from '../common/failures.ts';
import { inspectWorkspace } from '../store/workspace-files.ts';
import { gainAccess, openUnlocked } from '../store/keys/unlock.ts';
import type { Workspace } from '../store/workspace.ts';
import { locationWarnings, openingWarnings } from '../workflows/safekeeping/opening-warnings.ts';
import { isSampleWorkspace } from '../workflows/import/samples.ts';
import { recall, remember, suggestedPath } from './preferences.ts';
import { Session } from './session.ts';

/** Which workspace the window has, and whether it is locked. A locked one stays open only while it has work to do. */
export class SessionManager {
  /** By path, the locked workspaces whose work goes on while the window has another. No call reaches them. */
  readonly #background = new Map<string, Session>();
  readonly #onchange: () => void;
  #current: Session | null = null;
  #isLocked = false;

  constructor(onchange: () => void) {
    this.#onchange = onchange;
  }

  /** Even if it is locked, since its jobs go on. */
  get current(): Session | null {
    return this.#current;
  }

  get unlocked(): Session | null {
    return this.#isLocked ? null : this.#current;
  }

  session(): Session {
    if (this.unlocked) return this.unlocked;
    throw new UserError(
      'no-workspace',
      this.#current ? 'The workspace is locked.' : 'Open a workspace first.',
    );
  }

  async open(path: string, passphrase?: string): Promise<WorkspaceStatus> {
    const access = gainAccess(path, passphrase);
    const { by } = access;
    const how = by === 'recovery key' ? 'In the window, with the recovery key' : 'In the window';
    const open = this.#current?.workspace.access;
    if (open?.path === resolve(path) && open.key === access.key) {
      this.#setLocked(false);
      this.session().auditLog.defer({ action: 'opened', what: how });
    } else await this.switchTo(openUnlocked(access), how);
    return { ...this.status(), byRecoveryKey: by === 'recovery key' };
  }

  /** Closes the current workspace and stops its jobs. If it is locked and another is opened, it goes on in the background. */
  async switchTo(next: Workspace | null, how = 'In the window'): Promise<WorkspaceStatus> {
    const previous = this.#current;
    const goesOn = next && this.#isLocked && previous?.workspace.access.path !== next.access.path;
    this.unlocked?.auditLog.defer({ action: 'closed', what: 'In the window' });
    const earlier = next && this.#background.get(next.access.path);
    if (earlier) this.#background.delete(next.access.path);
    // One that was working in the background comes back with its jobs still running.
    const comesBack = earlier && earlier.workspace.access.key === next.access.key;
    this.#current = comesBack ? earlier : next && new Session(next);
    if (comesBack) next.close();
    this.#current?.auditLog.defer({ action: 'opened', what: how });
    this.#setLocked(false);
    if (previous && goesOn) this.#background.set(previous.workspace.access.path, previous);
    else await previous?.close();
    if (!comesBack) await earlier?.close();
    try {
      if (next && !isSampleWorkspace(next)) remember({ recent: next.access.path });
    } catch {
      // A full or read-only home folder is no reason to keep someone out of their workspace.
    }
    return this.status();
  }

  /** The same workspace, under the key that this window has just given it. */
  async reconnect(changed: Workspace): Promise<void> {
    const previous = this.#current;
    this.#current = new Session(changed);
    this.#onchange();
    await previous?.close();
  }

  async lock(): Promise<WorkspaceStatus> {
    const session = this.unlocked;
    if (session) {
      session.workspace.checkEncrypted();
      session.auditLog.defer({ action: 'closed', what: 'Locked, in the window' });
      this.#setLocked(true);
      await this.releaseIfIdle();
    }
    return this.status();
  }

  /** The key then leaves memory too. */
  async releaseIfIdle(): Promise<void> {
    if (this.#isLocked && this.#current?.isIdle()) await this.switchTo(null);
  }

  /** One that has nothing left to do is closed, and its key leaves memory. */
  async advanceBackground(): Promise<void> {
    const advancing = [...this.#background].map(async ([path, session]) => {
      const close = (): unknown => this.#background.delete(path) && session.close();
      try {
        session.advance();
        await (session.isIdle() ? close() : session.watcher.poll());
      } catch (error) {
        if (failureOf(error).code === KEY_CHANGED.code) await close();
        // A damaged or missing workspace is reported when it is unlocked.
        if (failureOf(error).code === 'internal') throw error;
      }
    });
    await Promise.all(advancing);
  }

  async closeAll(): Promise<void> {
    const closing = [this.switchTo(null), ...this.#background.values().map((session) => session.close())];
    this.#background.clear();
    await Promise.allSettled(closing);
  }

  status(): WorkspaceStatus {
    const workspace = this.unlocked?.workspace;
    const working = this.#isLocked ? this.#current?.workspace.access.path : undefined;
    const recent = working ?? recall().recent;
    const found = recent === undefined ? null : { path: recent, ...inspectWorkspace(recent) };
    return {
      open: workspace
        ? {
            path: workspace.access.path,
            encrypted: workspace.access.key !== null,
            samples: isSampleWorkspace(workspace),
            warnings: [...openingWarnings(workspace), ...locationWarnings(workspace.access.path)],
          }
        : null,
      recent: found?.exists
        ? {
            path: found.path,
            encrypted: found.encrypted,
            ...((working || this.#background.has(found.path)) && { working: true }),
          }
        : null,
      suggestedPath,
    };
  }

  #setLocked(isLocked: boolean): void {
    this.#isLocked = isLocked;
    this.#onchange();
  }
}
