import { checkDestination, writesFolder } from '../../formats/write.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { layerWithId } from '../../store/layers.ts';
import { patientsInLayer } from '../../store/patients/patients-in.ts';
import { soughtTexts } from '../../text/word-search.ts';
import { runToRead } from '../extraction/earlier-runs.ts';
import { checkPaths } from '../jobs/check-paths.ts';
import { checkHasDocuments } from '../selection.ts';
import { checkOutputFile } from './destinations.ts';
import { checkedFilter, layerToExport } from './export-filter.ts';

export const exportJob: JobDefinition<'export'> = {
  title: ({ corpus }) => `Export ${corpus}`,
  check(request, workspace) {
    checkDestination(request.format, request, request.out);
    checkedFilter(workspace, layerToExport(workspace, request), request);
    checkHasDocuments(workspace, request.corpus, request.split);
    if (!writesFolder(request.format, request.out)) checkOutputFile(workspace, request, request.format);
  },
  audit: {
    action: 'exported',
    detail: ({ format }) => `as ${format}`,
    patient: ({ filter }) => filter?.patient,
  },
  // Deleting a model deletes its runs.
  uses({ corpus, model, layerId }, workspace) {
    const layer = layerId === undefined ? undefined : layerWithId(workspace, layerId);
    const run = layer?.kind === 'run' ? layer.name : model;
    return { corpus: [corpus], model: [run] };
  },
  run: async (...job) => (await import('./export-records.ts')).exportRecords(...job),
  onlyReads: () => true,
  deletedWithCorpus: () => true,
  search: ({ filter }) => ({
    patient: filter?.patient,
    hasWords: [filter?.text, filter?.headings].flatMap(soughtTexts).length > 0,
  }),
};

export const resultsExportJob: JobDefinition<'results-export'> = {
  title: ({ model, corpus }) => `Save what ${model} found in ${corpus}`,
  check(request, workspace) {
    layerToExport(workspace, request);
    checkOutputFile(workspace, request, 'results');
  },
  audit: {
    action: 'exported',
    patients: ({ corpus, model }, workspace) =>
      patientsInLayer(workspace, runToRead(workspace, corpus, model).id),
  },
  uses: ({ corpus, model }) => ({ corpus: [corpus], model: [model] }),
  run: async (...job) => (await import('./shared-results.ts')).exportResults(...job),
  onlyReads: () => true,
};

export const resultsMergeJob: JobDefinition<'results-merge'> = {
  title: ({ corpus }) => `Merge results into ${corpus}`,
  check({ paths, corpus }, workspace) {
    checkPaths(paths);
    checkHasDocuments(workspace, corpus);
  },
  audit: { action: 'imported' },
  uses: ({ corpus }) => ({ corpus: [corpus] }),
  run: async (...job) => (await import('./shared-results.ts')).mergeResults(...job),
  deletedWithCorpus: () => true,
  readsOtherFiles: true,
};
