import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { methodsOf } from '../../../contract/learning/embedding-kinds.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { learnableDocuments } from '../selection.ts';
import { trainOn } from './embedding-corpus.ts';
import { embeddingPlan, embeddingToTune, requestText, tunerOf } from './embedding-plan.ts';
import { saveEmbedding } from './save-embedding.ts';

function describe(corpora: string[], tokens: number, settings: object): string {
  const listed = Object.entries(settings).map(
    ([key, value]) => `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${value}`,
  );
  return `${tokens.toLocaleString('en')} tokens of ${corpora.join(', ')} (${listed.join(', ')}).`;
}

export async function trainEmbedding(
  context: JobContext,
  request: RequestOf<'embed-train'>,
): Promise<JobResults['embed-train']> {
  const plan = embeddingPlan(request);
  const documents = learnableDocuments(context.workspace, request.corpora);
  const trained = await trainOn(context, plan, documents, request);
  const { saved, curve, tokens, documentIds, perplexity, device, tokensPerSecond } = trained;
  const origin = `Trained on ${describe(request.corpora, tokens, plan.settings)}`;
  const provenance = { method: request.method, origin, curve, request: requestText(request) };
  const size = await saveEmbedding(context, request.name, saved, provenance, { documentIds });
  return { ...size, tokens, perplexity, device, tokensPerSecond };
}

export async function tuneEmbedding(
  context: JobContext,
  request: RequestOf<'embed-tune'>,
): Promise<JobResults['embed-tune']> {
  const { name, freezeTokenEncoder } = request;
  const base = embeddingToTune(context.workspace, request.elmo);
  const tuner = await tunerOf(base, { ...request.settings, freezeTokenEncoder });
  const documents = learnableDocuments(context.workspace, request.corpora);
  const { saved, curve, tokens, documentIds, ...figures } = await trainOn(context, tuner, documents, request);
  const origin = `${request.elmo}, tuned on ${describe(request.corpora, tokens, { bestEpoch: figures.bestEpoch, freezeTokenEncoder })}`;
  const provenance = { method: methodsOf(saved.kind)[0], origin, curve, request: requestText(request) };
  await saveEmbedding(context, name, saved, provenance, { documentIds, baseIds: [base.bundleId] });
  return { name, ...figures };
}
