// A value in another unit.
import { LRUCache } from 'lru-cache';
import type { MeasuredValue } from '../../contract/concepts/values.ts';
import { substanceOf, unitsFitting } from './tests.ts';
import { scaleBetween, type Scale } from './ucum.ts';

/** The NGSP's master equation. UCUM alone would take 75 mmol/mol for 7.5%, and it is 9.0%. */
const A1C_FROM_IFCC: Scale = { factor: 0.09148, offset: 2.152 };
const A1C_TO_IFCC: Scale = { factor: 1 / 0.09148, offset: -2.152 / 0.09148 };
const SAME: Scale = { factor: 1, offset: 0 };
const FRACTIONS = ['%', '1', 'L/L'];

/** A filtration rate is per 1.73 m², whether or not the note says so. */
const withoutBodySurface = (unit: string): string => unit.replace('/{1.73_m2}', '');
const annotationsOf = (unit: string): string => unit.match(/\{.*?\}/g)?.join() ?? '';

function findScale(written: string, wanted: string, test: string | undefined): Scale | undefined {
  const [from, to] =
    test === 'creatinine-clearance' ? [written, wanted] : [written, wanted].map(withoutBodySurface);
  if (from === to) return SAME;
  if (test === 'hemoglobin-a1c') {
    if (from === 'mmol/mol' && to === '%') return A1C_FROM_IFCC;
    return from === '%' && to === 'mmol/mol' ? A1C_TO_IFCC : undefined;
  }
  // To UCUM a score, a count of copies, a percentage and a ratio of masses are all plain numbers.
  if (annotationsOf(from) !== annotationsOf(to)) return undefined;
  if (FRACTIONS.includes(from) !== FRACTIONS.includes(to)) return undefined;
  return scaleBetween(from, to, substanceOf(test));
}

const scales = new LRUCache<string, { scale?: Scale }>({ max: 5000 });

function scaleOf(from: string, to: string, test: string | undefined): Scale | undefined {
  if (from === to) return SAME;
  const key = `${from} ${to} ${test}`;
  let known = scales.get(key);
  if (!known) scales.set(key, (known = { scale: findScale(from, to, test) }));
  return known.scale;
}

export const isConvertible = (from: string, to: string, test: string | undefined): boolean =>
  scaleOf(from, to, test) !== undefined;

/** The unit that is written or, for a bare number, the only one in which its test can have that result. */
export function unitOf({ number, high = number, unit, test }: MeasuredValue): string | undefined {
  if (unit !== undefined || test === undefined) return unit;
  const fitting = new Set([...unitsFitting(test, number), ...unitsFitting(test, high)]);
  return fitting.size === 1 ? [...fitting][0] : undefined;
}

/** Undefined if that cannot be done with certainty, or if the value is of another fluid than its test is. */
export function convertValue(value: MeasuredValue, to: string): MeasuredValue | undefined {
  const from = unitOf(value);
  const scale = from === undefined || value.specimen ? undefined : scaleOf(from, to, value.test);
  if (!scale) return undefined;
  // Rounding keeps 98.6 °F from being just above or just below 37 °C.
  const scaled = (number: number): number => Number((number * scale.factor + scale.offset).toPrecision(10));
  return {
    ...value,
    number: scaled(value.number),
    ...(value.high !== undefined && { high: scaled(value.high) }),
    unit: to,
  };
}
