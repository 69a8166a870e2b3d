// Dates as people and systems write them. A time of day is ignored, and so is its zone.
import type { DateOrder } from '../../contract/importing.ts';

/** YYYY-MM-DD under each order that gives a real day. */
export type DateReadings = Partial<Record<DateOrder, string>>;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = String.raw`(?:$|[T\s,:+Z-])`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)${TIME}`, 'i');
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:T?\d{2,6}(?:\.\d+)?)?(?:Z|[+-]\d{4})?$/;
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)${TIME}`, 'i');
const DAY_AND_NAME = new RegExp(
  String.raw`^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)${TIME}`,
  'i',
);
const NAME_AND_DAY = new RegExp(
  String.raw`^([a-z]{3,9})\.?[-/ ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4}|\d\d)${TIME}`,
  'i',
);
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;

function dayOf(yearText: string, month: number, day: string): string | undefined {
  const thisYear = new Date().getFullYear();
  // A note is not written in the future.
  const year = yearText.length > 2 ? +yearText : thisYear - ((thisYear - +yearText) % 100);
  const date = new Date(Date.UTC(year, month - 1, +day));
  const isReal =
    date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === +day;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}

const monthOf = (name: string): number =>
  MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** Undefined unless the value is one day whichever way it is read. */
export function plainDate(value: string | undefined): string | undefined {
  const text = value?.trim().replace(WEEKDAY, '') ?? '';
  const numbered = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (numbered) return dayOf(numbered[1], +numbered[2], numbered[3]);
  const dayFirst = DAY_AND_NAME.exec(text);
  const nameFirst = NAME_AND_DAY.exec(text);
  if (dayFirst) return dayOf(dayFirst[3], monthOf(dayFirst[2]), dayFirst[1]);
  return nameFirst ? dayOf(nameFirst[3], monthOf(nameFirst[1]), nameFirst[2]) : undefined;
}

export function readingsOf(value: string): DateReadings {
  const plain = plainDate(value);
  if (plain) return { 'day-first': plain, 'month-first': plain };
  const [, first, second, year] = YEAR_LAST.exec(value.trim().replace(WEEKDAY, '')) ?? [];
  return year ? { 'day-first': dayOf(year, +second, first), 'month-first': dayOf(year, +first, second) } : {};
}

/** What the values of one column show of its order. */
export class DateEvidence {
  readonly #shown = new Set<DateOrder>();
  #hasAmbiguous = false;

  add(value: string): void {
    const { 'day-first': dayFirst, 'month-first': monthFirst } = readingsOf(value);
    if (dayFirst && monthFirst) this.#hasAmbiguous ||= dayFirst !== monthFirst;
    else if (dayFirst ?? monthFirst) this.#shown.add(dayFirst ? 'day-first' : 'month-first');
  }

  /** `plain`: the order does not matter. `mixed`: some values show one order, and some the other. */
  get verdict(): DateOrder | 'plain' | 'ambiguous' | 'mixed' {
    if (this.#shown.size === 1) return [...this.#shown][0];
    if (!this.#hasAmbiguous) return 'plain';
    return this.#shown.size === 0 ? 'ambiguous' : 'mixed';
  }
}
