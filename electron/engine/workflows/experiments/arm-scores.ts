// An arm's runs, gathered by seed. The folds of a seed are pooled, so that each test note counts once.
import type { ArmScores } from '../../../contract/learning/experiments.ts';
import { percent, score, type Counts } from '../../evaluation/score.ts';
import {
  bootstrapInterval,
  deviationOf,
  f1Of,
  mean,
  sum,
  type UnitCounts,
} from '../../evaluation/statistics.ts';
import type { Division } from '../../store/experiments/experiments.ts';
import type { DoneRun, RunResult } from '../../store/experiments/runs.ts';

export interface Seed {
  seed: number;
  runs: DoneRun[];
  units: UnitCounts;
  validationF1: number | null;
}

function meanIfKnown(values: (number | null | undefined)[]): number | null {
  return values.every((value) => typeof value === 'number') ? mean(values) : null;
}

/** The seeds whose folds are all done. */
export function wholeSeeds(done: DoneRun[], { folds, units }: Division): Seed[] {
  return [...Map.groupBy(done, ({ seed }) => seed)]
    .filter(([, runs]) => runs.length === folds.length)
    .map(([seed, runs]) => {
      const byId = new Map(
        runs.flatMap(({ result }) => result.documents.map(([id, ...counts]) => [id, counts])),
      );
      const total = (ids: number[], which: 0 | 1): number => sum(ids.map((id) => byId.get(id)?.[which] ?? 0));
      return {
        seed,
        runs,
        units: units.map((ids) => ({ right: total(ids, 0), spans: total(ids, 1) })),
        validationF1: meanIfKnown(runs.map(({ result }) => result.validationF1)),
      };
    });
}

function countsOf({ runs }: Seed, label?: string): Counts {
  const rows = runs.flatMap(({ result }) => result.labels).filter(([own]) => own === (label ?? own));
  const total = (key: keyof Counts): number => sum(rows.map(([, counts]) => counts[key]));
  return {
    gold: total('gold'),
    predicted: total('predicted'),
    exact: total('exact'),
    overlap: total('overlap'),
  };
}

function meanCurve(results: RunResult[]): ArmScores['curve'] {
  return Array.from({ length: Math.min(...results.map(({ curve }) => curve.length)) }, (_, at) => ({
    epoch: at + 1,
    loss: mean(results.map(({ curve }) => curve[at].loss ?? 0)),
    f1: meanIfKnown(results.map(({ curve }) => curve[at].f1)),
  }));
}

export function armScores(seeds: Seed[]): ArmScores {
  const results = seeds.flatMap(({ runs }) => runs.map(({ result }) => result));
  const meanOf = (
    measure: 'precision' | 'recall' | 'f1',
    match: 'exact' | 'overlap',
    label?: string,
  ): number =>
    mean(
      seeds
        .map((seed) => countsOf(seed, label))
        .map((counts) => score(counts[match], counts.gold, counts.predicted)[measure]),
    );
  const labels = [...new Set(results.flatMap((result) => result.labels.map(([label]) => label)))].sort();
  const scores = seeds.map(({ seed, units, validationF1 }) => ({ seed, f1: f1Of(units), validationF1 }));
  const [{ embedding, settings, mixture }] = results;
  return {
    seeds: scores,
    f1: mean(scores.map(({ f1 }) => f1)),
    deviation: deviationOf(scores.map(({ f1 }) => f1)),
    interval: bootstrapInterval(seeds.map(({ units }) => units)),
    precision: meanOf('precision', 'exact'),
    recall: meanOf('recall', 'exact'),
    overlapF1: meanOf('f1', 'overlap'),
    validationF1: meanIfKnown(scores.map(({ validationF1 }) => validationF1)),
    labels: Object.fromEntries(labels.map((label) => [label, meanOf('f1', 'exact', label)])),
    curve: meanCurve(results),
    trainingSeconds: mean(results.map(({ trainingSeconds }) => trainingSeconds)),
    taggingTokensPerSecond: mean(results.map((result) => result.taggingTokensPerSecond)),
    unknownWords: meanIfKnown(
      results.map(
        ({ unknownWords: words }) =>
          words && percent(words[settings.cleanUnknown ? 'after' : 'before'].tokens, words.tokens),
      ),
    ),
    mixture: mixture.map(({ part }, at) => ({
      part,
      weight: mean(results.map((result) => result.mixture[at].weight)),
    })),
    embedding,
    settings,
    devices: [...new Set(results.map(({ device }) => device))],
  };
}
