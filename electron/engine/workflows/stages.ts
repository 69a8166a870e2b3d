// One checkpoint slot for a job that trains several networks in turn, each from the one before.
import { floatsOf, nestArrays, nestedArrays } from '../common/bundle.ts';
import type { Checkpoints } from '../common/monitor.ts';
import type { Source } from '../taggers/transfer.ts';

interface Marked {
  stage: number;
  source: Omit<Source, 'weights'> | null;
  progress: unknown;
}

export class Stages {
  readonly #slot: Checkpoints;

  constructor(slot: Checkpoints) {
    this.#slot = slot;
  }

  /** The stage that was interrupted and what it started from, unless it was the first. */
  load(): { stage: number; source: Source } | null {
    const checkpoint = this.#slot.load();
    if (!checkpoint) return null;
    const { stage, source } = checkpoint.meta as Marked;
    const saved = nestedArrays('source', checkpoint.arrays);
    const weights = Object.fromEntries(Object.keys(saved).map((name) => [name, floatsOf(saved, name)]));
    return source && { stage, source: { ...source, weights } };
  }

  at(stage: number, source: Source | null): Checkpoints {
    // The first stage's source is a saved model, which can be read again.
    const carried = stage > 0 ? source : null;
    return {
      save: ({ meta, arrays }) => {
        const marked: Marked = {
          stage,
          source: carried && {
            labels: carried.labels,
            alongsideLabels: carried.alongsideLabels,
            tunedWords: carried.tunedWords,
            layers: carried.layers,
          },
          progress: meta,
        };
        this.#slot.save({
          meta: marked,
          arrays: { ...arrays, ...nestArrays('source', carried?.weights ?? {}) },
        });
      },
      load: () => {
        const checkpoint = this.#slot.load();
        const marked = checkpoint?.meta as Marked | undefined;
        return checkpoint && marked?.stage === stage
          ? { meta: marked.progress, arrays: checkpoint.arrays }
          : null;
      },
    };
  }
}
