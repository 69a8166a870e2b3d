// Whether a quantity can be the result of a test, and its values if so.
import type { MeasuredValue } from '../../../contract/concepts/values.ts';
import { convertValue, isConvertible } from '../convert.ts';
import { PAIRS, plausibleRanges, unitsFitting, usualUnit } from '../tests.ts';
import { isAlsoDrug } from './names.ts';
import type { Amount, Quantity } from './quantities.ts';

const PER_VOLUME = /\/(?:[dmun]?L|\[[HL]PF\])$|^\{.*\/.*\}$/;
const DOSE = /^(?:[mu]g|meq|mmol|U|\[IU\])(?:$|\/(?:kg|d|h|min|m2)\b)/;
/** Their names are also said of organs, specimens, implants and probes. */
const OF_THE_BODY = ['body-weight', 'body-height', 'body-temperature'];

const isScore = (test: string | undefined, name: string): boolean =>
  test ? usualUnit(test) === '{score}' : /\b(?:scores?|scale|pain)\b/i.test(name);

const valueOf = ({ number, unit, comparator, high }: Amount, test?: string): MeasuredValue => ({
  number,
  ...(unit !== undefined && { unit }),
  ...(comparator && { comparator }),
  ...(high !== undefined && { high }),
  ...(test !== undefined && { test }),
});

function ofUnknownTest(amount: Amount, name: string): MeasuredValue | undefined {
  const { unit, form, beforeLetter } = amount;
  if (form !== 'digits' && unit === undefined) return undefined;
  if (unit === undefined)
    return /^(?:19[5-9]|20[0-4])\d$/.test(String(amount.number)) ? undefined : valueOf(amount);
  if (unit === 'min' && !/time|latency|duration/i.test(name)) return undefined;
  if (DOSE.test(unit) && !/\b(?:urine|urinary|protein|antibod|ig[gam])/i.test(name)) return undefined;
  const isFlag =
    beforeLetter && /^(?:L|Cel|\[degF\])$/.test(unit) && !/vol|capacity|temp|output|fev|vc/i.test(name);
  return valueOf(isFlag ? { ...amount, unit: undefined } : amount);
}

function bare(amount: Amount, test: string): MeasuredValue | undefined {
  const { number, high = number, comparator, form } = amount;
  if (form === 'comma' && (usualUnit(test) === '{score}' || !/\.\d$/.test(String(number)))) return undefined;
  const isPlausible = [number, high].every((own) => unitsFitting(test, own).length > 0);
  // The limit of an assay can lie outside what patients have.
  const isLimit = comparator?.startsWith('<') && number < plausibleRanges.get(test)![0].least;
  return isPlausible || isLimit ? valueOf({ ...amount, unit: undefined }, test) : undefined;
}

function ofTest(written: Amount, test: string | undefined, name: string): MeasuredValue | undefined {
  const ranges = plausibleRanges.get(test ?? '');
  if (!test || !ranges) return ofUnknownTest(written, name);
  const usual = ranges[0].unit;
  const amount = written.isDecade && usual === 's' ? { ...written, high: undefined, unit: 's' } : written;
  const unit = amount.unit === 'G/L' ? (usual.includes('g/') ? 'g/L' : '10*9/L') : amount.unit;
  if (unit === undefined) return bare(amount, test);
  if (unit === 'min') return undefined;
  const value = valueOf({ ...amount, unit }, test);
  if (ranges.some((range) => isConvertible(unit, range.unit, test))) {
    if (!OF_THE_BODY.includes(test)) return value;
    const { number } = convertValue(value, usual)!;
    return number >= ranges[0].least && number <= ranges[0].most * 2
      ? value
      : { ...valueOf(amount), isPart: true };
  }
  if (PER_VOLUME.test(unit) && (PER_VOLUME.test(usual) || unit.startsWith('{'))) return value;
  if (test === 'urine-output' && unit.startsWith('mL/')) return value;
  // "98.6 degrees" and "hemoglobin 12 grams" give only a part of the unit, and the L of "130 L" says that it is low.
  const isPartOfUnit =
    unit === 'deg' ? usual === 'Cel' : usual.startsWith(unit) && usual !== unit && !isAlsoDrug(name);
  const isApart = amount.beforeLetter === amount.end - 2 && !/^[gU]$/.test(unit);
  return isPartOfUnit || isApart || (amount.beforeLetter && unit === 'L') ? bare(amount, test) : undefined;
}

const asParts = (values: (MeasuredValue | undefined)[]): MeasuredValue[] | undefined =>
  values.every((value) => value !== undefined)
    ? values.map((value) => ({ ...value, isPart: true }))
    : undefined;

function ofPressure(
  [first, second]: Quantity,
  test: string | undefined,
  name: string,
): MeasuredValue[] | undefined {
  const unit = second.beforeLetter ? undefined : (second.unit ?? first.unit);
  if (first.number <= second.number || (unit && !/^(?:mm\[Hg\]|mm|kPa)$/.test(unit))) return undefined;
  const [systolic, diastolic] = PAIRS.get(test ?? '') ?? [];
  const inUnit = unit === 'mm' ? undefined : unit;
  const upper = ofTest({ ...first, unit: inUnit }, systolic, name);
  const lower = ofTest({ ...second, unit: inUnit }, diastolic, name);
  // A bound on a pressure is one on its first number.
  const isOwn = test === undefined || PAIRS.has(test);
  return upper && lower && [isOwn ? upper : { ...upper, isPart: true }, { ...lower, isPart: true }];
}

/** The tests that take one number each, in order. */
export const slotsOf = (tests: (string | undefined)[]): (string | undefined)[] =>
  tests.flatMap((test) => (test === 'hemoglobin-and-hematocrit' ? PAIRS.get(test)! : [test]));

/** One value for each of an entity's tests, as for "H&H 10/30". */
function ofSeveral(
  quantity: Quantity,
  tests: (string | undefined)[],
  name: string,
): MeasuredValue[] | undefined {
  // A hematocrit is about three times the hemoglobin, and is sometimes given first.
  const [{ number }, next] = quantity;
  if (
    tests[0] === 'hemoglobin' &&
    tests[1] === 'hematocrit' &&
    number < 70 &&
    next?.number > 1 &&
    number > next.number
  )
    return ofSeveral(quantity, tests.toReversed(), name);
  if (quantity.length === tests.length)
    return asParts(quantity.map((own, at) => ofTest(own, tests[at], name)));
  // "PT/INR 2.3" can only be an INR, whereas "BUN/Cr 20" may be their ratio.
  const isInr =
    quantity.length === 1 && tests.includes('international-normalized-ratio') && quantity[0].number < 7;
  return isInr ? asParts([ofTest(quantity[0], 'international-normalized-ratio', name)]) : undefined;
}

/** Undefined if the quantity cannot be a result of these tests, as a dose or an impossible number cannot. */
export function valuesIn(
  quantity: Quantity,
  tests: (string | undefined)[],
  name: string,
): MeasuredValue[] | undefined {
  const slots = slotsOf(tests);
  if (slots.length > 1) return ofSeveral(quantity, slots, name);
  const [test] = slots;
  const [first, second] = quantity;
  if (!second) {
    const value = ofTest(first, test === 'blood-pressure' ? PAIRS.get(test)![0] : test, name);
    return value && [value];
  }
  if (test === 'apgar-score') {
    const values = quantity.flatMap((own) => ofTest(own, test, name) ?? []);
    return values.length === quantity.length ? values : undefined;
  }
  const isPressure = test
    ? usualUnit(test) === 'mm[Hg]' && PAIRS.has(test)
    : /pressures?\b|\bbp\b/i.test(name);
  // A third number is the mean.
  if (isPressure && quantity.length <= 3) return ofPressure(quantity, test, name);
  const isOutOf =
    isScore(test, name) && quantity.length === 2 && (first.high ?? first.number) <= second.number;
  const value = isOutOf ? ofTest(first, test, name) : undefined;
  return value && [value];
}
