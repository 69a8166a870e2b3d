import { join } from 'node:path';
import { ANNOTATIONS_CHANGED, type Dashboard } from '../../../contract/learning/experiments.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { writeTextFile, writeWholeFolder } from '../../formats/output/output.ts';
import type { AuditedContext } from '../../jobs/definition.ts';
import { experimentFigures } from '../../reports/experiment-figures.ts';
import { experimentTables, seedTable, settingsTable } from '../../reports/experiment-tables.ts';
import { csvOf, latexOf } from '../../reports/table-files.ts';
import { corpusId } from '../../store/corpora.ts';
import { annotationsOf, findLayer } from '../../store/layers.ts';
import { patientsOfNotes } from '../../store/patients/patients-in.ts';
import type { Workspace } from '../../store/workspace.ts';
import { listMistakes, viewComparison } from '../scoring/comparison.ts';
import { experimentResults } from './results.ts';

const QUOTED_ERRORS = 200;

export function dashboardOf(workspace: Workspace, name: string, baseline?: string): Dashboard {
  const results = experimentResults(workspace, name, baseline);
  return { results, tables: experimentTables(results), figures: experimentFigures(results) };
}

async function htmlOf(context: AuditedContext, dashboard: Dashboard, withText: boolean): Promise<string> {
  const { workspace } = context;
  const { htmlReport } = await import('../../reports/html-report.ts');
  const { name: experiment, corpus, winner: arm, annotationsChanged } = dashboard.results;
  const layerId = findLayer(workspace, annotationsOf(corpusId(workspace, corpus)));
  if (arm === null || layerId === undefined || annotationsChanged) return htmlReport(dashboard, null);
  const compared = { reference: { layerId }, candidate: { experiment, arm } };
  const mistakes = withText
    ? listMistakes(workspace, { ...compared, offset: 0, limit: QUOTED_ERRORS })
    : null;
  context.logPatients(patientsOfNotes(workspace, mistakes?.rows.map(({ documentId }) => documentId) ?? []));
  return htmlReport(dashboard, { ...viewComparison(workspace, compared), mistakes });
}

async function filesOf(
  { results, tables, figures }: Dashboard,
  format: 'csv' | 'latex' | 'svg',
): Promise<[name: string, content: string][]> {
  if (format === 'svg') {
    const { svgOf } = await import('../../reports/svg.ts');
    return figures.map((figure) => [`${figure.id}.svg`, svgOf(figure)]);
  }
  return [...tables, seedTable(results), settingsTable(results)].map((table) =>
    format === 'csv' ? [`${table.id}.csv`, csvOf(table)] : [`${table.id}.tex`, latexOf(table)],
  );
}

export async function writeReport(
  context: AuditedContext,
  { experiment, baseline, format, withText, out, overwrite }: RequestOf<'experiment-report'>,
): Promise<JobResults['experiment-report']> {
  const { workspace, monitor } = context;
  await monitor.progress('Writing the report', 0, null);
  const dashboard = dashboardOf(workspace, experiment, baseline);
  const { done, runs, annotationsChanged } = dashboard.results;
  if (annotationsChanged) monitor.warn(ANNOTATIONS_CHANGED);
  if (done < runs) monitor.warn(`Only ${done} of ${runs} runs are done.`);
  const destination = { out, overwrite, format: `report-${format}` } as const;
  if (format === 'html') {
    await writeTextFile(destination, await htmlOf(context, dashboard, withText));
    return { path: out, files: [out] };
  }
  const files = (await filesOf(dashboard, format)).map(([name, content]) => ({ name, content }));
  await writeWholeFolder(destination, files);
  return { path: out, files: files.map(({ name }) => join(out, name)) };
}
