import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { methodsOf } from '../../../contract/learning/embedding-kinds.ts';
import type { TokenisedCorpus } from '../../embeddings/corpus.ts';
import type { EmbeddingRun } from '../../embeddings/embedding.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { learnableDocuments } from '../selection.ts';
import { checkpointsOf, corpusOf } from './embedding-corpus.ts';
import { embeddingPlan, elmoToTune, requestText, tunerOf } from './embedding-plan.ts';
import { saveEmbedding } from './save-embedding.ts';

function prepare(
  context: JobContext,
  { corpora, device, threads }: RequestOf<'embed-train' | 'embed-tune'>,
): { corpus: TokenisedCorpus; run: EmbeddingRun; documentIds: Int32Array } {
  const { corpus, ids } = corpusOf(context.workspace, learnableDocuments(context.workspace, corpora));
  return {
    corpus,
    documentIds: ids,
    run: {
      monitor: context.monitor,
      checkpoints: checkpointsOf(context, ids),
      corpusName: corpora.join(', '),
      compute: { device, threads },
    },
  };
}

function describe(run: EmbeddingRun, tokens: number, settings: object): string {
  const listed = Object.entries(settings).map(
    ([key, value]) => `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${value}`,
  );
  return `${tokens.toLocaleString('en')} tokens of ${run.corpusName} (${listed.join(', ')}).`;
}

export async function trainEmbedding(
  context: JobContext,
  request: RequestOf<'embed-train'>,
): Promise<JobResults['embed-train']> {
  const plan = embeddingPlan(request);
  const { corpus, run, documentIds } = prepare(context, request);
  const { saved, curve, tokens, perplexity, device, tokensPerSecond } = await plan.train(corpus, run);
  const origin = `Trained on ${describe(run, tokens, plan.settings)}`;
  const provenance = { method: request.method, origin, curve, request: requestText(request) };
  const size = await saveEmbedding(context, request.name, saved, provenance, { documentIds });
  return { ...size, tokens, perplexity, device, tokensPerSecond };
}

export async function tuneEmbedding(
  context: JobContext,
  request: RequestOf<'embed-tune'>,
): Promise<JobResults['embed-tune']> {
  const { name, freezeTokenEncoder } = request;
  const { corpus, run, documentIds } = prepare(context, request);
  const base = elmoToTune(context.workspace, request.elmo);
  const tuner = await tunerOf(base, { ...request.settings, freezeTokenEncoder });
  const { saved, curve, tokens, ...figures } = await tuner.train(corpus, run);
  const origin = `${request.elmo}, tuned on ${describe(run, tokens, { bestEpoch: figures.bestEpoch, freezeTokenEncoder })}`;
  const provenance = { method: methodsOf(saved.kind)[0], origin, curve, request: requestText(request) };
  await saveEmbedding(context, name, saved, provenance, { documentIds, baseIds: [base.bundleId] });
  return { name, ...figures };
}
