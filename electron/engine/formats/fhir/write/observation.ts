// What an Observation holds of a test's result.
import { unitName, valueText } from '../../../../contract/concepts/values.ts';
import type { Coder, Term } from '../../coding/coder.ts';
import type { Result } from '../../coding/results.ts';
import { codeableConcept } from './codings.ts';
import { coded } from './elements.ts';

const UCUM = 'http://unitsofmeasure.org';
/** R4's profiles for vital signs go by these LOINC codes. */
const VITAL_SIGNS = new Set(
  '9279-1 8867-4 2708-6 8310-5 8302-2 9843-4 29463-7 39156-5 85354-9 8480-6 8462-4'.split(' '),
);

function quantityOf(value: number, unit: string | undefined): object {
  return unit === undefined
    ? { value }
    : { value, unit: unitName(unit) || undefined, system: UCUM, code: unit };
}

function valueOf({ number, high, comparator, unit }: Result): object {
  if (high === undefined) return { valueQuantity: { ...quantityOf(number, unit), comparator } };
  // The ends of a Range can have no comparator.
  if (comparator) return { valueString: valueText({ number, high, comparator, unit }) };
  return { valueRange: { low: quantityOf(number, unit), high: quantityOf(high, unit) } };
}

/** A pair such as a blood pressure is one Observation, and so is each of a series of results. */
export function observedTerms(term: Term): Term[] {
  const { results } = term;
  if (results.length < 2 || results.some(({ isPart }) => isPart)) return [term];
  return results.map((result) => ({ ...term, results: [result] }));
}

/** `date` is the note's. A note may quote an earlier result, so that is only the latest that it can be. */
export function resultElements(term: Term, date: string | undefined, coder: Coder): object {
  const { results, codes } = term;
  if (results.length === 0) return {};
  const isVitalSign = codes.some(({ system, code }) => system === 'LOINC' && VITAL_SIGNS.has(code));
  const component = (result: Result, at: number): object => {
    const part = term.isWithheld ? undefined : coder.partOf(result.written ?? result);
    return {
      code: codeableConcept(part?.link?.name ?? `Number ${at + 1} of ${results.length}`, part),
      ...valueOf(part?.results[0] ?? result),
    };
  };
  return {
    category: isVitalSign ? [coded('observation-category', 'vital-signs')] : undefined,
    effectivePeriod: date && { end: date },
    ...(results.some(({ isPart }) => isPart) ? { component: results.map(component) } : valueOf(results[0])),
  };
}

/** Sentences for what was not written as it stands. */
export function remarksOnResults({ results }: Term): string[] {
  const remarks = results.flatMap(({ written, specimen }) => [
    written && (written.unit === undefined ? 'The note gives no unit.' : `Written as ${valueText(written)}.`),
    specimen && `Specimen: ${specimen}.`,
  ]);
  return [...new Set(remarks.filter((remark) => remark !== undefined))];
}
