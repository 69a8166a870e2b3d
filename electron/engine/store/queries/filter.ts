// What each entity filter means, as conditions on columns. `filter-sql.ts` writes them as SQL, and the block index tests them.
import type { EntityFilter } from '../../../contract/entities.ts';
import { assertions, statuses } from '../../../contract/records.ts';
import type { ValueFilter } from '../../measurements/filter.ts';
import { soughtTexts } from '../../text/word-search.ts';

/** The store's own filter, which can also ask for drugs alone. */
export interface SpanFilter extends EntityFilter {
  /** Only spans that a model took for drugs, or that have one of these labels. */
  drugs?: { labels: string[] };
  /** A span that has one of these concepts passes `text` too, whatever its words. */
  orConcepts?: string[];
  /** Only spans that are unlinked or doubtful, and that nobody has decided. */
  unsettled?: boolean;
  /** Only spans that have a value that passes. An empty filter passes any value. */
  measured?: ValueFilter;
  /** Only spans that have no assertion. */
  unasserted?: boolean;
  /** Only spans of the notes that have a doubtful word. */
  inDoubtfulNote?: boolean;
}

const noteColumns = ['type', 'day', 'patient'] as const;
/** These have few values. Spans that are alike in all of them are of one kind. */
export const kindColumns = [
  'label',
  'assertion',
  'section',
  'status',
  'historical',
  'isDrug',
  'unsettled',
] as const;
export type KindColumn = (typeof kindColumns)[number];
export type Column =
  | (typeof noteColumns)[number]
  | KindColumn
  | 'mention'
  | 'heading'
  | 'concept'
  | 'measured'
  | 'confidence'
  | 'doubtful'
  | 'inDoubtfulNote';
export type Value = string | number | null;

/** A missing value passes only `noneOf`. `words` are texts as a user typed them, of which one must be found. */
export type Comparison =
  | { column: Column; operator: 'oneOf' | 'noneOf'; operand: (string | number)[]; ignoreCase?: true }
  | { column: Column; operator: 'atLeast' | 'atMost'; operand: number }
  | { column: Column; operator: 'words'; operand: string[] }
  | { column: 'concept'; operator: 'hasOneOf'; operand: string[] }
  | { column: 'measured'; operator: 'hasValue'; operand: ValueFilter };
export type Condition = Comparison | { anyOf: Comparison[] };

/** 2024-03-31 is 20240331. */
export const dayNumber = (date: string): number => Number(date.replaceAll('-', ''));

/** As SQLite's `lower` and `NOCASE`, which change ASCII letters alone. */
export const lowerAscii = (text: string): string =>
  text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

function oneOf(column: Column, operand: (string | number)[]): Comparison {
  return { column, operator: 'oneOf', operand };
}

const withConcept = (operand: string[]): Comparison => ({ column: 'concept', operator: 'hasOneOf', operand });

function words(column: Column, typed: string | string[]): Comparison[] {
  const operand = soughtTexts(typed);
  return operand.length > 0 ? [{ column, operator: 'words', operand }] : [];
}

const inactive = statuses.filter((status) => status !== 'active');

type Filters = Required<SpanFilter>;
const FILTERS: { [Name in keyof Filters]: (value: Filters[Name], filter: SpanFilter) => Condition[] } = {
  labels: (names) => [oneOf('label', names)],
  drugs: ({ labels }) => [{ anyOf: [oneOf('isDrug', [1]), oneOf('label', labels)] }],
  concepts: (keys) => [withConcept(keys)],
  unsettled: (isWanted) => (isWanted ? [oneOf('unsettled', [1])] : []),
  measured: (operand) => [{ column: 'measured', operator: 'hasValue', operand }],
  text: (typed, { orConcepts = [] }) =>
    words('mention', typed).map((own) =>
      orConcepts.length > 0 ? { anyOf: [own, withConcept(orConcepts)] } : own,
    ),
  // These only say how `text` is taken.
  orConcepts: () => [],
  exactText: () => [],
  headings: (typed) => words('heading', typed),
  minConfidence: (operand) => (operand > 0 ? [{ column: 'confidence', operator: 'atLeast', operand }] : []),
  assertions: (names) => [oneOf('assertion', names)],
  unasserted: (isWanted) =>
    isWanted ? [{ column: 'assertion', operator: 'noneOf', operand: [...assertions] }] : [],
  statuses: (names) => [oneOf('status', names)],
  affirmed: (isWanted) =>
    isWanted
      ? [oneOf('assertion', ['present']), { column: 'status', operator: 'noneOf', operand: inactive }]
      : [],
  historical: (isPast) => [oneOf('historical', [Number(isPast)])],
  doubtful: (isWanted) => (isWanted ? [oneOf('doubtful', [1])] : []),
  inDoubtfulNote: (isWanted) => (isWanted ? [oneOf('inDoubtfulNote', [1])] : []),
  sections: (operand) => [{ column: 'section', operator: 'oneOf', operand, ignoreCase: true }],
  notSections: (operand) => [{ column: 'section', operator: 'noneOf', operand, ignoreCase: true }],
  types: (operand) => [{ column: 'type', operator: 'oneOf', operand, ignoreCase: true }],
  from: (date) => [{ column: 'day', operator: 'atLeast', operand: dayNumber(date) }],
  to: (date) => [{ column: 'day', operator: 'atMost', operand: dayNumber(date) }],
  patient: (patient) => [oneOf('patient', [patient])],
};

function conditionsFor<Name extends keyof Filters>(
  name: Name,
  value: Filters[Name] | undefined,
  filter: SpanFilter,
): Condition[] {
  const isUnset = value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
  return isUnset ? [] : FILTERS[name](value, filter);
}

export const comparisonsIn = (condition: Condition): Comparison[] =>
  'anyOf' in condition ? condition.anyOf : [condition];

export const isAbout = (condition: Condition, columns: readonly Column[]): boolean =>
  comparisonsIn(condition).every(({ column }) => columns.includes(column));

/** An entity passes if it meets all of `spans`, and its note all of `notes`. */
export type CompiledFilter = Record<'spans' | 'notes', Condition[]>;

export function compileFilter(filter: SpanFilter): CompiledFilter {
  const names = Object.keys(FILTERS) as (keyof Filters)[];
  const conditions = names.flatMap((name) => conditionsFor(name, filter[name], filter));
  return {
    spans: conditions.filter((condition) => !isAbout(condition, noteColumns)),
    notes: conditions.filter((condition) => isAbout(condition, noteColumns)),
  };
}

/** Entries are not stored, so no query can tell which have a doubtful field. This passes every drug that may. */
export function widenedForEntries({ doubtful, ...filter }: EntityFilter): SpanFilter {
  return doubtful ? { ...filter, inDoubtfulNote: true } : filter;
}

/** False for a filter that asks only about the note, such as its patient or date. */
export const asksOfEntities = (filter: EntityFilter): boolean => compileFilter(filter).spans.length > 0;
