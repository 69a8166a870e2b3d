// Answers the window's calls that can compute for seconds or read a whole corpus.
import { UserError } from '../../contract/errors.ts';
import type { Compute } from '../../contract/jobs.ts';
import { silentMonitor } from '../common/monitor.ts';
import { serveParent } from '../common/processes.ts';
import { listAuthorities } from '../store/patients/authorities.ts';
import { Workspace, type WorkspaceAccess } from '../store/workspace.ts';
import { deleteNamed } from '../workflows/deletion/deletion.ts';
import { EmbeddingInspector } from '../workflows/embeddings/inspect-embedding.ts';
import { readPlan, writePlan } from '../workflows/experiments/plan-files.ts';
import { dashboardOf } from '../workflows/experiments/report.ts';
import { planFromTemplate } from '../workflows/experiments/templates/template.ts';
import { exportSize } from '../workflows/export/export-selection.ts';
import { readRules, scoreRules, tryRules, writeRules } from '../workflows/extraction/rules.ts';
import { previewImport } from '../workflows/import/import-preview.ts';
import { previewPaths } from '../workflows/import/path-preview.ts';
import { setSameAuthorities } from '../workflows/import/same-authorities.ts';
import { overlapsWith } from '../workflows/scoring/comparable.ts';
import { listMistakes, viewComparison } from '../workflows/scoring/comparison.ts';
import { isOutdated } from '../workflows/scoring/scored-annotations.ts';
import { spansOfSource } from '../workflows/scoring/span-sources.ts';
import { answer, type Handlers } from './serve.ts';

/** They are the same for every call that one process gets. */
export interface AnalysisSettings {
  access: WorkspaceAccess | null;
  compute: Compute;
}

let access: AnalysisSettings['access'];
let compute: Compute;
let opened: Workspace | undefined;
let inspector: EmbeddingInspector | undefined;

function workspace(): Workspace {
  if (!access) throw new UserError('no-workspace', 'Open a workspace first.');
  return (opened ??= new Workspace(access));
}

const embeddings = (): EmbeddingInspector => (inspector ??= new EmbeddingInspector(workspace(), compute));

const handlers = {
  // Checking the workspace takes minutes when it is large, so the window has a job for that.
  doctor: async () => (await import('../workflows/diagnose.ts')).diagnose(null, compute),
  'teaching.suggest': async (input) =>
    (await import('../workflows/teaching/suggest.ts')).suggest(workspace(), input, compute),
  'embeddings.estimate': (input) => embeddings().estimate(input),
  'embeddings.neighbours': (input) => embeddings().neighbours(input),
  'embeddings.coverage': (input) => embeddings().coverage(input),
  'embeddings.show': (input) => embeddings().show(input),
  'experiments.get': ({ name, baseline }) => dashboardOf(workspace(), name, baseline),
  'experiments.template': (request) => planFromTemplate(workspace(), request),
  'experiments.forecast': async ({ plan }) =>
    (await import('../workflows/experiments/forecast.ts')).forecast(workspace(), plan, compute),
  'experiments.readPlan': ({ path }) => readPlan(path),
  'experiments.writePlan': ({ plan, ...output }) => writePlan(plan, output),
  'imports.preview': previewImport,
  'imports.patients': previewPaths,
  'authorities.list': () => listAuthorities(workspace()),
  'authorities.set': ({ choices }) => setSameAuthorities(workspace(), choices),
  'exports.size': (selection) => exportSize(workspace(), selection, silentMonitor),
  'vocabularies.preview': async (request) =>
    (await import('../workflows/vocabularies/import.ts')).previewVocabulary(request),
  'vocabularies.delete': ({ name }) => deleteNamed(workspace(), 'vocabulary', name),
  'rules.try': tryRules,
  'rules.score': (request) => scoreRules(workspace(), request),
  'rules.read': ({ path }) => readRules(path),
  'rules.write': ({ rules, ...output }) => writeRules(rules, output),
  'comparison.overlaps': (request) => overlapsWith(workspace(), request),
  'comparison.outdated': ({ jobIds }) => jobIds.filter((id) => isOutdated(workspace(), id)),
  'comparison.get': (request) => viewComparison(workspace(), request),
  'comparison.errors': (query) => listMistakes(workspace(), query),
  'comparison.spans': ({ source, documentId }) => spansOfSource(workspace(), source, documentId),
} satisfies Partial<Handlers>;
export type AnalysisCall = keyof typeof handlers;

serveParent((request: AnalysisSettings & { name: string; input: unknown }) => {
  ({ access, compute } = request);
  return answer(handlers, request);
});
