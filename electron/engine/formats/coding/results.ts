// A test's results as they are written beside a code. A LOINC code is for one kind of unit, such as mass or moles.
import type { MeasuredValue } from '../../../contract/concepts/values.ts';
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import { convertValue, isConvertible, unitOf } from '../../measurements/convert.ts';
import { unitsFitting, usualUnit } from '../../measurements/tests.ts';

export interface Result extends MeasuredValue {
  /** As the note has it, where that has another unit or none. */
  written?: MeasuredValue;
}

const UNITS_OF_PROPERTIES: [RegExp, string][] = [
  [/\[Mass\/volume\]/i, 'mg/dL'],
  [/\[Moles\/volume\]/i, 'mmol/L'],
];

/** A bare number gets the only unit in which its test can have that result. */
export function resultOf(value: MeasuredValue): Result {
  const unit = value.specimen ? value.unit : unitOf(value);
  return unit === value.unit ? value : { ...value, unit, written: value };
}

function unitOfCode(code: string, title = '', test = ''): string | undefined {
  const isBuiltIn = coreVocabulary().withCode('LOINC', code).includes(test);
  return isBuiltIn ? usualUnit(test) : UNITS_OF_PROPERTIES.find(([property]) => property.test(title))?.[1];
}

/** Undefined unless the value is known to be of the code's kind. */
export function resultFor(code: string, title: string | undefined, value: MeasuredValue): Result | undefined {
  const result = resultOf(value);
  const wanted = unitOfCode(code, title, value.test);
  if (wanted === undefined) return result;
  // Without a test, nothing is converted between mass and moles. Equivalents count as moles.
  const isOfKind = (unit: string): boolean =>
    isConvertible(unit.replace('eq/', 'mol/'), wanted.replace('eq/', 'mol/'), undefined);
  const units = result.unit === undefined ? unitsFitting(value.test ?? '', value.number) : [result.unit];
  if (units.every(isOfKind)) return result;
  const converted = convertValue(value, wanted);
  if (!converted) return undefined;
  const rounded = (number: number): number => Number(number.toPrecision(4));
  const { number, high } = converted;
  return { ...converted, number: rounded(number), high: high && rounded(high), written: value };
}
