// How good a tagger is on notes that it has not seen, when there are too few to set any aside for good.
import { availableParallelism } from 'node:os';
import type { Compute } from '../../../contract/jobs.ts';
import type { Estimate } from '../../../contract/learning/settings.ts';
import type { Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import type { SavedEmbedding } from '../../embeddings/embedding.ts';
import type { Strategy } from '../../embeddings/expression.ts';
import { Scorer } from '../../evaluation/score.ts';
import { runEach } from '../../jobs/worker-pool.ts';
import type { AnnotatedSentence } from '../../taggers/examples.ts';
import type { Task } from '../../taggers/training/fit.ts';
import type { Span } from '../../text/document.ts';

const MOST_FOLDS = 5;
/** The learning curve's points, as shares of the notes outside a fold. */
const SHARES = [1, 1 / 2, 1 / 4];

export interface Folding {
  task: Omit<Task, 'training' | 'validation'>;
  notes: AnnotatedSentence[][];
  embeddings: Strategy<SavedEmbedding>;
  compute: Compute;
}

/** Places in the list of notes. */
export interface Fold {
  trained: number[];
  scored: number[];
}

/** For each point of the curve, largest first, its folds. Every note that is not `seen` is scored once at each point. */
export function foldsOf(notes: number, random: Random, seen = new Set<number>()): Fold[][] {
  const order = random.shuffled([...Array(notes).keys()].filter((note) => !seen.has(note)));
  const count = Math.min(MOST_FOLDS, order.length);
  const folds = Array.from({ length: count }, (_, fold) => ({
    trained: random.shuffled([...order.filter((_, place) => place % count !== fold), ...seen]),
    scored: order.filter((_, place) => place % count === fold),
  }));
  const fewest = folds[0].trained.length;
  const sizes = new Set(SHARES.map((share) => Math.ceil(share * fewest)));
  return [...sizes].map((size) =>
    folds.map(({ trained, scored }) => ({ trained: trained.slice(0, size), scored })),
  );
}

/** `seen` are the places of the notes that the source model or another corpus has, which would flatter the score. */
export async function crossValidate(
  { recipe, settings, source, alongside, unlabelled }: Task,
  notes: AnnotatedSentence[][],
  seen: Set<number>,
  embeddings: Strategy<SavedEmbedding>,
  { device, threads = availableParallelism() }: Compute,
  monitor: Monitor,
): Promise<Estimate | null> {
  if (notes.length < 2) {
    monitor.warn('An estimate needs at least two annotated notes, so there is none.');
    return null;
  }
  const known = 'The model that it starts from, or another corpus that it learns from, already has';
  if (seen.size === notes.length) {
    monitor.warn(`${known} all of these notes, so there is no estimate for new ones.`);
    return null;
  }
  if (seen.size > 0)
    monitor.warn(
      `${known} ${seen.size} of these ${notes.length} notes, so the estimate is scored on the others.`,
    );
  const points = foldsOf(notes.length, new Random(settings.seed), seen);
  const runs = points.flat();
  const work = (sharesDone: number[]): number =>
    Math.round(100 * runs.reduce((sum, { trained }, index) => sum + sharesDone[index] * trained.length, 0));
  const found = await runEach<Folding, Fold, Span[][]>({
    script: new URL('./fold-process.ts', import.meta.url),
    shared: {
      task: { recipe, settings, source, alongside, unlabelled },
      notes,
      embeddings,
      compute: { device, threads: 1 },
    },
    runs,
    processes: device === 'gpu' ? 1 : threads,
    report: (sharesDone) =>
      monitor.progress('Estimating on unseen notes', work(sharesDone), work(runs.map(() => 1))),
    warn: (warning) => monitor.warn(warning),
  });

  const scores = points.map((folds) => {
    const scorer = new Scorer();
    for (const fold of folds) {
      const sentences = fold.scored.flatMap((note) => notes[note]);
      sentences.forEach(({ gold }, index) => scorer.add(gold, found[runs.indexOf(fold)][index]));
    }
    const { precision, recall, f1, gold, predicted, labels } = scorer.result();
    return { precision, recall, f1, gold, predicted, labels };
  });
  const curve = points.map(([{ trained }], index) => ({ notes: trained.length, f1: scores[index].f1 }));
  return { folds: points[0].length, scores: scores[0], curve: curve.reverse() };
}
