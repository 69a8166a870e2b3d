import { SingleBar } from 'cli-progress';
import type { CurvePoint } from '../contract/learning/settings.ts';
import type { Monitor } from '../engine/common/monitor.ts';
import { Tracker } from '../engine/jobs/tracker.ts';
import type { JobState } from '../engine/store/jobs.ts';
import { say } from './terminal.ts';

/** A log file gets a line this often, in place of a moving bar. */
const LOG_EVERY_MS = 15_000;
/** One Ctrl+C can arrive several times, passed on by npm. */
const SAME_KEYPRESS_MS = 1000;
const STOPPING = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function timeLeft(seconds: number | null): string {
  if (seconds === null) return '';
  return seconds < 90 ? `, ${seconds} s left` : `, about ${Math.round(seconds / 60)} min left`;
}

function describe({ epoch, loss, f1, perplexity }: CurvePoint): string {
  const figures = [
    loss !== undefined && `loss ${loss.toFixed(4)}`,
    f1 !== undefined && `validation F1 ${f1.toFixed(2)}`,
    perplexity !== undefined && `held-out perplexity ${perplexity.toFixed(1)}`,
  ];
  return `Epoch ${epoch}: ${figures.filter(Boolean).join(', ')}`;
}

/** Shows a job on standard error, and turns Ctrl+C or a hang-up into a request that it stop. */
export class ProgressDisplay implements Disposable {
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  readonly #bar = new SingleBar({
    format: '{bar} {text}',
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  readonly #drawsBar: boolean;
  #shown = { warnings: 0, points: 0 };
  #loggedAt = performance.now();
  #abortedAt = Infinity;

  /** `drawsBar` is false where results go to the same terminal. */
  constructor(drawsBar = true) {
    this.#drawsBar = drawsBar && process.stderr.isTTY;
    for (const signal of STOPPING) process.on(signal, this.#interrupt);
  }

  readonly onState = ({ progress, warnings, curve }: JobState): void => {
    const news = [
      ...warnings.slice(this.#shown.warnings).map((warning) => `Warning: ${warning}`),
      ...curve
        .slice(this.#shown.points)
        .filter(({ epoch }) => Number.isInteger(epoch))
        .map(describe),
    ];
    this.#shown = { warnings: warnings.length, points: curve.length };
    if (news.length > 0) this.#bar.stop();
    news.forEach(say);
    if (!progress) return;

    const percent = progress.total ? Math.min(100, Math.floor((100 * progress.done) / progress.total)) : 0;
    const text = `${progress.stage}${progress.total ? ` ${percent}%` : ''}${timeLeft(progress.secondsLeft)}`;
    if (this.#drawsBar) {
      if (this.#bar.isActive) this.#bar.update(percent, { text });
      else this.#bar.start(100, percent, { text });
    } else if (performance.now() - this.#loggedAt > LOG_EVERY_MS) {
      this.#loggedAt = performance.now();
      say(text);
    }
  };

  [Symbol.dispose](): void {
    this.#bar.stop();
    for (const signal of STOPPING) process.off(signal, this.#interrupt);
  }

  readonly #interrupt = (): void => {
    if (performance.now() - this.#abortedAt > SAME_KEYPRESS_MS) process.exit(1);
    this.#abortedAt = Math.min(this.#abortedAt, performance.now());
    this.#abort.abort();
  };
}

/** For work that is not a job of a workspace. */
export async function withProgress<Result>(
  work: (monitor: Monitor) => Promise<Result>,
  drawsBar = true,
): Promise<Result & { warnings: string[] }> {
  using display = new ProgressDisplay(drawsBar);
  const monitor = new Tracker(display.onState, display.signal);
  const result = await work(monitor);
  display.onState({ ...monitor.state, progress: null });
  return { ...result, warnings: monitor.state.warnings };
}
