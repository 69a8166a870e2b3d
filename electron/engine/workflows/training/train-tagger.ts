import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import type { Bundle } from '../../common/bundle.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { onDevice } from '../../nn/on-device.ts';
import { choosePrecision } from '../../taggers/onnx/precision.ts';
import { layerCache } from '../../store/queries/layer-cache.ts';
import type { Learned } from '../../store/safekeeping/learned-texts.ts';
import { openReaders } from '../../embeddings/readers.ts';
import { modelBundle, type SavedModel } from '../../taggers/saved-model.ts';
import { trainingTrial } from '../../taggers/training/trial.ts';
import { autoEmbedding } from './auto-embedding.ts';
import type { Catalogue } from '../models/catalogue.ts';
import { checkpointsOf } from '../embeddings/embedding-corpus.ts';
import { crossValidate } from './estimate.ts';
import { fitStages, type Schedule } from './fit-stages.ts';
import { saveModel } from '../models/save-model.ts';
import { trainingDocuments, type Annotated, type TrainingDocuments } from '../selection.ts';
import { gather, unlabelledSentences } from './training-material.ts';
import { trainingPlan } from './training-plan.ts';

/** Notes to learn from in place of the corpus's own splits, and those to be kept from the model altogether. */
export interface ChosenNotes extends TrainingDocuments {
  withheld: Annotated[];
  /** In place of the workspace's own. */
  catalogue?: Catalogue;
}

export interface Trained {
  bundle: Bundle<SavedModel>;
  result: JobResults['train'];
  /** Spent on updates, as for `tokensPerSecond`. */
  seconds: number;
  alsoRead: Learned;
}

export async function learnTagger(
  context: JobContext,
  request: RequestOf<'train'>,
  chosen?: ChosenNotes,
): Promise<Trained> {
  const { workspace, monitor } = context;
  await monitor.progress('Preparing', 0, null);
  const found = chosen ?? trainingDocuments(workspace, request.corpus);
  const { embedding, elmo } = autoEmbedding(workspace, request, found);
  if (elmo) await (await import('./own-elmo.ts')).makeOwnElmo(context, elmo, request);
  const plan = trainingPlan(workspace, { ...request, embedding }, chosen?.catalogue);
  const { settings, from } = plan;
  const { recipe } = request;
  plan.warnings.forEach((warning) => monitor.warn(warning));
  const embeddings = plan.loadEmbeddings();
  const target = gather(context, request.corpus, settings.seed, 'target', found);
  const first = request.pretrain.map((corpus) => gather(context, corpus, settings.seed, 'first'));
  const alongside = request.alongside.map((corpus) => gather(context, corpus, settings.seed, 'alongside'));
  const materials = [target, ...first, ...alongside];
  const documents = materials.flatMap((material) => material.documents);
  const { sentences: unlabelled, documentIds } =
    settings.selfTraining > 0
      ? unlabelledSentences(workspace, request.corpus, documents, chosen?.withheld ?? [], settings.seed)
      : { sentences: [], documentIds: [] };
  if (target.validation.length === 0 && !request.estimate && !chosen)
    monitor.warn(
      'There are too few annotations to set some aside, so the model has no validation score. Ask for an estimate to get one.',
    );
  const checkpoints = checkpointsOf(
    context,
    Int32Array.from(documents, ({ id }) => id),
    JSON.stringify(materials.map(({ notes }) => notes.flat().map(({ gold }) => gold))),
  );
  const caches = embeddings.parts.map(({ bundleId }) =>
    bundleId === null ? undefined : layerCache(workspace, bundleId),
  );

  const schedule: Schedule = {
    task: {
      recipe,
      settings,
      unlabelled,
      source: plan.source,
      training: target.training,
      validation: target.validation,
      alongside: alongside.map((other) => other.training),
    },
    first: first.map((material, index) => ({ ...material, corpus: request.pretrain[index] })),
    // With a model to start from, the mode is for that transfer; otherwise it is for the last.
    layers: (!from && request.layers) || 'all',
  };
  const corpora = materials.map(({ training }) => training);
  const { task, fitted, unknownWords, device } = await onDevice(
    request,
    monitor,
    async ({ device, batchShare }) => {
      using readers = await openReaders(embeddings, caches);
      const trained = await fitStages(schedule, readers, { checkpoints, monitor, batchShare });
      const tokens = target.training.flatMap((sentence) => sentence.tokens.map(({ text }) => text));
      const unknownWords = readers.parts.find((reader) => reader.unknownWords)?.unknownWords!(tokens) ?? null;
      return { ...trained, device, unknownWords };
    },
    // A trial is noisy, and the runs of an experiment must not land on different devices by chance.
    chosen ? undefined : trainingTrial(schedule.task, corpora, embeddings),
  );

  const { labels, curve, bestEpoch, validationF1, mixture, tokensPerSecond } = fitted;
  const compute = { device: device === 'cpu' ? undefined : device, threads: request.threads };
  const known = new Set([
    ...plan.learnedFrom.map(({ hash }) => hash),
    ...[...first, ...alongside].flatMap((other) => other.documents).map(({ textHash }) => textHash),
  ]);
  const seen = new Set(target.documents.flatMap(({ textHash }, at) => (known.has(textHash) ? at : [])));
  const estimate = request.estimate
    ? await crossValidate(task, target.notes, seen, embeddings, compute, monitor)
    : null;
  await monitor.progress('Saving', 0, null);
  const { name, corpus, pretrain } = request;
  const learned = { labels, bestEpoch, validationF1, from, unknownWords, estimate };
  const summary = {
    ...learned,
    recipe,
    settings,
    corpus,
    pretrain,
    alongside: request.alongside,
    curve,
    mixture,
    createdAt: new Date().toISOString(),
    embedding: plan.embedding,
    trainingDocuments: target.documents.length,
    card: null,
  };
  const learnedFrom = [
    ...plan.learnedFrom,
    ...documents.map(({ recordId, textHash }) => ({ id: recordId, hash: textHash })),
  ];
  const bundle = modelBundle({ summary, learnedFrom }, embeddings, fitted);
  bundle.meta.summary.quantisation = await choosePrecision(
    bundle,
    target.validation,
    target.training,
    monitor,
    request.threads,
  );
  if (!fitted.findsAnything)
    monitor.warn(
      `The model found no right entity in its ${validationF1 === null ? 'training' : 'validation'} notes. It needs more annotations or more epochs.`,
    );
  const result = { name, ...learned, epochs: curve.length, device, tokensPerSecond };
  return { bundle, result, seconds: fitted.seconds, alsoRead: { documentIds, baseIds: plan.baseIds } };
}

export async function trainTagger(
  context: JobContext,
  request: RequestOf<'train'>,
): Promise<JobResults['train']> {
  const { bundle, result, alsoRead } = await learnTagger(context, request);
  saveModel(context.workspace, request.name, bundle, alsoRead);
  return result;
}
