// A note's time of day, which stands in its date's cell or in a column of its own.
import { readingsOf, timeIn } from '../dates.ts';
import { keyOf } from './columns.ts';

/** The likeliest first. None of them is the time at which a row was stored or sent. */
const NAMES =
  'notetime notedatetime notedttm charttime documenttime reporttime servicetime contacttime encountertime visittime timeofday time datetime'.split(
    ' ',
  );

export function timeColumnOf(columns: string[], datePlace: number | undefined): number | undefined {
  const keys = columns.map((name, at) => (at === datePlace || name.length > 100 ? '' : keyOf(name)));
  return NAMES.map((name) => keys.indexOf(name)).find((place) => place >= 0);
}

/** `beside` is the value in the time's column. It counts unless it names another day than the note's. */
export function timeOfRow(date: string | undefined, dated = '', beside = ''): string | undefined {
  if (!date) return undefined;
  const own = timeIn(dated);
  if (own || beside === '') return own;
  const days = Object.values(readingsOf(beside));
  return days.length === 0 || days.includes(date) ? timeIn(beside) : undefined;
}
