import type { JobDefinition } from '../../jobs/definition.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { checkNewVocabularyName } from './open.ts';

export const vocabularyImportJob: JobDefinition<'vocabulary-import'> = {
  title: ({ name }) => `Import the vocabulary ${name}`,
  check({ path, name }, workspace) {
    checkPaths([path]);
    checkNewVocabularyName(workspace, name);
  },
  audit: { action: 'imported' },
  uses: () => ({}),
  run: async (...job) => (await import('./import.ts')).importVocabulary(...job),
};
