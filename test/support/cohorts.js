import { silentMonitor } from '../../electron/engine/common/monitor.ts';
import { parseCohort } from '../../electron/engine/workflows/cohorts/definition.ts';
import { planCohort } from '../../electron/engine/workflows/cohorts/plan.ts';
import { resultOf, runCohort } from '../../electron/engine/workflows/cohorts/run.ts';
import { applyPresentRules } from '../../electron/engine/workflows/pipeline/stored-notes.ts';
import { annotatedText, jsonLinesFile } from './notes.js';
import { run } from './workspace.js';

export const SOURCE = { corpus: 'notes', model: 'annotations' };

/** Each note is `[id, patient, date, text with [[entities|label]], more fields]`. One with no entity is not annotated. */
export function importNotes(workspace, notes) {
  const records = notes.map(([id, patient, date, marked, more]) => {
    const { text, entities } = annotatedText(marked);
    return { id, patient, date, text, ...(entities.length > 0 && { entities }), ...more };
  });
  return run(workspace, { kind: 'import', corpus: SOURCE.corpus, paths: [jsonLinesFile(records)] });
}

export const planOf = (workspace, groups) => planCohort(workspace, parseCohort({ ...SOURCE, ...groups }));

/** As `cohort run` gives it. */
export async function cohortOf(workspace, groups) {
  const plan = planOf(workspace, groups);
  await applyPresentRules(workspace, plan.layerId, silentMonitor);
  return resultOf(await runCohort(workspace, plan, silentMonitor));
}

export const DIABETES = {
  all: [{ concept: 'type 2 diabetes' }, { concept: 'metformin' }, { concept: 'HbA1c', above: 9 }],
  none: [{ concept: 'chronic kidney disease' }],
};

/** `DIABETES` finds 1 and Ann. Each of the others fails one criterion. */
export const DIABETES_NOTES = [
  ['1a', '1', '2024-01-10', 'She has [[T2DM|problem]]. Her mother had [[chronic kidney disease|problem]].'],
  ['1b', '1', '2024-03-01', 'She takes [[Glucophage|treatment]] daily. [[HbA1c|test]] 9.8%.'],
  ['1c', '1', '2024-06-01', 'She takes [[metformin|treatment]] daily. [[HbA1c|test]] 7.1%.'],
  [
    '2a',
    'Ann',
    '2024-02-02',
    'She has [[type II diabetes|problem]] and takes [[Janumet|treatment]]. [[A1c|test]] 86 mmol/mol.',
  ],
  [
    '3a',
    '3',
    '2024-02-03',
    'He has [[type 2 diabetes|problem]] and takes [[metformin|treatment]]. [[HbA1c|test]] 10%.',
  ],
  ['3b', '3', '2024-05-03', 'He has [[CKD stage 3|problem]].'],
  [
    '4a',
    '4',
    '2024-02-04',
    'He has [[type 2 diabetes|problem]]. We stopped [[metformin|treatment]]. [[HbA1c|test]] 11%.',
  ],
  [
    '5a',
    '5',
    '2024-02-05',
    'He has [[type 2 diabetes|problem]] and takes [[metformin|treatment]]. [[HbA1c|test]] 9%.',
  ],
  ['6a', '6', '2024-02-06', 'He does not have [[type 2 diabetes|problem]].'],
];
