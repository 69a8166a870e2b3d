// An OBX segment's name and value in words, as a screen that shows the report has them.
import { firstDated } from '../dates.ts';
import {
  FLAGS,
  headingFrom,
  inBrackets,
  isGenericName,
  SECTION_NAMES,
  tidyName,
  type NamedValue,
} from '../reports/named-values.ts';
import type { Segment } from './segments.ts';

const TEXT_TYPES = ['TX', 'FT', 'ST', undefined];
/** Chapter 7's suffixes, which name the part of a report whatever the test's name. */
const SUFFIXES = new Map(
  Object.entries({
    IMP: 'Impression',
    REC: 'Recommendation',
    ADT: 'Addendum',
    MDT: 'Microscopic description',
    ANT: 'Anatomic site',
  }),
);
/** Where a sender gives a code and no name, a code that is plainly a heading. */
const HEADING_CODE =
  /^(?:\p{L}{2,}(?:[ _]\p{L}{2,})+|allerg(?:y|ies)|impressions?|findings|history|diagnos[ie]s|indications?|medications|assessment|plan|conclusions?|addendum|technique|comparison|recommendations?)$/iu;

export const typeOf = (observation: Segment): string | undefined => observation.component(2)?.toUpperCase();
export const isText = (observation: Segment): boolean => TEXT_TYPES.includes(typeOf(observation));
export const isNarrative = (observation: Segment): boolean =>
  isText(observation) || typeOf(observation) === 'ED';

const givenName = (observation: Segment): string | undefined =>
  observation.component(3, 2) ?? observation.component(3, 5) ?? observation.component(3, 9);

/** The name that a text stands under, if it has one that says anything. */
export function headingOf(observation: Segment): string | undefined {
  const [code, suffix = ''] = (observation.component(3) ?? '').split('&');
  const name =
    givenName(observation) ?? (HEADING_CODE.test(code) ? code.replaceAll('_', ' ') : SECTION_NAMES.get(code));
  return SUFFIXES.get(suffix.toUpperCase()) ?? headingFrom(name);
}

/** A number or an answer means nothing without its name, so here a code will do. */
export function labelOf(observation: Segment): string | undefined {
  const name = givenName(observation) ?? observation.component(3);
  return headingOf(observation) ?? (name && tidyName(name));
}

/** Such as "Negative" under the bare code HIV. The lines of a report share their code, or number it. */
export function isAnswer(observation: Segment): boolean {
  const code = observation.component(3) ?? '';
  const isShort = typeOf(observation) === 'ST' && /^[^\n]{0,30}[^\n.]$/.test(observation.text(5));
  return isShort && !givenName(observation) && /\p{L}{3}/u.test(code) && !isGenericName(code);
}

const coded = (parts: string[]): string => [8, 1, 4, 0, 3].map((at) => parts[at]).find(Boolean) ?? '';
const spaced = (parts: string[]): string => parts.filter(Boolean).join(' ');

function dated([value]: string[]): string {
  const { date, time } = firstDated([value]);
  return date ? spaced([date, time ?? '']) : value;
}

/** By data type, from the components of one repetition. */
const WORDINGS = new Map<string | undefined, (parts: string[]) => string>([
  ...['NM', 'SI', 'ID', 'IS', 'TN', 'MO', 'CQ', 'NA'].map((type) => [type, spaced] as const),
  ...['CE', 'CWE', 'CNE', 'CF'].map((type) => [type, coded] as const),
  ...['DT', 'DTM', 'TS'].map((type) => [type, dated] as const),
  [
    'TM',
    ([time]) => time.replace(/^(\d\d)(\d\d)(\d\d)?/, (_, h, m, s) => [h, m, s].filter(Boolean).join(':')),
  ],
  [
    'DR',
    (parts) =>
      parts
        .filter(Boolean)
        .map((part) => dated([part]))
        .join(' to '),
  ],
  ['NR', (parts) => parts.filter(Boolean).join('-')],
  // Two numbers with nothing between them must not become one.
  [
    'SN',
    ([comparator, first = '', between = '', second = '']) =>
      comparator.replace(/^=$/, '') + first + (between || (first && second && ' ')) + second,
  ],
  ...['PN', 'XPN'].map((type) => [type, ([family, given]: string[]) => spaced([given, family])] as const),
  ['XCN', ([id, family, given]) => spaced([given, family]) || id],
  ['XON', ([name]) => name],
]);

export const isValue = (observation: Segment): boolean => WORDINGS.has(typeOf(observation));

function unitOf(observation: Segment): string {
  const [code, text = ''] = observation.repetitions(6)[0].map((part) => part.trim());
  // The sender did not escape the sign in 10^9/L.
  if (/10$/.test(code) && /^-?\d/.test(text) && !text.startsWith('10')) return `${code}^${text}`;
  return /^\d*$/.test(code) ? text : code;
}

/** Its unit, its flags and its range. */
export function afterValue(observation: Segment): string {
  const unit = unitOf(observation);
  const flags = observation
    .repetitions(8)
    .map(([code, text]) => FLAGS.get(code.trim().toUpperCase()) ?? (text || code).trim());
  return (unit && ` ${unit}`) + inBrackets(flags, observation.text(7).trim());
}

export function valueOf(observation: Segment): string {
  const wording = WORDINGS.get(typeOf(observation))!;
  const values = observation.repetitions(5).map((parts) => wording(parts.map((part) => part.trim())));
  const value = values.filter(Boolean).join('; ');
  return value && value + afterValue(observation);
}

/** What the one who ordered a study wrote of the patient (OBR-13), and why it was ordered (OBR-31). */
export function reasonsFor(order: Segment | undefined): NamedValue[] {
  const wordsIn = (field: number): string[] =>
    (order?.repetitions(field) ?? [])
      .map((parts) => coded(parts.map((part) => part.trim())))
      .filter((text) => /\p{L}{2}/u.test(text));
  const [information, reasons] = [wordsIn(13), wordsIn(31)];
  return [
    { name: 'Clinical information', text: information.join('; ') },
    { name: 'Reason for study', text: reasons.filter((own) => !information.includes(own)).join('; ') },
  ].filter(({ text }) => text !== '');
}
