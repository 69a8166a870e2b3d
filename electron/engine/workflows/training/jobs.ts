import { isDraftName } from '../../../contract/learning/teaching.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { dependenciesOf } from '../experiments/requests.ts';
import { checkNewName } from '../models/catalogue.ts';
import { trainingDocuments } from '../selection.ts';
import { embeddingsAutoMayRead } from './auto-embedding.ts';
import { trainingPlan } from './training-plan.ts';

export const trainJob: JobDefinition<'train'> = {
  title: ({ name }) => `Train ${name}`,
  check(request, workspace) {
    checkNewName(workspace, 'model', request.name);
    trainingPlan(workspace, request);
    for (const corpus of [request.corpus, ...request.pretrain, ...request.alongside])
      trainingDocuments(workspace, corpus);
  },
  lane: () => 'learning',
  audit: { action: 'ran' },
  uses(request, workspace) {
    const { model, embeddings } = dependenciesOf(request);
    return {
      corpus: [request.corpus, ...request.pretrain, ...request.alongside],
      model: [model],
      embedding: [...embeddings, ...embeddingsAutoMayRead(workspace, request)],
    };
  },
  run: async (...job) => (await import('./train-tagger.ts')).trainTagger(...job),
  deletedWithCorpus: ({ name }) => isDraftName(name),
};
