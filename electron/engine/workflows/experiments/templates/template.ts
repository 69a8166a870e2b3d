// Ready-made plans, fitted to a workspace's corpora.
import { UserError } from '../../../../contract/errors.ts';
import {
  templateFacts,
  type Arm,
  type ExperimentPlan,
  type TemplateRequest,
} from '../../../../contract/learning/experiment-plan.ts';
import { findNamed } from '../../../../contract/names.ts';
import { mean } from '../../../evaluation/statistics.ts';
import { corpusId } from '../../../store/corpora.ts';
import { findExperiment } from '../../../store/experiments/experiments.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { annotatedIn, charactersIn, learnableDocuments } from '../../selection.ts';
import { parsePlan } from '../design.ts';
import { divisionOf } from '../division.ts';
import { experimentResults } from '../results.ts';
import { nameFrom } from './names.ts';
import { elBoukkouriPlan } from './el-boukkouri.ts';
import { HoferPlans } from './hofer.ts';
import { quick } from './quick.ts';

const FOLDS = { usual: 5, quick: 3 };
const HOFER_NOTES = 10;
const FIRST_POINT = 5;
const PARTS = {
  text: 'your own notes',
  general: 'general text',
  large: 'a large medical corpus',
  sources: 'an annotated corpus to transfer from',
};

function learningCurve(most: number): Partial<ExperimentPlan> {
  const notes = [];
  for (let count = most > FIRST_POINT ? FIRST_POINT : 1; count < most; count *= 2) notes.push(count);
  return { seeds: 3, grids: [{ name: 'auto', vary: { notes: [...notes, most] } }] };
}

/** The winning settings of the grid template's experiment on this corpus, if that has been run. */
function bestSettings(workspace: Workspace, corpus: string): Arm['settings'] {
  const grid = findExperiment(workspace, nameFrom(corpus, 'paper-2-grid'));
  const winner = grid && experimentResults(workspace, grid.design.name).winner;
  return winner ? findNamed(grid.design.arms, winner)!.settings : {};
}

export function planFromTemplate(workspace: Workspace, request: TemplateRequest): ExperimentPlan {
  const { template, corpus, text = corpus, general, large, sources } = request;
  const { title, needs } = templateFacts[template];
  const missing = needs.find((part) => !request[part]?.length);
  if (missing) throw new UserError('usage', `${missing}: This template needs ${PARTS[missing]}.`);
  for (const named of [text, general, large, ...sources]) if (named !== undefined) corpusId(workspace, named);

  const annotated = annotatedIn(workspace, corpus);
  const wanted = Math.max(2, Math.min(annotated.length, template === 'quick' ? FOLDS.quick : FOLDS.usual));
  const base = {
    name: nameFrom(corpus, template),
    description: title,
    corpus,
    folds: annotated.some(({ split }) => split === 'test') ? undefined : wanted,
  };
  const { folds } = divisionOf(workspace, base);
  const notes = Math.min(...folds.map(({ training }) => training.length));
  const hofer = new HoferPlans(request, Math.min(HOFER_NOTES, notes));
  const parts = {
    quick: () =>
      quick(text, {
        notes,
        folds: folds.length,
        noteCharacters: mean(annotated.map(({ length }) => length)),
        textCharacters: charactersIn(learnableDocuments(workspace, [text])),
      }),
    'learning-curve': () => learningCurve(notes),
    'paper-1': () => elBoukkouriPlan(text, general!, large),
    'paper-2-transfer': () => hofer.transfer(),
    'paper-2-grid': () => hofer.grid(),
    'paper-2-vectors': () => hofer.vectors(),
    'paper-2-ladder': () => hofer.ladder(bestSettings(workspace, corpus)),
  };
  return parsePlan({ ...base, ...parts[template]() });
}
