// What the columns of a table of results hold, by their headings.
import { MONTH } from './patterns.ts';

export type ColumnKind = 'result' | 'unit' | 'date' | 'moment' | 'other' | 'unknown';

const KINDS: [ColumnKind, RegExp][] = [
  [
    'other',
    /\b(?:ref|reference|range|normal|interval|limits?|goal|target|previous|prior|last|baseline|pred|predicted|lln|uln|flags?|status|comments?|notes?|dose|dosage|frequency|route|change|delta|code|id|low|high|min|max|due|price|qty)\b/i,
  ],
  ['unit', /^(?:units?|uom|units? of measure\w*)$/i],
  ['date', /\b(?:date|time|collected|drawn|when)\b/i],
  [
    'result',
    /\b(?:results?|values?|current|today|latest|now|observed|measured|actual|level|reading|score|discharge)\b/i,
  ],
  ['unknown', /^/],
];
const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';
const NAMED_MONTH = new RegExp(
  String.raw`(?:\b(\d\d?)\w{0,2}[ -])?\b(${MONTH})\b\.?(?:[ -](\d\d?)\b\w{0,2},?)?(?:[ -](\d{4}|\d\d)\b(?!:))?`,
  'i',
);

const fullYear = (year = '0'): number =>
  year.length === 2 ? Number(year) + (Number(year) < 70 ? 2000 : 1900) : Number(year);

/** Numbers that sort as the moment does, with the month first and with the day first. NaN where it cannot be so. */
function momentsOf(cell: string): [number, number] | undefined {
  const [, hours = 0, minutes = 0, half = ''] = /\b(\d\d?):(\d\d)(?::\d\d)?\s?([ap]m)?/i.exec(cell) ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const at = (year: number, month: number, day: number): number =>
    month > 12 || day > 31 ? NaN : ((year * 13 + month) * 32 + day) * 1440 + hour * 60 + Number(minutes);
  const both = (moment: number): [number, number] => [moment, moment];
  let match;
  if ((match = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)/.exec(cell)))
    return both(at(+match[1], +match[2], +match[3]));
  if (
    (match = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b/.exec(cell) ?? /^(\d\d?)\/(\d\d?)(?![\d/])/.exec(cell))
  )
    return [at(fullYear(match[3]), +match[1], +match[2]), at(fullYear(match[3]), +match[2], +match[1])];
  if ((match = NAMED_MONTH.exec(cell))) {
    const month = MONTHS.indexOf(match[2].slice(0, 3).toLowerCase()) / 3 + 1;
    const [day, year] = match[1] ? [match[1], match[4] ?? match[3]] : [match[3], match[4]];
    return both(at(fullYear(year), month, Number(day ?? 0)));
  }
  if ((match = /^(\d\d?)\/(\d{4})$/.exec(cell))) return both(at(+match[2], +match[1], 0));
  if ((match = /^(?:(?:post-?op\w* |hospital )?day|pod|week|month|visit) ?#?(\d+)$/i.exec(cell)))
    return both(Number(match[1]));
  if (/^(?:on |at )?(?:admission|admit|arrival)$/i.test(cell)) return both(-1);
  return /^\d\d?:\d\d/.test(cell) ? both(at(0, 0, 0)) : undefined;
}

export const isMoment = (cell: string): boolean =>
  momentsOf(cell)?.some((own) => !Number.isNaN(own)) ?? false;

export const kindOfColumn = (heading: string): ColumnKind =>
  isMoment(heading) && !KINDS[0][1].test(heading)
    ? 'moment'
    : KINDS.find(([, words]) => words.test(heading))![0];

/** The places of some dates or times, from the latest back. Undefined where that depends on whether days come first. */
export function latestFirst(cells: string[]): number[] | undefined {
  const moments = cells.map(momentsOf);
  const orders = [0, 1].flatMap((way) => {
    const own = moments.map((moment) => moment?.[way] ?? NaN);
    return own.some(Number.isNaN) ? [] : [[...own.keys()].sort((a, b) => own[b] - own[a] || b - a)];
  });
  // Dates stand in order, one way or the other. Those that do not have passed a new year, or were read the wrong way.
  const steady = orders.filter((order) =>
    order.every((place, at) => at === 0 || Math.abs(place - order[at - 1]) === 1),
  );
  const hasYears = cells.every((cell) => /\d{4}|\d[-/.]\d\d?[-/.]\d\d/.test(cell));
  const likely = steady.length > 0 || !hasYears ? steady : orders;
  return likely.every((order) => order[0] === likely[0][0]) ? likely.at(0) : undefined;
}
