// Excel's day numbers, in which 45365.5 is noon on 14 March 2024.

export const DAYS_FROM_1900_TO_1904 = 1462;
const DAY_OF_1970 = 25_569;
const SECONDS_IN_A_DAY = 86_400;
const FIVE_DIGITS = /^[1-9]\d{4}(?:[.,]\d{1,20})?$/;
/** With a separator after its thousands, as in 45,365.50 or 45.365,50. */
const GROUPED = /^([1-9]\d)([,.'’\s])(\d{3}(?:(?!\2)[.,]\d{1,20})?)$/;
/** With fewer digits than these, the day itself was rounded. */
const SCIENTIFIC = /^[1-9][.,]\d{4,20}E\+0?4$/i;
const LEAST_TO_JUDGE_A_COLUMN = 3;

/** As YYYY-MM-DD HH:MM:SS. A whole number is a day alone, and one below 1 a time alone. */
export function momentOf(days: number, firstDay = 0): string {
  // A fraction is seldom exact, but 23:59:59.7 must not be rounded into the next day.
  const seconds = Math.floor(days * SECONDS_IN_A_DAY + 0.05);
  const moment = new Date(1000 * (seconds + (firstDay - DAY_OF_1970) * SECONDS_IN_A_DAY));
  if (!(days >= 0 && moment.getUTCFullYear() <= 9999)) return String(days);
  const [day, time] = moment.toISOString().slice(0, 19).split('T');
  return days < 1 ? time : seconds % SECONDS_IN_A_DAY === 0 ? day : `${day} ${time}`;
}

/** As a column's number format may have written it. */
const plainNumber = (value: string): string =>
  SCIENTIFIC.test(value) ? String(Number(value.replace(',', '.'))) : value.replace(GROUPED, '$1$3');

/** Only from 1970 to next year: SAS and MUMPS count from other days, and their numbers fall outside that. */
export function fromDayNumber(given: string, firstDay = 0): string | undefined {
  const value = plainNumber(given);
  if (!FIVE_DIGITS.test(value)) return undefined;
  const days = Number(value.replace(',', '.'));
  const today = DAY_OF_1970 + Date.now() / 1000 / SECONDS_IN_A_DAY;
  return days + firstDay >= DAY_OF_1970 && days + firstDay < today + 366
    ? momentOf(days, firstDay)
    : undefined;
}

/** False for a column of ids, or of dates such as 31424, some of which pass for day numbers by chance. */
export function mayBeDayNumbers(values: string[], firstDay = 0): boolean {
  const numbers = values.map(plainNumber).filter((value) => /^[1-9]\d{4,5}(?:[.,]\d+)?$/.test(value));
  const others = numbers.filter((value) => !fromDayNumber(value, firstDay)).length;
  return others < LEAST_TO_JUDGE_A_COLUMN || others < numbers.length / 2;
}
