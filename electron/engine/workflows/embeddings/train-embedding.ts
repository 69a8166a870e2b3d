import { availableParallelism } from 'node:os';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import type { TokenisedCorpus } from '../../embeddings/corpus.ts';
import type { Run } from '../../embeddings/elmo/train.ts';
import { trainStatic } from '../../embeddings/static/train.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { checkpointsOf, corpusOf } from './embedding-corpus.ts';
import { elmoToTune, embeddingPlan, requestText } from './embedding-plan.ts';
import { saveEmbedding } from './save-embedding.ts';
import { learnableDocuments } from '../selection.ts';

function prepare(
  context: JobContext,
  { corpora, device, threads }: RequestOf<'embed-train' | 'embed-tune'>,
): { corpus: TokenisedCorpus; run: Run; documentIds: Int32Array } {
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

function describe(run: Run, tokens: number, settings: object): string {
  const listed = Object.entries(settings).map(
    ([key, value]) => `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${value}`,
  );
  return `${tokens.toLocaleString('en')} tokens of ${run.corpusName} (${listed.join(', ')}).`;
}

export async function trainEmbedding(
  context: JobContext,
  request: RequestOf<'embed-train'>,
): Promise<JobResults['embed-train']> {
  const { method, settings } = embeddingPlan(request);
  const { corpus, run, documentIds } = prepare(context, request);
  const learned = { documentIds };
  if (method === 'elmo') {
    const { pretrainElmo } = await import('../../embeddings/elmo/train.ts');
    const { elmo, tokens, tokensPerSecond, curve, perplexity, device } = await pretrainElmo(
      corpus,
      settings,
      run,
    );
    const origin = `Trained on ${describe(run, tokens, settings)}`;
    const saved = await saveEmbedding(
      context,
      request.name,
      { kind: 'elmo', elmo },
      { method, origin, curve, request: requestText(request) },
      learned,
    );
    return { ...saved, tokens, perplexity, device, tokensPerSecond };
  }
  const threads = request.threads ?? availableParallelism();
  const { vectors, tokens, tokensPerSecond, curve } = await trainStatic(method, corpus, settings, {
    ...run,
    threads,
  });
  const origin = `Trained on ${describe(run, tokens, settings)}`;
  const saved = await saveEmbedding(
    context,
    request.name,
    { kind: 'static', vectors },
    { method, origin, curve, request: requestText(request) },
    learned,
  );
  return { ...saved, tokens, device: 'wasm', tokensPerSecond };
}

export async function tuneEmbedding(
  context: JobContext,
  request: RequestOf<'embed-tune'>,
): Promise<JobResults['embed-tune']> {
  const { corpus, run, documentIds } = prepare(context, request);
  const [{ Elmo }, { tuneElmo }] = await Promise.all([
    import('../../embeddings/elmo/elmo.ts'),
    import('../../embeddings/elmo/train.ts'),
  ]);
  const entry = elmoToTune(context.workspace, request.elmo);
  const base = Elmo.fromBundle(entry.load());
  const { freezeTokenEncoder } = request;
  const { elmo, curve, tokens, ...figures } = await tuneElmo(
    base,
    corpus,
    { ...request.settings, freezeTokenEncoder },
    run,
  );
  const origin = `${request.elmo}, tuned on ${describe(run, tokens, { bestEpoch: figures.bestEpoch, freezeTokenEncoder })}`;
  const { name } = await saveEmbedding(
    context,
    request.name,
    { kind: 'elmo', elmo },
    { method: 'elmo', origin, curve, request: requestText(request) },
    { documentIds, baseIds: [entry.bundleId] },
  );
  return { name, ...figures };
}
