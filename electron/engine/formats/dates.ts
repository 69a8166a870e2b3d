// Dates and times of day as people and systems write them. Neither is ever moved to another zone.
import type { DateOrder } from '../../contract/importing.ts';

/** YYYY-MM-DD under each order that gives a real day. */
export type DateReadings = Partial<Record<DateOrder, string>>;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = String.raw`(?=$|[T\s,:+Z-])`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)${TIME}`, 'i');
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?=(?:T?\d{2,6}(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?$)/;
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
const DAY_ALONE = /^\d{1,4}[-/]\d\d?[-/]\d{1,4}$/;
const CLOCK =
  /^(\d\d?)(?:[:.h]?(\d\d)(?:[:.]?(\d\d)(?:[.,:](\d{1,9}))?)?)? ?(?:([ap])\.?m\b\.?)? ?(?:(Z|UTC|GMT)?(?:([+-])(\d\d?)(?::?(\d\d))?)?)(?:$|\s|\[|[a-z]{3,4}$)/i;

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

/** HH:MM, with its seconds and its offset from UTC where they are given. `value` is a date and a time, or a time. */
export function timeIn(value: string): string | undefined {
  const text = value.trim().replace(WEEKDAY, '');
  if (DAY_ALONE.test(text)) return undefined;
  const day = [YEAR_FIRST, COMPACT, DAY_AND_NAME, NAME_AND_DAY, YEAR_LAST]
    .map((pattern) => pattern.exec(text))
    .find((found) => found && Object.values(readingsOf(text)).some(Boolean));
  const rest = text.slice(day?.[0].length ?? 0).replace(/^(?:[T:]|,?\s+(?:at |- )?)/i, '');
  const [, hours, minutes, seconds, fraction, half, utc, sign, zoneHours, zoneMinutes = '00'] =
    CLOCK.exec(rest.replace(/\s+/g, ' ')) ?? [];
  // A number alone is a time only where it goes on from the digits of a date.
  const isClock = half || /^\d\d?:\d\d/.test(rest) || (day && (minutes || /^\d{10}/.test(text)));
  if (!hours || !isClock || +hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 59) return undefined;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const clock = [String(hour).padStart(2, '0'), minutes ?? '00', ...(seconds ? [seconds] : [])].join(':');
  const isOffset = sign && +zoneMinutes < 60 && 60 * +zoneHours + +zoneMinutes <= 14 * 60;
  const offset = isOffset ? `${sign}${zoneHours.padStart(2, '0')}:${zoneMinutes}` : utc && !sign ? 'Z' : '';
  return clock + (fraction ? `.${fraction}` : '') + offset;
}

/** The first of the values that is one day, with its own time. */
export function firstDated(values: (string | undefined)[]): { date?: string; time?: string } {
  const value = values.find(plainDate);
  return value === undefined ? {} : { date: plainDate(value), time: timeIn(value) };
}

/** A time from `timeIn` as HH:MM:SS, with any fraction, and its offset. */
export function clockAndOffset(time: string): { clock: string; offset: string } {
  const [clock] = time.split(/[Z+-]/);
  return { clock: clock.length > 5 ? clock : `${clock}:00`, offset: time.slice(clock.length) };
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
