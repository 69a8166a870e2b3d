import type { Compute } from '../../../contract/jobs.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { listAuthorities } from '../../store/patients/authorities.ts';
import type { Workspace } from '../../store/workspace.ts';
import { overlapsWith } from '../../workflows/scoring/comparable.ts';
import { listMistakes, viewComparison } from '../../workflows/scoring/comparison.ts';
import { readPlan, writePlan } from '../../workflows/experiments/plan-files.ts';
import { dashboardOf } from '../../workflows/experiments/report.ts';
import { planFromTemplate } from '../../workflows/experiments/templates/template.ts';
import { exportSize } from '../../workflows/export/export-selection.ts';
import { previewImport } from '../../workflows/import/import-preview.ts';
import { isOutdated } from '../../workflows/scoring/outdated-evaluations.ts';
import { previewPaths } from '../../workflows/import/path-preview.ts';
import { readRules, scoreRules, tryRules, writeRules } from '../../workflows/extraction/rules.ts';
import { setSameAuthorities } from '../../workflows/import/same-authorities.ts';
import { spansOfSource } from '../../workflows/scoring/span-sources.ts';
import type { Handlers } from '../serve.ts';

export type AnalysisCall = Exclude<
  Extract<
    keyof Handlers,
    | `experiments.${string}`
    | `comparison.${string}`
    | `rules.${string}`
    | `authorities.${string}`
    | 'imports.patients'
    | 'imports.preview'
    | 'exports.size'
  >,
  'experiments.list' | 'experiments.delete' | 'rules.get'
>;

/** These can read a whole corpus, so it is the inspector that answers them. */
export function analysisHandlers(workspace: () => Workspace, compute: Compute): Handlers<AnalysisCall> {
  return {
    'experiments.get': ({ name, baseline }) => dashboardOf(workspace(), name, baseline),
    'experiments.template': (request) => planFromTemplate(workspace(), request),
    'experiments.forecast': async ({ plan }) =>
      (await import('../../workflows/experiments/forecast.ts')).forecast(workspace(), plan, compute),
    'experiments.readPlan': ({ path }) => readPlan(path),
    'experiments.writePlan': ({ plan, ...output }) => writePlan(plan, output).then(() => null),
    'imports.preview': previewImport,
    'imports.patients': previewPaths,
    'authorities.list': () => listAuthorities(workspace()),
    'authorities.set': ({ choices }) => setSameAuthorities(workspace(), choices),
    'exports.size': (selection) => exportSize(workspace(), selection, silentMonitor),
    'rules.try': tryRules,
    'rules.score': (request) => scoreRules(workspace(), request),
    'rules.read': ({ path }) => readRules(path),
    'rules.write': ({ rules, ...output }) => writeRules(rules, output).then(() => null),
    'comparison.overlaps': (request) => overlapsWith(workspace(), request),
    'comparison.outdated': ({ jobIds }) => jobIds.filter((id) => isOutdated(workspace(), id)),
    'comparison.get': (request) => viewComparison(workspace(), request),
    'comparison.errors': (query) => listMistakes(workspace(), query),
    'comparison.spans': ({ source, documentId }) => spansOfSource(workspace(), source, documentId),
  };
}
