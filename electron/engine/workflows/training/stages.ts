// One checkpoint slot for a job that trains several networks in turn.
import { floatsOf, nestArrays, nestedArrays } from '../../common/bundle.ts';
import type { Checkpoints } from '../../common/monitor.ts';
import type { TrainingRecord } from '../../taggers/training/loop.ts';
import type { Source } from '../../taggers/weights.ts';

/** What a stage takes over from those before it. */
export interface Handover {
  stage: number;
  source: Source | null;
  /** Of the training that was validated, once that is over. */
  validated: TrainingRecord | null;
  seconds: number;
}

type Marked = Omit<Handover, 'source'> & { source: Omit<Source, 'weights'> | null; progress: unknown };

export class Stages {
  readonly #slot: Checkpoints;

  constructor(slot: Checkpoints) {
    this.#slot = slot;
  }

  /** For the stage that was interrupted, unless it was the first. */
  load(): Handover | null {
    const checkpoint = this.#slot.load();
    const marked = checkpoint?.meta as Marked | undefined;
    if (!checkpoint || !marked?.stage) return null;
    const { stage, source, validated, seconds } = marked;
    const saved = nestedArrays('source', checkpoint.arrays);
    const weights = Object.fromEntries(Object.keys(saved).map((name) => [name, floatsOf(saved, name)]));
    return { stage, source: source && { ...source, weights }, validated, seconds };
  }

  at({ source, ...handover }: Handover): Checkpoints {
    // The first stage's source is a saved model, which can be read again.
    const { weights = {}, ...described } = (handover.stage > 0 && source) || {};
    return {
      save: ({ meta, arrays }) =>
        this.#slot.save({
          meta: { ...handover, source: 'labels' in described ? described : null, progress: meta },
          arrays: { ...arrays, ...nestArrays('source', weights) },
        }),
      load: () => {
        const checkpoint = this.#slot.load();
        const marked = checkpoint?.meta as Marked | undefined;
        return checkpoint && marked?.stage === handover.stage
          ? { meta: marked.progress, arrays: checkpoint.arrays }
          : null;
      },
    };
  }
}
