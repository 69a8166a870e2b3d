// One patient's values, test by test, each in one unit.
import type { Omission, Trend, TrendPoint } from '../../contract/concepts/trends.ts';
import type { MeasuredValue } from '../../contract/concepts/values.ts';
import type { Span } from '../text/document.ts';
import { convertValue, isConvertible, unitOf } from './convert.ts';
import { nameOfValue, rounded } from './naming.ts';
import { PAIRS, testName, usualUnit } from './tests.ts';

export interface MeasuredEntity extends Pick<TrendPoint, 'documentId' | 'recordId' | 'time'> {
  date: string | null;
  span: Span;
  /** Its words, in lower case. */
  mention: string;
}

type Found = Omit<MeasuredEntity, 'mention'> & Pick<TrendPoint, 'line' | 'written'>;

function trendName({ line, written: { test, specimen } }: Found): string {
  const name = PAIRS.get('blood-pressure')!.includes(test) ? testName('blood-pressure') : line;
  return specimen ? `${name} (${specimen})` : name;
}

/** Another fluid's results have other ranges, so no unit is assumed for them. */
const comparable = ({ specimen, test, ...value }: MeasuredValue): MeasuredValue =>
  specimen ? value : { ...value, test };

/** The one that the patient's notes use most, so that the chart reads as they do. */
function unitFor(values: MeasuredValue[]): string | undefined {
  const [{ test }] = values;
  const usual = usualUnit(test);
  const units = values
    .flatMap((value) => unitOf(value) ?? [])
    .filter((unit) => unit !== '1' || usual === '1');
  const fitting = units.filter((unit) => usual === undefined || isConvertible(unit, usual, test));
  const counts = Map.groupBy(fitting.length > 0 ? fitting : units, (unit) => unit);
  return [...counts].sort((a, b) => b[1].length - a[1].length).at(0)?.[0] ?? usual;
}

function omissionOf({
  span: { assertion = 'present', status = 'active', historical },
  date,
}: Found): Omission | undefined {
  if (assertion !== 'present' || status !== 'active') return 'unaffirmed';
  return historical ? 'historical' : date === null ? 'undated' : undefined;
}

function trendOf(name: string, found: Found[]): Trend {
  const unit = unitFor(found.map(({ written }) => comparable(written)));
  const tests = [...new Set(found.flatMap(({ written }) => written.test ?? []))];
  const trend: Trend = { name, tests, unit, points: [], leftOut: {} };
  for (const own of found) {
    const value = unit === undefined ? own.written : convertValue(comparable(own.written), unit);
    const omission = omissionOf(own) ?? (value ? undefined : 'unconverted');
    if (omission) trend.leftOut[omission] = (trend.leftOut[omission] ?? 0) + 1;
    else trend.points.push({ ...own, date: own.date!, value: rounded(value!, own.written) });
  }
  return trend;
}

/** `entities` are in order of time. The tests that were done on the most days come first. */
export function trendsOf(entities: MeasuredEntity[]): Trend[] {
  const found = entities.flatMap(({ mention, ...entity }) =>
    entity.span.values!.map((written, at) => ({
      ...entity,
      written,
      line: nameOfValue(entity.span, at, mention),
    })),
  );
  const days = ({ points }: Trend): number => new Set(points.map(({ date }) => date)).size;
  return Array.from(Map.groupBy(found, trendName), ([name, own]) => trendOf(name, own)).sort(
    (a, b) => days(b) - days(a) || a.name.localeCompare(b.name),
  );
}
