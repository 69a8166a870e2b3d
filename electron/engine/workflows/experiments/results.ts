import type { ArmResult, Difference, ExperimentResults } from '../../../contract/learning/experiments.ts';
import { holm, LEVEL, pairedTest } from '../../evaluation/statistics.ts';
import { findingsOf } from '../../reports/findings.ts';
import { corpusId } from '../../store/corpora.ts';
import { hasDocument, headingOf } from '../../store/documents.ts';
import { getExperiment, summaryOf } from '../../store/experiments/experiments.ts';
import { renaming } from '../../store/annotation/label-renames.ts';
import { isDone, listRuns } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { armNamed } from './adopt.ts';
import { armScores, wholeSeeds, type Seed } from './arm-scores.ts';
import { haveAnnotationsChanged } from './division.ts';

type Measured = ArmResult & { seeds: Seed[] };

function verdictOf(points: number, correctedP: number | null): Difference['verdict'] {
  if (correctedP === null) return 'untested';
  if (correctedP >= LEVEL) return 'too close to call';
  return points > 0 ? 'better' : 'worse';
}

/** Holm's correction counts every arm of the plan, done or not, so that partial results are not easier to call significant. */
function setDifferences(baseline: Measured, arms: Measured[]): void {
  const compared = arms.filter((arm) => arm !== baseline && arm.scores && baseline.scores);
  const unitsOf = ({ seeds }: Measured): Seed['units'][] => seeds.map(({ units }) => units);
  const tests = compared.map((arm) => pairedTest(unitsOf(arm), unitsOf(baseline)));
  const corrected = holm(
    tests.map((test) => test?.p ?? 1),
    arms.length - 1,
  );
  for (const [at, arm] of compared.entries()) {
    const points = arm.scores!.f1 - baseline.scores!.f1;
    const test = tests[at];
    const correctedP = test && corrected[at];
    const verdict = verdictOf(points, correctedP);
    arm.difference = { points, interval: test?.interval ?? null, p: test?.p ?? null, correctedP, verdict };
  }
}

export function experimentResults(workspace: Workspace, name: string, against?: string): ExperimentResults {
  return workspace.read(() => {
    const experiment = getExperiment(workspace, name);
    const { design, division, leaks } = experiment;
    const runs = listRuns(workspace, experiment.id);
    const { toPresent } = renaming(workspace, corpusId(workspace, design.corpus), experiment.createdAt);
    for (const { result } of runs.filter(isDone))
      result.labels = result.labels.map(([label, counts]) => [toPresent(label), counts]);
    const byArm = Map.groupBy(runs, ({ arm }) => arm);
    const measured = design.arms.map(({ name }): Measured => {
      const own = byArm.get(name) ?? [];
      const done = own.filter(isDone);
      const seeds = wholeSeeds(done, division);
      return {
        name,
        seeds,
        runs: design.seeds.length * division.folds.length,
        done: done.length,
        failures: own.flatMap(({ seed, fold, error }) =>
          error === null ? [] : [{ seed, fold, message: error }],
        ),
        warnings: [...new Set(done.flatMap(({ result }) => result.warnings))],
        scores: seeds.length > 0 ? armScores(seeds) : null,
        difference: null,
      };
    });
    const baseline = armNamed(experiment, against ?? design.baseline).name;
    setDifferences(
      measured.find((arm) => arm.name === baseline)!,
      measured,
    );
    const arms = measured.map((arm): ArmResult => {
      const { name, runs, done, failures, warnings, scores, difference } = arm;
      return { name, runs, done, failures, warnings, scores, difference };
    });
    const validated = arms.filter(({ scores }) => typeof scores?.validationF1 === 'number');
    const results = {
      ...summaryOf(workspace, experiment),
      plan: design,
      baseline,
      leaks,
      arms,
      annotationsChanged: haveAnnotationsChanged(workspace, experiment),
      testDocuments: division.units.flat().length,
      byPatient: division.units.some(
        // A note that has gone was deleted with its patient.
        (ids) =>
          ids.length > 1 &&
          (!hasDocument(workspace, ids[0]) || headingOf(workspace, ids[0]).patient !== null),
      ),
      winner:
        validated.toSorted((a, b) => b.scores!.validationF1! - a.scores!.validationF1!).at(0)?.name ?? null,
      versions: [...new Set(runs.filter(isDone).map(({ result }) => result.versions))],
    };
    return { ...results, findings: findingsOf(results) };
  });
}
