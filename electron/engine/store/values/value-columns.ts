// A span's values as they are stored.
import type { Comparator, MeasuredValue } from '../../../contract/concepts/values.ts';
import type { Span } from '../../text/document.ts';

export const VALUE_COLUMNS = 'measured, measured_start, measured_end, measured_by';

const packValue = ({ number, high, comparator, unit, test, isPart, specimen }: MeasuredValue): string =>
  [number, test, unit, high, comparator, isPart && 1, specimen].join('\t').trimEnd();

export function unpackValue(line: string): MeasuredValue {
  const [number, test, unit, high, comparator, isPart, specimen] = line.split('\t');
  const value: MeasuredValue = { number: Number(number) };
  if (unit) value.unit = unit;
  if (comparator) value.comparator = comparator as Comparator;
  if (high) value.high = Number(high);
  if (test) value.test = test;
  if (isPart) value.isPart = true;
  if (specimen) value.specimen = specimen;
  return value;
}

export const unpackValues = (packed: string): MeasuredValue[] => packed.split('\n').map(unpackValue);

/** For `VALUE_COLUMNS`. */
export function measuredValues({ values, valuesAt, valuesBy }: Span): (string | number | undefined)[] {
  return [values?.map(packValue).join('\n'), valuesAt?.[0], valuesAt?.[1], valuesBy];
}
