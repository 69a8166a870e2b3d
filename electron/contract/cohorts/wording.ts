// A cohort's criteria in words, for the attrition chart, the export's columns and the window.
import { valueText } from '../concepts/values.ts';
import { plural } from '../quantities.ts';
import { statusNames } from '../records.ts';
import { assertionNames } from '../rules.ts';
import type { AttritionStep } from './cohorts.ts';
import {
  isCriterion,
  lists,
  type ClinicalEvent,
  type CohortDefinition,
  type Criterion,
  type Direction,
  type List,
  type Part,
  type Within,
} from './definition.ts';

export const boundNames = { above: 'above', atLeast: 'at least', below: 'below', atMost: 'at most' };
export type Bound = keyof typeof boundNames;

export const directionNames: Record<Direction, string> = {
  after: 'after',
  before: 'before',
  of: 'before or after',
};

const either = (names: string[] | undefined): string | undefined => names?.join(' or ');

function boundsText(event: ClinicalEvent, unit: string | undefined): string {
  return Object.entries(boundNames)
    .filter(([bound]) => event[bound as Bound] !== undefined)
    .map(([bound, words]) => `${words} ${valueText({ number: event[bound as Bound]!, unit })}`)
    .join(' and ');
}

/** All that it asks beyond its concept and its bounds. */
export function qualifiersOf(event: ClinicalEvent): string[] {
  const { assertion, status, historical, section, notSection, type, from, to } = event;
  return [
    either(assertion?.map((own) => assertionNames[own].toLowerCase())),
    either(status?.map((own) => statusNames[own].toLowerCase())),
    historical === true && 'historical',
    historical === false && 'in this episode',
    section && `under ${either(section)}`,
    notSection && `not under ${either(notSection)}`,
    type && `in a note of type ${either(type)}`,
    from && to ? `from ${from} to ${to}` : from ? `from ${from}` : to && `up to ${to}`,
  ].filter((words) => typeof words === 'string');
}

export function countsOf({ minNotes = 1, minMentions = 1 }: Criterion): string[] {
  return [
    minNotes > 1 && `in at least ${plural(minNotes, 'note')}`,
    minMentions > 1 && `at least ${plural(minMentions, 'mention')}`,
  ].filter((words) => typeof words === 'string');
}

export function eventText(event: ClinicalEvent, conceptName: string, unit: string | undefined): string {
  return [`${conceptName} ${boundsText(event, unit)}`.trim(), ...qualifiersOf(event)].join(', ');
}

export function withinText({ days, minDays = 0 }: Within, direction: Direction, other: string): string {
  if (days === 0) return `on the same day as ${other}`;
  const span = minDays > 0 ? `${minDays} to ${plural(days, 'day')}` : `within ${plural(days, 'day')}`;
  return `${span} ${directionNames[direction]} ${other}`;
}

export function listText(list: List, parts: Part[], nameOf: (criterion: Criterion) => string): string {
  const texts = parts.map((part) => {
    const text = partText(part, nameOf);
    const isCompound = isCriterion(part) ? /,| (?:and|or) /.test(text) : !part.name;
    return isCompound && parts.length > 1 ? `(${text})` : text;
  });
  return list === 'none' ? `without ${texts.join(' or ')}` : texts.join(list === 'all' ? ' and ' : ' or ');
}

export function partText(part: Part, nameOf: (criterion: Criterion) => string): string {
  if (isCriterion(part)) return nameOf(part);
  const own = lists.filter((list) => part[list]?.length);
  const texts = own.map((list) => {
    const text = listText(list, part[list]!, nameOf);
    return list === 'any' && own.length > 1 ? `(${text})` : text;
  });
  return part.name ?? texts.join(', ');
}

/** As a line of the attrition chart. */
export function stepText({ step, criterion }: AttritionStep): string {
  if (step === 'start' || step === 'unread' || step === 'review') return criterion;
  return `${step === 'none' ? 'Without' : 'With'} ${criterion}`;
}

/** For the audit log. */
export const cohortTitle = ({ name, corpus }: CohortDefinition): string =>
  `${name ? `The cohort ${name}` : 'A cohort'} of ${corpus}`;
