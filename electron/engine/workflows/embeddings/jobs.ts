import { kindFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { patientsLearnedBy } from '../../store/patients/patients-in.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { checkNewName, findEmbedding } from '../models/catalogue.ts';
import { checkLearnable, embeddingPlan, embeddingToTune } from './embedding-plan.ts';

export const embedTrainJob: JobDefinition<'embed-train'> = {
  title: ({ name }) => `Train the embedding ${name}`,
  check(request, workspace) {
    embeddingPlan(request);
    checkNewName(workspace, 'embedding', request.name);
    checkLearnable(workspace, request.corpora);
  },
  lane: () => 'learning',
  audit: { action: 'ran' },
  uses: ({ corpora }) => ({ corpus: corpora }),
  run: async (...job) => (await import('./train-embedding.ts')).trainEmbedding(...job),
};

export const embedTuneJob: JobDefinition<'embed-tune'> = {
  title: ({ elmo, name }) => `Tune ${elmo} as ${name}`,
  check({ elmo, name, corpora }, workspace) {
    embeddingToTune(workspace, elmo);
    checkNewName(workspace, 'embedding', name);
    checkLearnable(workspace, corpora);
  },
  lane: () => 'learning',
  audit: { action: 'ran' },
  uses: ({ corpora, elmo }) => ({ corpus: corpora, embedding: [elmo] }),
  run: async (...job) => (await import('./train-embedding.ts')).tuneEmbedding(...job),
};

export const embedImportJob: JobDefinition<'embed-import'> = {
  title: ({ name }) => `Import the embedding ${name}`,
  check({ path, name }, workspace) {
    checkPaths([path]);
    checkNewName(workspace, 'embedding', name);
  },
  audit: { action: 'imported' },
  uses: () => ({}),
  run: async (...job) => (await import('./embedding-files.ts')).importEmbedding(...job),
};

export const embedExportJob: JobDefinition<'embed-export'> = {
  title: ({ name }) => `Export the embedding ${name}`,
  check(request, workspace) {
    const { mode, format } = kindFacts[findEmbedding(workspace, request.name).summary.kind].files;
    if (mode === 'file') checkOutputFile(workspace, request, format);
  },
  audit: {
    action: 'exported',
    patients: ({ name }, workspace) => patientsLearnedBy(workspace, 'embedding', name),
  },
  uses: ({ name }) => ({ embedding: [name] }),
  run: async (...job) => (await import('./embedding-files.ts')).exportEmbedding(...job),
  onlyReads: () => true,
};
