import { UserError } from '../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../contract/jobs.ts';
import { recipeSettings, type TaggerSettings } from '../../contract/learning.ts';
import { Random } from '../common/random.ts';
import { disposeEmbedding, embeddingFromBundle } from '../embeddings/embedding.ts';
import { formatStrategy, mapStrategy } from '../embeddings/expression.ts';
import { buildInput, type InputPart } from '../embeddings/inputs/build-input.ts';
import { CachedLayers } from '../embeddings/inputs/cached-layers.ts';
import { frequentWords } from '../embeddings/inputs/static-input.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { useDevice } from '../nn/device.ts';
import { choosePrecision } from '../onnx/precision.ts';
import { saveBundle } from '../store/bundles.ts';
import { layerCache } from '../store/layer-cache.ts';
import {
  annotatedSentences,
  hasEntities,
  holdOut,
  trainingSet,
  type AnnotatedSentence,
  type TrainingSet,
} from '../taggers/examples.ts';
import { modelToBundle, type Model, type ModelPart } from '../taggers/model.ts';
import { Network } from '../taggers/network.ts';
import { trainNetwork } from '../taggers/training.ts';
import { strategyOf } from './plan.ts';
import { trainingDocuments, type Annotated } from './selection.ts';

interface Material extends TrainingSet {
  sentences: AnnotatedSentence[];
  validation: AnnotatedSentence[];
  documents: Annotated[];
}

function gather({ workspace, monitor }: JobContext, corpus: string, random: Random): Material {
  const { training, dev, unused } = trainingDocuments(workspace, corpus);
  const [trainingSentences, devSentences] = [training, dev].map((group) =>
    group.map((document) => annotatedSentences(document.read())),
  );
  const [sentences, validation] =
    dev.length > 0 ? [trainingSentences.flat(), devSentences.flat()] : holdOut(trainingSentences, random);
  const set = trainingSet(sentences);
  if (set.labels.length === 0)
    throw new UserError('bad-input', `The training documents of "${corpus}" hold no entity to learn from.`);

  set.losses.forEach((loss) => monitor.warn(loss));
  if (unused > 0) monitor.warn(`Annotated documents that are in no split, and so were not used: ${unused}.`);
  const canValidate = hasEntities(validation);
  if (!canValidate)
    monitor.warn(
      'There are too few annotations to set some aside, so training runs every epoch and has no validation score.',
    );
  return { ...set, sentences, validation: canValidate ? validation : [], documents: [...training, ...dev] };
}

export async function trainTagger(
  context: JobContext,
  request: RequestOf<'train'>,
): Promise<JobResults['train']> {
  const { workspace, monitor } = context;
  const given = Object.entries(request.settings).filter(([, value]) => value !== undefined);
  const settings: TaggerSettings = { ...recipeSettings[request.recipe], ...Object.fromEntries(given) };
  const random = new Random(settings.seed);
  await monitor.progress('Preparing', 0, null);
  const device = await useDevice(request);
  const material = gather(context, request.corpus, random);
  const words = material.examples.map((example) => example.words);

  using cleanUp = new DisposableStack();
  const strategy = strategyOf(workspace, request.embedding);
  const parts: ModelPart[] = [];
  const inputs: InputPart[] = [];
  for (const { summary, bundleId, load } of strategy.parts) {
    const embedding = cleanUp.adopt(await embeddingFromBundle(summary.kind, load()), disposeEmbedding);
    const tunedWords =
      embedding.kind === 'static' && settings.tuneVectors ? frequentWords(embedding.vectors, words) : [];
    const part = { ...embedding, tunedWords };
    parts.push(part);
    if (part.kind === 'elmo' && bundleId !== null) {
      const elmo = new CachedLayers(part.elmo, layerCache(workspace, bundleId));
      await elmo.fill(
        [...words, ...material.validation.map(({ tokens }) => tokens.map((token) => token.text))],
        monitor,
      );
      inputs.push({ kind: 'elmo', elmo });
    } else inputs.push(part);
  }

  const input = buildInput(
    mapStrategy(strategy, (_, index) => inputs[index]),
    settings.outerDropout,
    random,
  );
  const network = cleanUp.adopt(new Network(material.labels, input, settings, random), (network) =>
    network.dispose(),
  );
  const { tokensPerSecond, ...record } = await trainNetwork(network, material, settings, random, monitor);
  if (record.validationF1 === 0)
    monitor.warn(
      'The model found no right entity in its validation notes. It needs more annotations or more epochs.',
    );

  await monitor.progress('Saving', 0, null);
  const model: Model = {
    network,
    embeddings: mapStrategy(strategy, (_, index) => parts[index]),
    learnedFrom: material.documents.map(({ recordId, textHash }) => ({ id: recordId, hash: textHash })),
    summary: {
      ...record,
      createdAt: new Date().toISOString(),
      recipe: request.recipe,
      settings,
      labels: material.labels,
      embedding: formatStrategy(mapStrategy(strategy, ({ summary }) => summary.name)),
      mixture: input.mixture(),
      corpus: request.corpus,
      trainingDocuments: material.documents.length,
      card: null,
    },
  };
  const bundle = modelToBundle(model);
  const { validation, sentences } = material;
  bundle.meta.summary.quantisation = await choosePrecision(
    bundle,
    validation,
    sentences,
    monitor,
    request.threads,
  );
  saveBundle(workspace, 'model', request.name, bundle.meta.summary, bundle);
  const { bestEpoch, validationF1, curve } = record;
  return {
    name: request.name,
    labels: material.labels,
    epochs: curve.length,
    bestEpoch,
    validationF1,
    device,
    tokensPerSecond,
  };
}
