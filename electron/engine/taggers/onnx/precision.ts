import { availableParallelism } from 'node:os';
import type { Precision, Quantisation } from '../../../contract/learning/settings.ts';
import type { Bundle } from '../../common/bundle.ts';
import { failureOf } from '../../common/failures.ts';
import type { Monitor } from '../../common/monitor.ts';
import { Scorer } from '../../evaluation/score.ts';
import type { AnnotatedSentence } from '../examples.ts';
import { openOnnxTagger } from './onnx-tagger.ts';
import { hasOnnxRuntime } from '../../onnx/runtime.ts';
import { savedTaggerOf } from './saved-tagger.ts';

const LARGEST_LOSS_OF_F1 = 0.3;
const MOST_TRAINING_SENTENCES = 3000;
const SENTENCES_AT_ONCE = 1000;

export const precisionFor = (float32F1: number, int8F1: number): Precision =>
  float32F1 - int8F1 > LARGEST_LOSS_OF_F1 ? 'float32' : 'int8';

/**
 * Scores a model in both precisions: on its validation sentences or, with none, on those that it was trained on.
 * Null where ONNX Runtime does not load.
 */
export async function choosePrecision(
  bundle: Bundle,
  validation: AnnotatedSentence[],
  training: AnnotatedSentence[],
  monitor: Monitor,
  threads: number = availableParallelism(),
): Promise<Quantisation | null> {
  if (!hasOnnxRuntime()) return null;
  const stride = Math.ceil(training.length / MOST_TRAINING_SENTENCES);
  const sentences = validation.length > 0 ? validation : training.filter((_, index) => index % stride === 0);
  const characters = sentences.reduce((sum, { tokens }) => sum + tokens.at(-1)!.end - tokens[0].start, 0);
  const saved = await savedTaggerOf(bundle, 'The new model');
  let done = 0;

  async function f1(precision: Precision): Promise<number> {
    await using tagger = await openOnnxTagger(saved, { precision, threads, characters });
    const scorer = new Scorer();
    const groups = Array.from({ length: Math.ceil(sentences.length / SENTENCES_AT_ONCE) }, (_, index) =>
      sentences.slice(index * SENTENCES_AT_ONCE, (index + 1) * SENTENCES_AT_ONCE),
    );
    const report = (): Promise<void> =>
      monitor.progress('Checking fast extraction', done, 2 * sentences.length);
    while (groups.length > 0) {
      await Promise.all(
        groups.splice(0, tagger.poolsAtOnce).map(async (group) => {
          const found = await tagger.tag(
            group.map(({ tokens }) => tokens),
            report,
          );
          group.forEach(({ gold }, index) => scorer.add(gold, found[index]));
          done += group.length;
        }),
      );
    }
    return scorer.result().f1;
  }

  try {
    const float32F1 = await f1('float32');
    const int8F1 = await f1('int8');
    return { precision: precisionFor(float32F1, int8F1), float32F1, int8F1 };
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code === 'cancelled') throw error;
    // Hours of training are not thrown away for the sake of this check.
    monitor.warn(`Fast extraction could not be checked for this model. ${message}`);
    return null;
  }
}
