import type { AuditEvent } from '../../contract/audit.ts';
import { failureOf } from '../common/failures.ts';
import { audit } from '../store/audit.ts';
import type { Workspace } from '../store/workspace.ts';

/** Scrolling a list, or annotating a note, is one entry a minute and not one a call. */
const REPEAT_MS = 60_000;

/** Puts what is done in the window into the audit log. */
export class Trail {
  readonly #workspace: Workspace;
  readonly #waiting: { event: AuditEvent; at: string }[] = [];
  readonly #lastLogged = new Map<string, number>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Written at the next `flush`, so that reading never waits for a job's write lock, or fails on a full disk. */
  note(event: AuditEvent): void {
    if (event.action !== 'viewed') this.#lastLogged.clear();
    else if (this.#isRepeat(event)) return;
    this.#waiting.push({ event, at: new Date().toISOString() });
    if (event.action === 'viewed') this.#remember(event);
  }

  /** The change and its entry are saved together, or neither is. */
  change<Result>(event: AuditEvent, work: () => Result): Result {
    const isNew = !this.#isRepeat(event);
    const result = this.#withWaiting(() => {
      if (isNew) audit(this.#workspace, event);
      return work();
    });
    if (isNew) this.#remember(event);
    return result;
  }

  /** What cannot be written within that time waits for the next flush. */
  flush(milliseconds: number): void {
    if (this.#waiting.length === 0) return;
    try {
      this.#workspace.waitingAtMost(milliseconds, () => this.#withWaiting(() => {}));
    } catch (error) {
      if (failureOf(error).code === 'internal') throw error;
    }
  }

  #withWaiting<Result>(work: () => Result): Result {
    const result = this.#workspace.write(() => {
      for (const { event, at } of this.#waiting) audit(this.#workspace, event, at);
      return work();
    });
    this.#waiting.length = 0;
    return result;
  }

  #isRepeat(event: AuditEvent): boolean {
    for (const [key, time] of this.#lastLogged)
      if (performance.now() - time > REPEAT_MS) this.#lastLogged.delete(key);
    return this.#lastLogged.has(JSON.stringify(event));
  }

  #remember(event: AuditEvent): void {
    this.#lastLogged.set(JSON.stringify(event), performance.now());
  }
}
