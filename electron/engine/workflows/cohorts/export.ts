import { resolve } from 'node:path';
import { partText } from '../../../contract/cohorts/wording.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { cohortFiles } from '../../formats/omop/cohort.ts';
import { omopWriter } from '../../formats/omop/format.ts';
import { readCrosswalk } from '../../formats/output/crosswalk.ts';
import { ExportReport } from '../../formats/output/losses.ts';
import { writeTextFile, writeWholeFile, writeWholeFolder } from '../../formats/output/output.ts';
import { csvChunks, workbookChunks } from '../../formats/sheets/spreadsheets.ts';
import type { AuditedContext } from '../../jobs/definition.ts';
import { idRegisterOf } from '../../store/export-ids.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';
import { reviewedResult, reviewSheets, withReview, withReviewColumns } from '../review/export.ts';
import { planCohort } from './plan.ts';
import { detailsOf, methodSheets, patientSheet } from './rows.ts';
import { namedPatients, runCohort } from './run.ts';

/** A cohort's rows come from no note, so its sheets are written with no documents. */
async function* noDocuments(): AsyncGenerator<never> {}

export async function exportCohort(
  { workspace, monitor, logPatients }: AuditedContext,
  { cohort, format, reviewed, crosswalk, definitionId, out, overwrite }: RequestOf<'cohort-export'>,
): Promise<JobResults['cohort-export']> {
  const ownIds = crosswalk === undefined ? undefined : await readCrosswalk(crosswalk, omopWriter.crosswalk!);
  const plan = planCohort(workspace, cohort);
  await applyPresentRules(workspace, plan.layerId, monitor);
  const { run, review } = withReview(workspace, await runCohort(workspace, plan, monitor), reviewed);
  for (const warning of run.summary.warnings) monitor.warn(warning);
  await monitor.progress('Exporting', 0, null);
  logPatients(namedPatients(run.members));

  const destination = { out: resolve(out), format: `cohort-${format}`, overwrite };
  const report = new ExportReport();
  if (format === 'json')
    await writeTextFile(destination, `${JSON.stringify(reviewedResult(run, review), null, 2)}\n`);
  else if (format === 'omop') {
    const words = partText(
      { ...cohort, name: undefined },
      (one) => plan.criteria.find((own) => own.criterion === one)!.name,
    );
    const rows = detailsOf(run).map(({ member, indexDate, lastDate }) => ({
      ...member,
      indexDate,
      lastDate,
    }));
    const register = idRegisterOf(workspace, true);
    await writeWholeFolder(
      destination,
      cohortFiles({ cohort, words: reviewed ? `${words}, after chart review` : words, definitionId }, rows, {
        register,
        crosswalk: ownIds,
        report,
      }),
    );
  } else {
    const patients = withReviewColumns(patientSheet(workspace, run), run, review);
    await writeWholeFile(
      destination,
      format === 'csv'
        ? csvChunks(noDocuments(), patients, report)
        : workbookChunks(noDocuments(), [patients, ...methodSheets(run), ...reviewSheets(review)], report),
    );
  }
  for (const loss of report.losses()) monitor.warn(loss);
  return { path: destination.out, patients: run.members.length };
}
