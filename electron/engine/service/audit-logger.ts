import type { AuditEvent } from '../../contract/safekeeping/audit.ts';
import { failureOf } from '../common/failures.ts';
import { audit } from '../store/safekeeping/audit.ts';
import { logFailedUnlocks } from '../store/keys/failed-unlocks.ts';
import type { Workspace } from '../store/workspace.ts';

/** Scrolling a list, or annotating a note, is one entry a minute and not one a call. */
const REPEAT_MS = 60_000;

/** Puts what is done in the window into the audit log. */
export class AuditLogger {
  readonly #workspace: Workspace;
  readonly #waiting: { event: AuditEvent; at: string }[] = [];
  readonly #lastLogged = new Map<string, { at: number; patients: Set<string> }>();
  #looksForFailedUnlocks = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Written at the next `flush`, so that reading never waits for a job's write lock, or fails on a full disk. */
  defer(event: AuditEvent): void {
    this.#lastLogged.clear();
    this.#looksForFailedUnlocks = true;
    this.#waiting.push({ event, at: new Date().toISOString() });
  }

  /** Written at once if nothing else is writing. A repeat is logged only for the patients that it adds. */
  view(event: AuditEvent, shown: string[]): void {
    const isRepeat = this.#isRepeat(event);
    const known = isRepeat ? this.#lastLogged.get(JSON.stringify(event))!.patients : this.#remember(event);
    const patients = shown.filter((patient) => !known.has(patient));
    if (isRepeat && patients.length === 0) return;
    for (const patient of patients) known.add(patient);
    this.#waiting.push({ event: { ...event, patients }, at: new Date().toISOString() });
    this.flush(0);
  }

  /** Before the log is read, since someone may have tried a command meanwhile. */
  catchUp(milliseconds: number): void {
    this.#looksForFailedUnlocks = true;
    this.flush(milliseconds);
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
    if (this.#waiting.length === 0 && !this.#looksForFailedUnlocks) return;
    try {
      this.#workspace.waitingAtMost(milliseconds, () => {
        if (this.#looksForFailedUnlocks) logFailedUnlocks(this.#workspace);
        this.#looksForFailedUnlocks = false;
        if (this.#waiting.length > 0) this.#withWaiting(() => {});
      });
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
    for (const [key, { at }] of this.#lastLogged)
      if (performance.now() - at > REPEAT_MS) this.#lastLogged.delete(key);
    return this.#lastLogged.has(JSON.stringify(event));
  }

  #remember(event: AuditEvent): Set<string> {
    const patients = new Set(event.patient ? [event.patient] : []);
    this.#lastLogged.set(JSON.stringify(event), { at: performance.now(), patients });
    return patients;
  }
}
