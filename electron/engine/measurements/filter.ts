// Whether a test's values lie within some bounds.
import { CORE, type Concept } from '../../contract/concepts/concept.ts';
import { conceptKey } from '../../contract/concepts/links.ts';
import { middleOf, unitName, type Bounds, type MeasuredValue } from '../../contract/concepts/values.ts';
import { UserError } from '../../contract/errors.ts';
import { convertValue, isConvertible } from './convert.ts';
import { PAIRS, plausibleRanges, substanceOf, testOfConcept, unitsFitting, usualUnit } from './tests.ts';
import { isUcum } from './ucum.ts';
import { ucumOf } from './written-units.ts';

export interface ValueFilter extends Bounds {
  /** As `conceptKey` gives them. Without them, the values of any test pass, linked or not. */
  concepts?: string[];
  /** That of the bounds. Without one, only numbers that have no unit can be compared. */
  unit?: string;
  /** Asks instead for the values of which it cannot be told whether they lie within the bounds. */
  undecided?: boolean;
}

type Named = Pick<Concept, 'code' | 'name' | 'codes' | 'unit'>;

const coreKey = (code: string): string => conceptKey({ vocabulary: CORE, code });

/** The concepts that the value at this place among an entity's measures. `keys` are the entity's own. */
export function keysOfValue({ test, isPart }: MeasuredValue, at: number, keys: string[]): string[] {
  const own = isPart ? undefined : keys[keys.length > 1 ? at : 0];
  return [...new Set([own, test && coreKey(test)])].filter((key) => key !== undefined);
}

/** A bound on blood pressure is one on its first number. */
function boundedTest(concept: Named): string | undefined {
  const test = testOfConcept(concept);
  return PAIRS.get(test ?? '')?.[0] ?? test;
}

const MOLAR_UNITS = ['mmol/L', 'umol/L', 'nmol/L', 'pmol/L'];

/** The units that the concept's results are commonly given in, the usual one first. */
export function unitsOf(concept: Named): string[] {
  const test = boundedTest(concept);
  const usual = usualUnit(test) ?? concept.unit;
  if (usual === undefined) return [];
  const others = plausibleRanges.get(test ?? '')?.map(({ unit }) => unit) ?? [];
  const { molarMass } = substanceOf(test);
  if (molarMass && ![usual, ...others].some((unit) => MOLAR_UNITS.includes(unit)))
    others.push(usual.startsWith('pg') ? 'pmol/L' : usual.startsWith('ng') ? 'nmol/L' : 'mmol/L');
  return [...new Set([usual, ...others])].filter((unit) => unit !== '1' || unit === usual);
}

/** `typed` is in UCUM or as a note would have it. */
function checkedUnit(concept: Named, typed: string): string {
  const known = unitsOf(concept);
  const unit = known.includes(typed) ? typed : (ucumOf(typed) ?? (isUcum(typed) ? typed : undefined));
  if (unit === undefined) throw new UserError('usage', `Chartmark does not know the unit "${typed}".`);
  if (known.length === 0 || known.some((own) => isConvertible(own, unit, boundedTest(concept)))) return unit;
  const usual = unitName(known[0]) ? `is measured in ${unitName(known[0])}` : 'has no unit';
  throw new UserError('usage', `${concept.name} ${usual}, and cannot be converted to ${unitName(unit)}.`);
}

/** The usual one, unless no result could be so high or so low in it and one other fits, as for "creatinine above 150". */
export function impliedUnit(concept: Named, { above, below, atLeast, atMost }: Bounds): string | undefined {
  const [usual, ...others] = unitsOf(concept);
  const test = boundedTest(concept) ?? '';
  const fitting = [above, below, atLeast, atMost].flatMap((bound) =>
    bound ? [unitsFitting(test, bound)] : [],
  );
  if (fitting.some((units) => units.includes(usual))) return usual;
  const fitted = others.filter(
    (unit) => fitting.length > 0 && fitting.every((units) => units.includes(unit)),
  );
  return fitted.length === 1 ? fitted[0] : usual;
}

/** `keys` are those of the concept and of any below it. */
export function valueFilter(
  concept: Named,
  keys: string[],
  { above, below, atLeast, atMost, unit }: Bounds & { unit?: string },
): ValueFilter {
  const test = boundedTest(concept);
  return {
    concepts: [...new Set([...keys, ...(test ? [coreKey(test)] : [])])],
    unit: unit?.trim()
      ? checkedUnit(concept, unit.trim())
      : impliedUnit(concept, { above, below, atLeast, atMost }),
    above,
    below,
    atLeast,
    atMost,
  };
}

/** Undefined if the value may lie on either side of the bound, as "<50" may of 40. */
function isOver(value: MeasuredValue, bound: number, orEqual: boolean): boolean | undefined {
  const number = middleOf(value);
  const isIt = orEqual ? number >= bound : number > bound;
  if (value.comparator === '>') return number >= bound || undefined;
  if (value.comparator === '>=') return isIt || undefined;
  if (value.comparator === '<') return number <= bound ? false : undefined;
  if (value.comparator === '<=') return isIt ? undefined : false;
  return isIt;
}

/** Undefined if that cannot be told. */
export function isWithin(written: MeasuredValue, filter: ValueFilter): boolean | undefined {
  const { above, below, atLeast, atMost, unit } = filter;
  if ([above, below, atLeast, atMost].every((bound) => bound === undefined)) return true;
  const isBare = written.unit === undefined && !written.specimen;
  const value = unit === undefined ? (isBare ? written : undefined) : convertValue(written, unit);
  if (!value) return undefined;
  const not = (answer: boolean | undefined): boolean | undefined => (answer === undefined ? answer : !answer);
  const answers = [
    above === undefined || isOver(value, above, false),
    atLeast === undefined || isOver(value, atLeast, true),
    below === undefined || not(isOver(value, below, true)),
    atMost === undefined || not(isOver(value, atMost, false)),
  ];
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

export const passes = (value: MeasuredValue, filter: ValueFilter): boolean =>
  isWithin(value, filter) === (filter.undecided ? undefined : true);

/** Gives those of an entity's values that pass. `keys` are those of its concepts. */
export function passingValues(
  filter: ValueFilter,
): (values: MeasuredValue[], keys: string[]) => MeasuredValue[] {
  const sought = filter.concepts && new Set(filter.concepts);
  return (values, keys) =>
    values.filter(
      (value, at) =>
        (!sought || keysOfValue(value, at, keys).some((key) => sought.has(key))) && passes(value, filter),
    );
}
