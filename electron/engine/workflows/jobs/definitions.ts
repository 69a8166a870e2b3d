// Every kind of job in the contract, with its definition.
import type { JobKind, JobRequest } from '../../../contract/jobs.ts';
import type { JobDefinition } from '../../jobs/definition.ts';
import type { Workspace } from '../../store/workspace.ts';
import { cohortExportJob } from '../cohorts/jobs.ts';
import { embedExportJob, embedImportJob, embedTrainJob, embedTuneJob } from '../embeddings/jobs.ts';
import { experimentAdoptJob, experimentJob, experimentReportJob } from '../experiments/jobs.ts';
import { exportJob, resultsExportJob, resultsMergeJob } from '../export/jobs.ts';
import { extractJob, rulesJob, tagJob } from '../extraction/jobs.ts';
import { importJob, ingestJob } from '../import/jobs.ts';
import { linkJob } from '../linking/jobs.ts';
import { modelExportJob, modelImportJob } from '../models/jobs.ts';
import { auditExportJob, backupJob, checkJob } from '../safekeeping/jobs.ts';
import { pagesExportJob } from '../scans/jobs.ts';
import { evaluateJob } from '../scoring/jobs.ts';
import { trainJob } from '../training/jobs.ts';
import { vocabularyImportJob } from '../vocabularies/jobs.ts';

const DEFINITIONS: { [Kind in JobKind]: JobDefinition<Kind> } = {
  import: importJob,
  ingest: ingestJob,
  'vocabulary-import': vocabularyImportJob,
  'embed-train': embedTrainJob,
  'embed-tune': embedTuneJob,
  'embed-import': embedImportJob,
  'embed-export': embedExportJob,
  'model-import': modelImportJob,
  'model-export': modelExportJob,
  train: trainJob,
  extract: extractJob,
  tag: tagJob,
  rules: rulesJob,
  link: linkJob,
  evaluate: evaluateJob,
  experiment: experimentJob,
  'experiment-adopt': experimentAdoptJob,
  'experiment-report': experimentReportJob,
  export: exportJob,
  'results-export': resultsExportJob,
  'cohort-export': cohortExportJob,
  'pages-export': pagesExportJob,
  'results-merge': resultsMergeJob,
  backup: backupJob,
  check: checkJob,
  'audit-export': auditExportJob,
};

export function definitionOf({ kind }: JobRequest): JobDefinition<JobKind> {
  return DEFINITIONS[kind] as JobDefinition<JobKind>;
}

/** Throws if the request cannot work; otherwise returns the job's title. */
export function checkRequest(workspace: Workspace, request: JobRequest): string {
  const { onlyReads, check, title } = definitionOf(request);
  if (!onlyReads?.(request)) workspace.checkWritable();
  check?.(request, workspace);
  return title(request);
}
