// The results of tests.
import { z } from 'zod';

export const comparators = ['<', '<=', '>', '>='] as const;
export type Comparator = (typeof comparators)[number];

export interface Value {
  /** For a range, its lower end. */
  number: number;
  /** In UCUM. It is left out where the note gives none. */
  unit?: string;
  comparator?: Comparator;
  high?: number;
}

export interface MeasuredValue extends Value {
  /** The built-in vocabulary's code for what this number measures, where that is known. */
  test?: string;
  /** It is one side of a pair such as a blood pressure, and so no value of its entity's own concept. */
  isPart?: true;
  /** A fluid, such as urine, in which a test of the blood was done. */
  specimen?: string;
}

export const bounds = z.object({
  above: z.number().optional(),
  below: z.number().optional(),
  atLeast: z.number().optional(),
  atMost: z.number().optional(),
});
export type Bounds = z.infer<typeof bounds>;

const UNIT_NAMES: Record<string, string> = {
  '1': '',
  Cel: '°C',
  '[degF]': '°F',
  deg: '°',
  '[lb_av]': 'lb',
  '[oz_av]': 'oz',
  '[stone_av]': 'st',
  '[in_i]': 'in',
  '[ft_i]': 'ft',
  "[hnsf'U]": 'HU',
  "[wood'U]": 'Wood units',
  '[pH]': '',
  '{INR}': '',
  '{score}': '',
  '{ratio}': '',
};

/** A UCUM code as clinicians write it. A score and a ratio have no name. */
export function unitName(unit = ''): string {
  if (Object.hasOwn(UNIT_NAMES, unit)) return UNIT_NAMES[unit];
  return unit
    .replace(/\bu(?=g\b|L\b|mol\b|kat\b|U\b|V\b|\[IU)/g, 'µ')
    .replace(/^10\*/, '×10^')
    .replace(/\b([mu]?)eq\b/, '$1Eq')
    .replace('mosm', 'mOsm')
    .replace(/[[\]{}]/g, '')
    .replaceAll('_', ' ')
    .replace(/m2\b/g, 'm²')
    .replace(/m3\b/g, 'm³');
}

let format: Intl.NumberFormat | undefined;

const numberText = (number: number): string =>
  (format ??= new Intl.NumberFormat('en', { maximumFractionDigits: 9, useGrouping: 'min2' })).format(number);

const COMPARATOR_SIGNS: Record<Comparator, string> = { '<': '<', '<=': '≤', '>': '>', '>=': '≥' };

function amountText({ number, comparator, high }: Value): string {
  const range = high === undefined ? '' : `${number < 0 ? ' to ' : '–'}${numberText(high)}`;
  return `${comparator ? COMPARATOR_SIGNS[comparator] : ''}${numberText(number)}${range}`;
}

/** As in "<0.04 ng/mL" or "55–60%". */
export function valueText(value: MeasuredValue): string {
  const unit = unitName(value.unit);
  const specimen = value.specimen ? ` (${value.specimen})` : '';
  return `${amountText(value)}${/^(?:%|°$|\/|$)/.test(unit) ? '' : ' '}${unit}${specimen}`;
}

/** All of an entity's, with a pair as in "120/80 mmHg". */
export function valuesText(values: MeasuredValue[] = []): string {
  const [first, second] = values;
  return values.length === 2 && second.isPart && first.unit === second.unit
    ? `${amountText(first)}/${valueText(second)}`
    : values.map(valueText).join(', ');
}

/** A range is compared and charted by its middle. */
export const middleOf = ({ number, high = number }: Value): number =>
  Number(((number + high) / 2).toPrecision(12));
