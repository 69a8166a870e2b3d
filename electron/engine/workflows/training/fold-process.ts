// Trains the folds of a cross-validation, one after another, and returns what each finds in the notes left out.
import { setImmediate } from 'node:timers/promises';
import { silentMonitor, type Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { serveRuns } from '../../jobs/worker-pool.ts';
import { onDevice } from '../../nn/on-device.ts';
import { holdOut, trainingSet } from '../../taggers/examples.ts';
import { fitTagger } from '../../taggers/training/fit.ts';
import { openReaders } from '../../embeddings/readers.ts';
import { tagSentences } from '../../taggers/tagging.ts';
import type { Span } from '../../text/document.ts';
import type { Fold, Folding } from './estimate.ts';

serveRuns<Folding, Fold, Span[][]>(
  async ({ task, notes, embeddings, compute }, { trained, scored }, report, warn) => {
    const [training, validation] = holdOut(
      trained.map((note) => notes[note]),
      new Random(task.settings.seed),
    );
    const unseen = scored.flatMap((note) => notes[note].map(({ tokens }) => tokens));
    let found: Span[][] = unseen.map(() => []);
    if (trainingSet(training).labels.length === 0) return found;
    const monitor: Monitor = {
      ...silentMonitor,
      warn,
      progress: (stage, done, total) => setImmediate(report(stage === 'Training' ? done / total! : 0)),
    };
    await onDevice(compute, monitor, async ({ batchShare }) => {
      using readers = await openReaders(embeddings);
      const run = { monitor, stage: 'Training', checkpoints: null, batchShare };
      await fitTagger({ ...task, training, validation }, readers, run, async (network) => {
        found = await tagSentences(network, unseen, async () => {});
      });
    });
    return found;
  },
);
