import { DEFAULT_MODEL } from '../../../contract/cohorts/definition.ts';
import { UserError } from '../../../contract/errors.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import { checkOutputFile } from '../export/destinations.ts';
import { planCohort } from './plan.ts';
import { savedCohort } from './saved.ts';

export const cohortExportJob: JobDefinition<'cohort-export'> = {
  title: ({ cohort: { name, corpus }, reviewed }) =>
    `Export ${name ? `the ${reviewed ? 'reviewed ' : ''}cohort ${name}` : 'a cohort'} of ${corpus}`,
  check(request, workspace) {
    const { format, crosswalk, definitionId } = request;
    if (format !== 'omop' && (crosswalk !== undefined || definitionId !== undefined))
      throw new UserError('usage', 'Only OMOP can use a crosswalk, or has an id for the cohort.');
    planCohort(workspace, request.cohort);
    if (request.reviewed) savedCohort(workspace, request.cohort.name ?? '');
    if (format !== 'omop') checkOutputFile(workspace, request, `cohort-${format}`);
  },
  audit: { action: 'exported', detail: ({ format }) => `as ${format}` },
  uses: ({ cohort: { corpus, model = DEFAULT_MODEL } }) => ({ corpus: [corpus], model: [model] }),
  run: async (...job) => (await import('./export.ts')).exportCohort(...job),
  onlyReads: () => true,
  deletedWithCorpus: () => true,
};
