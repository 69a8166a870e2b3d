// How far a mean F1 can be trusted, given that both the seeds and the test notes are samples.
import jStat from 'jstat';
import type { Interval } from '../../contract/learning/experiments.ts';
import { Random } from '../common/random.ts';
import { percent } from './score.ts';

export const { sum, mean } = jStat;

export const LEVEL = 0.05;
/** With fewer units, a bootstrap interval would be much too narrow. */
export const FEWEST_UNITS = 5;
const RESAMPLES = 2000;

/** One seed's counts for each unit: a test note, or a patient's notes together. `spans` is gold plus predicted. */
export type UnitCounts = { right: number; spans: number }[];

export function f1Of(units: UnitCounts): number {
  return percent(2 * sum(units.map(({ right }) => right)), sum(units.map(({ spans }) => spans)));
}

export function deviationOf(values: number[]): number | null {
  return values.length > 1 ? jStat.stdev(values, true) : null;
}

/** A percentile bootstrap of the mean over seeds. The same units are drawn for every seed, and for every arm. */
export function bootstrapInterval(seeds: UnitCounts[]): Interval | null {
  const { length } = seeds[0];
  if (length < FEWEST_UNITS) return null;
  const random = new Random(0);
  const means = new Float64Array(RESAMPLES).map(() => {
    const drawn = new Int32Array(length).map(() => random.below(length));
    const scores = seeds.map((units) => {
      let right = 0;
      let spans = 0;
      for (const unit of drawn) {
        right += units[unit].right;
        spans += units[unit].spans;
      }
      return percent(2 * right, spans);
    });
    return mean(scores);
  });
  const tail = (RESAMPLES * LEVEL) / 2;
  means.sort();
  return [means[tail], means[RESAMPLES - 1 - tail]];
}

/** Each unit's influence on a seed's F1 (the delta method), so that F1 can be treated as a mean of these values. */
function influences(units: UnitCounts): number[] {
  const f1 = f1Of(units);
  const usualSpans = mean(units.map(({ spans }) => spans));
  return units.map(({ right, spans }) => (usualSpans === 0 ? 0 : (200 * right - f1 * spans) / usualSpans));
}

const byUnit = (seeds: number[][], summarise: (values: number[]) => number): number[] =>
  seeds[0].map((_, unit) => summarise(seeds.map((values) => values[unit])));

/**
 * The variance that seeds add to an arm's mean. The interaction of seed and note is already in the variance between notes,
 * so it is subtracted here.
 */
function seedVariance(seeds: UnitCounts[]): { variance: number; uncertainty: number } {
  const between = jStat.variance(seeds.map(f1Of), true) / seeds.length;
  const spreads = byUnit(seeds.map(influences), (values) => jStat.variance(values, true));
  const counted = mean(spreads) / (spreads.length - 1) / seeds.length;
  // Seeds that add nothing cost no degrees of freedom.
  const uncertainty = between > counted ? between ** 2 / (seeds.length - 1) : 0;
  return { variance: between - counted, uncertainty };
}

export interface Test {
  p: number;
  interval: Interval;
}

/**
 * A two-sided t-test of the difference in mean F1, paired by unit, with units and seeds both random and
 * Satterthwaite's degrees of freedom. Null with one seed, or too few units.
 */
export function pairedTest(arm: UnitCounts[], baseline: UnitCounts[]): Test | null {
  const units = arm[0].length;
  if (arm.length < 2 || baseline.length < 2 || units < FEWEST_UNITS) return null;
  const difference = mean(arm.map(f1Of)) - mean(baseline.map(f1Of));
  const [own, other] = [arm, baseline].map((seeds) => byUnit(seeds.map(influences), mean));
  const gaps = own.map((value, unit) => value - other[unit]);
  const ofUnits = jStat.variance(gaps, true) / units;
  const ofSeeds = [arm, baseline].map(seedVariance);
  const variance = ofUnits + Math.max(0, sum(ofSeeds.map((part) => part.variance)));
  if (variance === 0) return { p: difference === 0 ? 1 : 0, interval: [difference, difference] };
  const degreesOfFreedom =
    variance ** 2 / (ofUnits ** 2 / (units - 1) + sum(ofSeeds.map((part) => part.uncertainty)));
  const error = Math.sqrt(variance);
  const margin = error * jStat.studentt.inv(1 - LEVEL / 2, degreesOfFreedom);
  return {
    p: 2 * jStat.studentt.cdf(-Math.abs(difference) / error, degreesOfFreedom),
    interval: [difference - margin, difference + margin],
  };
}

/** Holm's correction, for a family of `tests` of which these are the ones made so far. */
export function holm(pValues: number[], tests: number = pValues.length): number[] {
  const corrected = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((index, rank) => {
      corrected[index] = floor = Math.max(floor, Math.min(1, (tests - rank) * pValues[index]));
    });
  return corrected;
}
