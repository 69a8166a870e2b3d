import { expect, it, vi } from 'vitest';
import { coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';
import { convertValue, isConvertible } from '../../../electron/engine/measurements/convert.ts';
import { isWithin, unitsOf, valueFilter } from '../../../electron/engine/measurements/filter.ts';
import { plausibleRanges, usualUnit } from '../../../electron/engine/measurements/tests.ts';
import { isUcum } from '../../../electron/engine/measurements/ucum.ts';
import { ucumOf } from '../../../electron/engine/measurements/written-units.ts';

const concept = (code) => coreVocabulary().concept(code);
const converted = (test, number, unit, to = usualUnit(test)) =>
  convertValue({ test, number, unit }, to)?.number;

it('gives valid UCUM codes for units as they are written', () => {
  const codes = {
    'mg/dl': 'mg/dL',
    'gm%': 'g/dL',
    'mEq/L': 'meq/L',
    'mcg/mL': 'ug/mL',
    'x10E9/L': '10*9/L',
    'thou/µL': '10*3/uL',
    'M/uL': '10*6/uL',
    'mm Hg': 'mm[Hg]',
    'cm H2O': 'cm[H2O]',
    'beats per minute': '/min',
    'mL/min/1.73 m²': 'mL/min/{1.73_m2}',
    'mg/24 hr': 'mg/d',
    'mIU/L': 'm[IU]/L',
    'mOsm/kg': 'mosm/kg',
    '/hpf': '/[HPF]',
    'kg/m^2': 'kg/m2',
    '°F': '[degF]',
    stone: '[stone_av]',
  };
  expect(Object.fromEntries(Object.keys(codes).map((written) => [written, ucumOf(written)]))).toEqual(codes);
  expect(Object.values(codes).filter((code) => !isUcum(code))).toEqual([]);
});

it('has ranges only for built-in tests, in valid units, and for every test that has a usual unit', () => {
  const faults = [...plausibleRanges].filter(
    ([test, ranges]) =>
      concept(test)?.kind !== 'test' ||
      ranges[0].unit !== usualUnit(test) ||
      ranges.some(({ unit, least, most }) => !isUcum(unit) || !(least < most)),
  );
  expect(faults).toEqual([]);
  const codes = new Set(Array.from(coreVocabulary().names(), ({ code }) => code));
  expect([...codes].filter((code) => concept(code).unit && !plausibleRanges.has(code))).toEqual([]);
});

it.each([
  ['glucose', 10, 'mmol/L', 180.16],
  ['creatinine', 88.4, 'umol/L', 1],
  ['blood-urea-nitrogen', 5, 'mmol/L', 14.01],
  ['magnesium-level', 2, 'meq/L', 2.43],
  ['hemoglobin', 98, 'g/L', 9.8],
  ['hemoglobin-a1c', 75, 'mmol/mol', 9.01],
  ['hematocrit', 0.31, 'L/L', 31],
  ['platelet-count', 250, '10*9/L', 250],
  ['thyroid-stimulating-hormone', 2.5, 'u[IU]/mL', 2.5],
  ['alanine-aminotransferase', 40, '[IU]/L', 40],
  ['body-temperature', 100.4, '[degF]', 38],
  ['glomerular-filtration-rate', 45, 'mL/min', 45],
  ['urine-albumin-to-creatinine-ratio', 3.4, 'mg/mmol', 30.06],
  ['hemoglobin-a1c', 9.8, undefined, 9.8],
  ['hemoglobin-a1c', 75, undefined, 9.01],
  ['body-temperature', 98.6, undefined, 37],
  ['white-blood-cell-count', 12_400, undefined, 12.4],
  ['ejection-fraction', 0.35, undefined, 35],
])('converts a %s of %d %s to its usual unit', (test, number, unit, wanted) => {
  expect(converted(test, number, unit)).toBeCloseTo(wanted, 1);
});

it.each([
  ['body-weight', 180, undefined],
  ['c-reactive-protein', 4, undefined],
  ['hemoglobin', 6, 'mmol/L'],
  ['neutrophils', 4.2, '10*9/L'],
  ['sodium', 140, '{widgets/L}'],
  ['gleason-score', 7, '%'],
  ['ph', 40, 'nmol/L'],
])('does not guess at a %s of %d %s', (test, number, unit) => {
  expect(converted(test, number, unit)).toBeUndefined();
});

it('lets the library print nothing, whatever a unit holds', () => {
  using log = vi.spyOn(console, 'log');
  for (const unit of [
    'a b',
    'mg//dL',
    '(mg',
    '{a',
    'mg{x}{y}',
    '10*',
    'foo',
    'mg/0',
    '[x]',
    '2.3.',
    '{a}/{b}',
    '1/',
  ])
    isConvertible(unit, 'mg', undefined);
  expect(log).not.toHaveBeenCalled();
});

it('compares a range by its middle, and a limit only where it settles the question', () => {
  const answers = (bounds, ...values) =>
    values.map((value) =>
      isWithin(
        { test: 'ejection-fraction', ...value },
        valueFilter(concept('ejection-fraction'), [], bounds),
      ),
    );
  const limit = (comparator, number) => ({ comparator, number });
  expect(answers({ below: 40 }, { number: 40 }, { number: 35, high: 40 }, { number: 35, high: 45 })).toEqual([
    false,
    true,
    false,
  ]);
  expect(
    answers({ below: 40 }, limit('<', 40), limit('<=', 40), limit('<', 50), limit('>', 55), limit('>', 30)),
  ).toEqual([true, undefined, undefined, false, undefined]);
  expect(
    answers({ atLeast: 50, atMost: 60 }, { number: 50 }, { number: 61 }, limit('>=', 50), limit('<', 50)),
  ).toEqual([true, false, undefined, false]);
});

it('takes a bound in any unit that fits, and refuses one that does not', () => {
  expect(unitsOf(concept('hemoglobin-a1c'))).toEqual(['%', 'mmol/mol']);
  const filter = valueFilter(concept('glucose'), [], { above: 11, unit: 'mmol/l' });
  expect([190, 200].map((number) => isWithin({ test: 'glucose', number }, filter))).toEqual([false, true]);
  expect(() => valueFilter(concept('glucose'), [], { unit: 'kg' })).toThrow('measured in mg/dL');
  expect(() => valueFilter(concept('glucose'), [], { unit: 'lots' })).toThrow('does not know the unit');
});
