import type { CurvePoint } from '../../contract/learning/settings.ts';
import type { Bundle } from './bundle.ts';

/** How a long task reports progress and warnings. */
export interface Monitor {
  /**
   * Cheap, so call it often. Await it: it lets the process hear signals, and rejects with the code
   * `cancelled` when the work should stop. Time left is worked out from the pace within one stage.
   */
  progress(stage: string, done: number, total: number | null): Promise<void>;
  point(point: CurvePoint): void;
  warn(message: string): void;
}

/** Holds one checkpoint in the workspace, from which a resumed job continues. */
export interface Checkpoints {
  save(checkpoint: Bundle): void;
  load(): Bundle | null;
}

export const silentMonitor: Monitor = { progress: () => Promise.resolve(), point() {}, warn() {} };

/** For a stage whose points do not belong on the job's curve. */
export function withoutCurve(monitor: Monitor): Monitor {
  return { progress: monitor.progress.bind(monitor), warn: monitor.warn.bind(monitor), point() {} };
}
