// One checkpoint for a job that trains several networks in turn.
import { nestArrays, nestedFloats } from '../../common/bundle.ts';
import type { Checkpoints } from '../../common/monitor.ts';
import type { TrainingRecord } from '../../taggers/training/loop.ts';
import type { Source } from '../../taggers/weights.ts';

/** What a stage takes over from those before it. */
export interface StageState {
  stage: number;
  source: Source | null;
  /** Of the training that was validated, once that is over. */
  validated: TrainingRecord | null;
  seconds: number;
}

type CheckpointMeta = Omit<StageState, 'source'> & {
  source: Omit<Source, 'weights'> | null;
  progress: unknown;
};

/** For the stage that was interrupted, unless it was the first. */
export function loadStage(slot: Checkpoints): StageState | null {
  const checkpoint = slot.load();
  const meta = checkpoint?.meta as CheckpointMeta | undefined;
  if (!checkpoint || !meta?.stage) return null;
  const { stage, source, validated, seconds } = meta;
  const weights = nestedFloats('source', checkpoint.arrays);
  return { stage, source: source && { ...source, weights }, validated, seconds };
}

export function checkpointsAt(slot: Checkpoints, { source, ...state }: StageState): Checkpoints {
  // The first stage's source is a saved model, which can be read again.
  const { weights = {}, ...described } = (state.stage > 0 && source) || {};
  return {
    save: ({ meta, arrays }) =>
      slot.save({
        meta: { ...state, source: 'labels' in described ? described : null, progress: meta },
        arrays: { ...arrays, ...nestArrays('source', weights) },
      }),
    load: () => {
      const checkpoint = slot.load();
      const meta = checkpoint?.meta as CheckpointMeta | undefined;
      return checkpoint && meta?.stage === state.stage
        ? { meta: meta.progress, arrays: checkpoint.arrays }
        : null;
    },
  };
}
