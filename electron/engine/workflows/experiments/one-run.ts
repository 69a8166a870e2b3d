// One arm, seed and fold: trained as `train` would, and scored as `evaluate` would.
import type { Compute } from '../../../contract/jobs.ts';
import { findNamed } from '../../../contract/names.ts';
import type { Span } from '../../../contract/records.ts';
import { version } from '../../common/paths.ts';
import { Scorer } from '../../evaluation/score.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import type { Experiment } from '../../store/experiments/experiments.ts';
import { saveRun, type RunKey, type RunResult } from '../../store/experiments/runs.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import { withoutEmbeddings } from '../../taggers/saved-model.ts';
import { catalogueOf } from '../models/catalogue.ts';
import { openModel } from '../extraction/open-model.ts';
import type { Annotations } from '../scoring/scored-annotations.ts';
import { charactersIn, type Annotated } from '../selection.ts';
import { learnTagger } from '../training/train-tagger.ts';
import { dependencyDates } from './dependencies.ts';
import { trainRequest } from './requests.ts';
import { RunNotes } from './run-notes.ts';

interface Scored {
  scorer: Scorer;
  spans: Map<number, Span[]>;
  documents: RunResult['documents'];
}

/** Starts measuring this process's share of a core, so that other programs do not lengthen an arm's times. */
function coreShare(): () => number {
  const started = performance.now();
  const used = process.cpuUsage();
  return () => {
    const { user, system } = process.cpuUsage(used);
    return Math.min(1, (user + system) / 1000 / (performance.now() - started));
  };
}

async function scored(tagger: DocumentTagger, documents: Annotated[]): Promise<Scored> {
  const result: Scored = { scorer: new Scorer(), spans: new Map(), documents: [] };
  const annotated = documents.map(({ id, read }) => {
    const { text, spans: gold } = read();
    return { id, text, gold };
  });
  for await (const group of tagger.tag(annotated)) {
    for (const { id, gold, spans } of group) {
      result.spans.set(id, spans);
      result.documents.push([id, result.scorer.add(gold, spans), gold.length + spans.length]);
    }
  }
  return result;
}

export async function performRun(
  context: JobContext,
  { id, design, division }: Experiment,
  key: RunKey,
  annotations: Annotations,
  compute: Compute,
): Promise<void> {
  const { workspace } = context;
  const warnings = new Set<string>();
  const monitor = { ...context.monitor, warn: (warning: string) => void warnings.add(warning) };
  const arm = findNamed(design.arms, key.arm)!;
  const { training, validation, dev, test } = new RunNotes(workspace, { design, division }, annotations).of(
    key,
  );
  const inTraining = coreShare();
  const { bundle, result, seconds } = await learnTagger(
    { ...context, monitor },
    trainRequest(arm, design.corpus, key.seed, compute),
    { training, dev, unused: 0, withheld: [...validation, ...test] },
  );

  const isOnGpu = result.device === 'gpu';
  const trainingSeconds = seconds * (isOnGpu ? 1 : inTraining());
  const { summary } = bundle.meta;
  await using model = await openModel(
    { summary: arm, load: () => bundle },
    { ...compute, device: result.device },
    monitor,
    charactersIn(test),
  );
  const tagger = new DocumentTagger(model.tagger, () => monitor.progress('Scoring', 0, null));
  const isValidated = dev.length > 0 || validation.length === 0;
  const validationF1 = isValidated
    ? summary.validationF1
    : (await scored(tagger, validation)).scorer.result().f1;
  const inTagging = coreShare();
  const { scorer, spans, documents } = await scored(tagger, test);
  const { curve, unknownWords, mixture, embedding, settings } = summary;
  saveRun(workspace, id, key, {
    spans,
    model: withoutEmbeddings(bundle),
    result: {
      validationF1,
      curve,
      unknownWords,
      mixture,
      embedding,
      settings,
      documents,
      labels: [...scorer.counts],
      trainingSeconds,
      taggingTokensPerSecond: tagger.tokensPerSecond / (isOnGpu ? 1 : inTagging()),
      device: result.device,
      warnings: [...warnings],
      versions: `Chartmark ${version} on Node ${process.versions.node}`,
      ingredients: dependencyDates(catalogueOf(workspace), summary),
    },
  });
}
