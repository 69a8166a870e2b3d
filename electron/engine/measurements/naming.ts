// What an entity's values are listed as.
import type { MeasuredValue } from '../../contract/concepts/values.ts';
import { conceptsOf, type Span } from '../text/document.ts';
import { convertValue } from './convert.ts';
import { testName, usualUnit } from './tests.ts';

/** `words` are the entity's own, which name it if nothing else does. */
export function nameOfValue(span: Span, at: number, words: string): string {
  const { test, isPart } = span.values![at];
  if (test) return testName(test);
  const concepts = conceptsOf(span);
  if (at === 1 && isPart) return `${concepts.at(0)?.name ?? words}, second number`;
  return (isPart ? undefined : concepts[concepts.length > 1 ? at : 0]?.name) ?? words;
}

export function nameOfValues(span: Span, words: string): string {
  const [first, second] = span.values!;
  if (second?.test === 'diastolic-blood-pressure') return testName('blood-pressure');
  if (second?.isPart && !second.test)
    return first.test && span.concept ? span.concept.name : nameOfValue(span, 0, words);
  return [...new Set(span.values!.map((_, at) => nameOfValue(span, at, words)))].join(' / ');
}

/** More digits than these would claim a precision that no result has. */
const DIGITS = 3;

export function rounded(converted: MeasuredValue, written: MeasuredValue): MeasuredValue {
  if (converted.number === written.number) return converted;
  const round = (number: number): number =>
    Math.abs(number) >= 10 ** DIGITS ? Math.round(number) : Number(number.toPrecision(DIGITS));
  return {
    ...converted,
    number: round(converted.number),
    ...(converted.high && { high: round(converted.high) }),
  };
}

/** Undefined if its test has no usual unit, or it cannot be converted. */
export function inUsualUnit(value: MeasuredValue): MeasuredValue | undefined {
  const unit = usualUnit(value.test);
  const converted = unit === undefined ? undefined : convertValue(value, unit);
  return converted && rounded(converted, value);
}
