// Numbers as tables and findings write them.
import type { ArmScores, Interval } from '../../contract/learning/experiments.ts';

export const NOTHING = '–';

export const fixed = (value: number | null | undefined, digits = 1): string =>
  value?.toFixed(digits) ?? NOTHING;

export function signed(points: number): string {
  const size = Math.abs(points).toFixed(1);
  return Number(size) === 0 ? size : `${points > 0 ? '+' : '-'}${size}`;
}

export function meanText({ f1, deviation }: ArmScores): string {
  return deviation === null ? fixed(f1) : `${fixed(f1)} ± ${fixed(deviation)}`;
}

export function intervalText(
  interval: Interval | null | undefined,
  write: (value: number) => string = fixed,
): string {
  return interval ? interval.map((end) => write(end)).join(' to ') : NOTHING;
}

export function pText(p: number | null | undefined): string {
  return typeof p === 'number' && p < 0.001 ? '<0.001' : fixed(p, 3);
}
