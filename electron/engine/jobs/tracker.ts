import { setImmediate } from 'node:timers/promises';
import { UserError } from '../../contract/errors.ts';
import type { CurvePoint } from '../../contract/learning/settings.ts';
import type { Monitor } from '../common/monitor.ts';
import type { JobState } from '../store/jobs.ts';

const PUBLISH_EVERY_MS = 300;
/** The pace of a stage's first moments is too uneven to estimate from. */
const ESTIMATE_AFTER_MS = 1500;

export function cancelled(): UserError {
  return new UserError('cancelled', 'Cancelled.');
}

/** Gathers what a job reports, works out the time left, and passes both on a few times a second. */
export class Tracker implements Monitor {
  readonly state: JobState = { progress: null, curve: [], warnings: [] };
  readonly #publish: (state: JobState) => void;
  readonly #signal: AbortSignal;
  #stageStart = { time: 0, done: 0 };
  #publishedAt = -Infinity;

  constructor(publish: (state: JobState) => void, signal: AbortSignal) {
    this.#publish = publish;
    this.#signal = signal;
  }

  async progress(stage: string, done: number, total: number | null): Promise<void> {
    const now = performance.now();
    const isNewStage = stage !== this.state.progress?.stage;
    if (isNewStage) this.#stageStart = { time: now, done };
    const elapsed = now - this.#stageStart.time;
    const advanced = done - this.#stageStart.done;
    const known = total !== null && advanced > 0 && elapsed > ESTIMATE_AFTER_MS;
    const secondsLeft = known ? Math.max(0, Math.round(((total - done) * elapsed) / advanced / 1000)) : null;
    this.state.progress = { stage, done, total, secondsLeft };
    if (isNewStage || now - this.#publishedAt >= PUBLISH_EVERY_MS) {
      this.#publishedAt = now;
      this.#publish(this.state);
      // Signals and messages are handled only between turns of the event loop.
      await setImmediate();
    }
    if (this.#signal.aborted) throw cancelled();
  }

  /** Work that goes back to its checkpoint draws the curve again from there. */
  point(point: CurvePoint): void {
    while ((this.state.curve.at(-1)?.epoch ?? -Infinity) >= point.epoch) this.state.curve.pop();
    this.state.curve.push(point);
  }

  warn(message: string): void {
    if (!this.state.warnings.includes(message)) this.state.warnings.push(message);
  }
}
