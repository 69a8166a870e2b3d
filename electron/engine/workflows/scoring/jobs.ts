import type { JobDefinition } from '../../jobs/definition.ts';
import { findModel } from '../models/catalogue.ts';
import { evaluationDocuments } from '../selection.ts';

export const evaluateJob: JobDefinition<'evaluate'> = {
  title: ({ model, corpus }) => `Evaluate ${model} on ${corpus}`,
  check({ model, corpus, split }, workspace) {
    findModel(workspace, model);
    evaluationDocuments(workspace, corpus, split);
  },
  audit: { action: 'ran' },
  uses: ({ model, corpus }) => ({ corpus: [corpus], model: [model] }),
  run: async (...job) => (await import('./evaluate.ts')).evaluate(...job),
  onlyReads: () => true,
};
