// The networks that one training goes through: one for each earlier corpus, its own, and its own again on all of its notes.
import type { TransferMode } from '../../../contract/learning/settings.ts';
import { withoutCurve, type Checkpoints, type Monitor } from '../../common/monitor.ts';
import type { Strategy } from '../../embeddings/expression.ts';
import { fitTagger, type Fitted, type Task } from '../../taggers/training/fit.ts';
import type { Reader } from '../../embeddings/inputs/input.ts';
import { lastGoodEpoch } from '../../taggers/training/loop.ts';
import { checkpointsAt, loadStage, type StageState } from './stages.ts';
import type { Material } from './training-material.ts';

export interface Schedule {
  /** Its source is that of the first stage. */
  task: Task;
  first: (Material & { corpus: string })[];
  /** What the last of those hands over. */
  layers: TransferMode;
}

/** The task is returned with the source that it started from in the end. */
export async function fitStages(
  { task, first, layers }: Schedule,
  readers: Strategy<Reader>,
  { checkpoints, monitor, batchShare }: { checkpoints: Checkpoints; monitor: Monitor; batchShare: number },
): Promise<{ task: Task; fitted: Fitted }> {
  const { settings } = task;
  let at: StageState = loadStage(checkpoints) ?? {
    stage: 0,
    source: task.source,
    validated: null,
    seconds: 0,
  };

  async function fit(
    stage: string,
    changes: Partial<Task>,
    stageMonitor = withoutCurve(monitor),
  ): Promise<Fitted> {
    const run = { monitor: stageMonitor, stage, checkpoints: checkpointsAt(checkpoints, at), batchShare };
    const fitted = await fitTagger({ ...task, source: at.source, ...changes }, readers, run);
    at = { ...at, stage: at.stage + 1, seconds: at.seconds + fitted.seconds };
    return fitted;
  }

  for (const { corpus, training, validation } of first.slice(at.stage)) {
    const { labels, alongsideLabels, tunedWords, weights } = await fit(`Pre-training on ${corpus}`, {
      training,
      validation,
      alongside: [],
      unlabelled: [],
      settings: { ...settings, epochs: settings.pretrainEpochs },
    });
    at.source = {
      labels,
      alongsideLabels,
      tunedWords,
      weights,
      layers: at.stage === first.length ? layers : 'all',
    };
  }
  const finished = (fitted: Fitted): { task: Task; fitted: Fitted } => ({
    task: { ...task, source: at.source },
    fitted: { ...fitted, ...at.validated, seconds: at.seconds },
  });
  if (at.validated) at.validated.curve.forEach((point) => monitor.point(point));
  else {
    const fitted = await fit('Training', {}, monitor);
    if (!settings.refit || !fitted.validationF1) return finished(fitted);
    const { curve, bestEpoch, validationF1, tokensPerSecond, seconds } = fitted;
    at.validated = { curve, bestEpoch, validationF1, tokensPerSecond, seconds };
  }
  const whole = {
    training: [...task.training, ...task.validation],
    validation: [],
    settings: { ...settings, epochs: lastGoodEpoch(at.validated) },
  };
  return finished(await fit('Training again, on the validation notes too', whole));
}
