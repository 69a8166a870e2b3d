// The result that follows a test's name in a sentence or a run of results.
import type { MeasuredValue } from '../../../contract/concepts/values.ts';
import type { Range } from '../../text/document.ts';
import { wordSet } from '../../text/word-set.ts';
import { plausibleRanges } from '../tests.ts';
import { isAfterFrom, isNoResult, isOfChange } from './context.ts';
import { valuesIn } from './fitting.ts';
import {
  CHANGES,
  GOALS,
  leadAt,
  momentAfter,
  QUALITIES,
  RANGING,
  timeAfter,
  VERBS,
  type Lead,
} from './leads.ts';
import type { Subject } from './names.ts';
import { afterSpace, matchAt, sticky } from './patterns.ts';
import type { Quantity } from './quantities.ts';
import { latestFirst } from './table-columns.ts';

export interface Reading {
  values: MeasuredValue[];
  place: Range;
}

export const placeOf = (quantity: Quantity): Range => [quantity[0].start, quantity.at(-1)!.end];
const endOfLead = ({ quantity }: Lead): number => quantity.at(-1)!.end;

const ENDS_A_RESULT = sticky(String.raw`[^\S\n]*(?:$|[\n\t.,;:()[\]*↑↓→<>!-]|
  (?:and|with|which|that|but|on|in|at|to|as|by|for|from|after|before|while|when|today|yesterday|this|last|now|per|down|up|is|was|
  during|despite|consistent|indicating|suggesting|so|high|low|normal|h|l|then|since|over|upon|range|[a-z]{4,}ly)\b)`);
/** Whether no noun follows, as one does in "79 segs". */
export const isClosed = (text: string, end: number): boolean => matchAt(ENDS_A_RESULT, text, end) !== null;

const LINKS = wordSet('at of to from between : = , ( → - – —');
const PAST = wordSet('was were had showed revealed measured remained came found noted');
const EARLIER = wordSet('from previously baseline last initially');
const BREAKS = wordSet(', ; ( and but');
/** These lead to a noun as often as to a result, as in "showed a 4 cm mass". */
const BEFORE_NOUNS = wordSet('a an has showed shows revealed reveals');

const hasAny = (words: string[], list: Set<string>): boolean => words.some((word) => list.has(word));
const isLink = (word: string): boolean => LINKS.has(word) || VERBS.has(word);
/** Whether its words show that the test was done. */
export const isPast = ({ words }: Lead): boolean => hasAny(words, PAST) || words.includes('now');

type Role = 'result' | 'earlier' | 'goal';

/** What the words before a number make of it. */
export function roleOf(text: string, { words, quantity }: Lead, { span, tests }: Subject): Role {
  const [{ high, comparator }] = quantity;
  const lastOf = (isIt: (word: string) => boolean): number => words.findLastIndex(isIt);
  if (lastOf((word) => GOALS.has(word)) > words.lastIndexOf('now')) return 'goal';
  const link = lastOf(isLink);
  const isChange = hasAny(words, CHANGES) || isOfChange(text, span);
  if (words[link] === 'to') {
    const isReached = isChange || hasAny(words, VERBS) || hasAny(words, QUALITIES) || words.includes('back');
    return isReached || words.includes('close') || tests[0] === 'body-temperature' ? 'result' : 'goal';
  }
  if (words[link] === 'from' && !hasAny(words, RANGING)) return high && !isChange ? 'result' : 'earlier';
  // "Up 2 pounds" and "a drop in hemoglobin of 2" give a difference.
  if (lastOf((word) => CHANGES.has(word)) > Math.max(link, words.lastIndexOf('now'))) return 'earlier';
  if (isAfterFrom(text, span) || (isOfChange(text, span) && words[link] !== 'at')) return 'earlier';
  if (high === undefined && !comparator) return 'result';
  const normal = lastOf((word) => word === 'normal' || word === 'therapeutic');
  if (normal >= 0 && (RANGING.has(words[normal + 1]) || words[normal - 1] === '(')) return 'goal';
  if (tests[0]?.endsWith('ejection-fraction')) return 'result';
  const isReference = normal >= 0 ? words[link] !== 'at' : words[link] === '(' && !comparator;
  return isReference ? 'goal' : 'result';
}

function valuesOf(lead: Lead, { tests, name }: Subject, earlierUnit?: string): MeasuredValue[] | undefined {
  const [first, ...rest] = lead.quantity;
  const [test] = tests;
  const canBeNegative =
    !test || test === 'body-temperature'
      ? lead.isNegative === 'surely'
      : plausibleRanges.get(test)?.some(({ least }) => least < 0);
  const amounts = [lead.isNegative && canBeNegative ? { ...first, number: -first.number } : first, ...rest];
  const unit = amounts.some((own) => own.unit) ? undefined : (lead.unit ?? earlierUnit);
  return valuesIn(unit ? amounts.map((own) => ({ ...own, unit })) : amounts, tests, name);
}

/** Whether the number belongs to the name, and not to the words after it. */
function isOwn(text: string, lead: Lead, { tests }: Subject, limit: number): boolean {
  const { words, quantity } = lead;
  const end = endOfLead(lead);
  const isKnown = tests.some(Boolean);
  if (hasAny(words, BREAKS)) {
    // In "sodium, and 4.0" the number is another's.
    const isLinked =
      hasAny(words, VERBS) ||
      hasAny(words, QUALITIES) ||
      words.some((word) => /^(?:at|to|:|now)$/.test(word));
    return isClosed(text, end) && (isLinked || (words.length === 1 && (isKnown || words[0] === '(')));
  }
  // A hyphen joins a number to the name of a device or an isotope.
  if (!isKnown && /\w-$/.test(text.substr(quantity[0].start - 2, 2))) return false;
  const isOpen = quantity[0].unit
    ? !isKnown && hasAny(words, BEFORE_NOUNS)
    : !isKnown || quantity[0].form === 'words';
  return (
    !isOpen || isClosed(text, end) || afterSpace(text, end) === limit || /^\s+[A-Z]/.test(text.substr(end, 4))
  );
}

/** The ">" of "9.8 > 7.1" is an arrow. */
function sequelAt(text: string, before: Lead, limit: number): Lead | undefined {
  const end = endOfLead(before);
  const arrow = /^ ?>+/.exec(text.substr(end, 4))?.[0];
  return arrow ? leadAt(text, end + arrow.length, limit, ['→']) : leadAt(text, end, limit);
}

/** How a number stands to the one before it. */
function relationOf(text: string, before: Lead, next: Lead, role: Role): 'later' | 'listed' | undefined {
  const { words } = next;
  if (hasAny(words, GOALS) || words.at(-1) === 'from') return undefined;
  const time = timeAfter(text, endOfLead(next));
  if (role === 'goal') return words.includes('now') || time === 'now' ? 'later' : undefined;
  const link = words.findLast(isLink);
  if (link === '→' || (link === 'to' && (role === 'earlier' || hasAny(words, CHANGES) || words.length === 1)))
    return 'later';
  // "Today it is up 2 pounds" gives a difference.
  if (
    words.findLastIndex((word) => CHANGES.has(word)) > words.findLastIndex(isLink) ||
    hasAny(words, EARLIER)
  )
    return undefined;
  const timeBefore =
    timeAfter(text, endOfLead(before)) ?? before.words.findLast((word) => word === 'now' || word === 'then');
  // "7.1 today and 9.8 yesterday" has the present value first.
  if (timeBefore === 'now') return words.slice(1).includes('now') && time !== 'then' ? 'later' : undefined;
  if (words.includes('now') || time === 'now' || (role === 'earlier' && link === 'at')) return 'later';
  if (timeBefore === 'then' && link === 'is') return 'later';
  if (!timeBefore && (time === 'then' || words.includes('then'))) return undefined;
  const isList = words.every((word) => [',', 'and', 'aside', 'then'].includes(word));
  if (!isList || !words.some((word) => word === ',' || word === 'and')) return undefined;
  if (time !== 'then') return 'listed';
  const moments = [before, next].map((lead) => momentAfter(text, endOfLead(lead)));
  return latestFirst(moments)?.[0] === 0 ? undefined : 'later';
}

export const MOST_IN_A_SERIES = 12;
export const SERIAL =
  /(?:troponin|sugar|glucose|level|reading|score|value|inr|psa|creatinine|pressure)s$|^serial|apgar/i;

const withUnitOf = (value: MeasuredValue, { unit }: MeasuredValue): MeasuredValue =>
  unit === undefined ? value : { ...value, unit: value.unit ?? unit };

/** For "120/80 to 140/90". */
function rangesOf(lows: MeasuredValue[], highs: MeasuredValue[]): MeasuredValue[] {
  return highs.map((own, at) => {
    const [number, high] = [lows[at]?.number ?? own.number, own.high ?? own.number].sort((a, b) => a - b);
    return high > number ? { ...own, number, high } : own;
  });
}

/** Of a change, it gives the last value. `limit` is where the next test's name starts. */
export function resultAfter(text: string, subject: Subject, limit: number): Reading | undefined {
  const { span, tests, name } = subject;
  const first = leadAt(text, subject.end, limit, isAfterFrom(text, span) ? ['from'] : []);
  if (!first || !isOwn(text, first, subject, limit)) return undefined;
  if (isNoResult(text, span, first.quantity, subject.isReported || isPast(first))) return undefined;
  let role = roleOf(text, first, subject);
  let values: MeasuredValue[] | undefined = role === 'result' ? valuesOf(first, subject) : [];
  let place = placeOf(first.quantity);
  const listed: MeasuredValue[] = [];
  for (let lead = first, count = 0; values && count < MOST_IN_A_SERIES; count++) {
    const next = sequelAt(text, lead, limit < place[0] ? text.length : limit);
    const relation = next && relationOf(text, lead, next, role);
    if (!next || !relation) break;
    const end = endOfLead(next);
    const isSure = isClosed(text, end) || next.words.includes('→') || role === 'earlier';
    const { unit } = values.at(0) ?? lead.quantity[0];
    const more: MeasuredValue[] | undefined = isSure ? valuesOf(next, subject, unit) : undefined;
    if (!more || (!tests.some(Boolean) && more[0].unit !== unit && unit !== undefined)) {
      // It has changed to something that cannot be read, so the first value is not the present one.
      if (next.words.at(-1) === '→') return undefined;
      break;
    }
    if (relation === 'later') {
      const isRange: boolean = more.length === 2 && role === 'result' && String(next.words) === 'to';
      // "From 121 to 128 to 134" is a series, but a fraction is given as a range.
      const isSeries: boolean =
        role === 'earlier' && more[0].unit !== '%' && /\sto\s/.test(text.slice(...placeOf(next.quantity)));
      values = isRange
        ? rangesOf(values, more)
        : isSeries
          ? more.map(({ high, ...own }) => ({ ...own, number: high ?? own.number }))
          : more;
      place = [isRange ? place[0] : next.quantity[0].start, end];
      [role, listed.length] = ['result', 0];
    } else {
      if (role !== 'result' || more.length > 1 || values.some(({ isPart }) => isPart)) break;
      listed.push(...more);
      // A list counts once "and" has closed it, since a run can go on with a number that has lost its name.
      if (next.words.includes('and') || SERIAL.test(name)) {
        values = [...values, ...listed.splice(0)].map((own) => withUnitOf(own, more[0]));
        place = [place[0], end];
      }
    }
    lead = next;
  }
  return values && role === 'result' ? { values, place } : undefined;
}
