import type { JobDefinition } from '../../jobs/definition.ts';
import { patientsLearnedBy } from '../../store/patients/patients-in.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { checkNewName, findModel } from './catalogue.ts';

export const modelImportJob: JobDefinition<'model-import'> = {
  title: ({ name }) => `Import the model ${name}`,
  check({ path, name }, workspace) {
    checkPaths([path]);
    checkNewName(workspace, 'model', name);
  },
  audit: { action: 'imported' },
  uses: () => ({}),
  run: async (...job) => (await import('./model-files.ts')).importModel(...job),
};

export const modelExportJob: JobDefinition<'model-export'> = {
  title: ({ model }) => `Export the model ${model}`,
  check(request, workspace) {
    findModel(workspace, request.model);
    checkOutputFile(workspace, request, 'model');
  },
  audit: {
    action: 'exported',
    patients: ({ model }, workspace) => patientsLearnedBy(workspace, 'model', model),
  },
  uses: ({ model }) => ({ model: [model] }),
  run: async (...job) => (await import('./model-files.ts')).exportModel(...job),
  onlyReads: () => true,
};
