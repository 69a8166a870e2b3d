// A test's result in a sentence or a run of results.
import type { MeasuredValue } from '../../../contract/concepts/values.ts';
import type { Range } from '../../text/document.ts';
import { wordSet } from '../../text/word-set.ts';
import { plausibleRanges, usualUnit } from '../tests.ts';
import { isNoResult, isOfChange } from './context.ts';
import { slotsOf, valuesIn } from './fitting.ts';
import { CHANGES, GOALS, leadAt, QUALITIES, RANGING, timeAfter, VERBS, type Lead } from './leads.ts';
import type { Subject } from './names.ts';
import { afterSpace, endOf, matchAt, sticky } from './patterns.ts';
import { quantityAt, type Quantity } from './quantities.ts';

export interface Reading {
  values: MeasuredValue[];
  place: Range;
  /** Where the last number that was looked at ends. No other test may take one before it. */
  reached: number;
}

export const placeOf = (quantity: Quantity): Range => [quantity[0].start, quantity.at(-1)!.end];
const endOfLead = ({ quantity }: Lead): number => quantity.at(-1)!.end;

const ENDS_A_RESULT = sticky(String.raw`[^\S\n]*(?:$|[\n.,;:()[\]*↑↓→<!-]|
  (?:and|with|which|that|but|on|in|at|to|as|by|for|from|after|before|while|when|today|yesterday|this|last|now|per|down|up|is|was|
  during|despite|respectively|consistent|indicating|suggesting|so|high|low|normal|h|l|then)\b)`);
/** Whether no noun follows, as one does in "79 segs". */
export const isClosed = (text: string, end: number): boolean => matchAt(ENDS_A_RESULT, text, end) !== null;

const LINKS = wordSet('at of to from between : = , ( → - – —');
const PAST = wordSet('was were had showed revealed measured remained came found noted then');
const EARLIER = wordSet('from previously baseline last initially');

type Role = 'result' | 'earlier' | 'goal' | 'none';

/** What the words before a number make of it. */
function roleOf({ words, quantity }: Lead, { tests }: Subject): Role {
  const [{ high, comparator }] = quantity;
  const lastOf = (isIt: (word: string) => boolean): number => words.findLastIndex(isIt);
  if (lastOf((word) => GOALS.has(word)) > words.lastIndexOf('now')) return 'goal';
  const link = lastOf((word) => LINKS.has(word) || VERBS.has(word));
  const isRanging = words.some((word) => RANGING.has(word));
  if (words[link] === 'from' && !isRanging) return 'earlier';
  // "Up 2 pounds" gives a difference, and "to 7" with no change before it gives an aim.
  if (lastOf((word) => CHANGES.has(word)) > link && words.at(-1) !== 'now') return 'none';
  const isReached = (word: string): boolean =>
    CHANGES.has(word) || VERBS.has(word) || QUALITIES.has(word) || word === 'close' || word === 'back';
  if (words[link] === 'to' && !words.some(isReached) && tests[0] !== 'body-temperature') return 'none';
  if (words[link] === 'be' && !words.some((word) => word !== 'be' && isReached(word))) return 'none';
  if (high === undefined && !comparator) return 'result';
  const normal = lastOf((word) => word === 'normal' || word === 'therapeutic');
  if (normal >= 0 && RANGING.has(words[normal + 1])) return 'goal';
  if (tests[0]?.endsWith('ejection-fraction')) return words[normal - 1] === '(' ? 'goal' : 'result';
  const isReference = normal >= 0 ? words[link] !== 'at' : words[link] === '(' && !comparator;
  return isReference ? 'goal' : 'result';
}

function valuesOf(lead: Lead, { tests, name }: Subject, earlierUnit?: string): MeasuredValue[] | undefined {
  const [first, ...rest] = lead.quantity;
  const canBeNegative = tests[0] === undefined || plausibleRanges.get(tests[0])?.[0].least! < 0;
  const number = lead.isNegative && canBeNegative ? -first.number : first.number;
  const amounts = [{ ...first, number }, ...rest];
  const unit = amounts.some((own) => own.unit) ? undefined : (lead.unit ?? earlierUnit);
  return valuesIn(unit ? amounts.map((own) => ({ ...own, unit })) : amounts, tests, name);
}

/** How a number stands to the one before it. */
function sequelOf(text: string, before: Lead, next: Lead, role: Role): 'later' | 'listed' | undefined {
  const { words } = next;
  const has = (list: Set<string>): boolean => words.some((word) => list.has(word));
  if (has(GOALS) || words.at(-1) === 'from') return undefined;
  const time = timeAfter(text, endOfLead(next));
  if (role === 'goal') return words.includes('now') || time === 'now' ? 'later' : undefined;
  const link = words.findLast((word) => LINKS.has(word) || VERBS.has(word));
  if (link === '→' || (link === 'to' && (role === 'earlier' || has(CHANGES) || words.length === 1)))
    return 'later';
  if (has(EARLIER)) return undefined;
  // "7.1 today and 9.8 yesterday" has the present value first.
  const isFirstNow = before.words.includes('now') || timeAfter(text, endOfLead(before)) === 'now';
  if (isFirstNow) return words.slice(1).includes('now') && time !== 'then' ? 'later' : undefined;
  if (words.includes('now') || time === 'now' || (role === 'earlier' && link === 'at')) return 'later';
  const isList = words.every((word) => [',', 'and', 'aside', 'then'].includes(word));
  return isList && words.some((word) => word === ',' || word === 'and') ? 'listed' : undefined;
}

const MOST_IN_A_SERIES = 12;
const SERIAL =
  /(?:apgar|troponin|sugar|glucose|level|reading|score|value|inr|psa|creatinine|pressure)s$|^serial|^apgar/i;

/** The result that follows the name. Of a change, it is the last value. `limit` is where the next test's name starts. */
export function resultAfter(text: string, subject: Subject, limit: number): Reading | undefined {
  const { span, tests, name } = subject;
  const first = leadAt(text, subject.end, limit);
  if (!first) return undefined;
  const isKnown = tests.some(Boolean);
  const isLoose = first.words.some((word) => [',', ';', 'and', 'but'].includes(word));
  const [{ unit, form }] = first.quantity;
  const needsEnd = isLoose || (!unit && (!isKnown || form === 'words'));
  const isRun =
    !isLoose &&
    (afterSpace(text, endOfLead(first)) === limit || /^\s+[A-Z]/.test(text.substr(endOfLead(first), 4)));
  if (needsEnd && !isClosed(text, endOfLead(first)) && !isRun) return undefined;
  // In "sodium, and 4.0" the number is another's.
  if (
    isLoose &&
    !first.words.some((word) => VERBS.has(word) || QUALITIES.has(word) || word === 'at' || word === ':')
  )
    if (!isKnown || first.words.length > 1) return undefined;

  let role = roleOf(first, subject);
  if (role === 'result' && isOfChange(text, span) && !first.words.includes('to')) role = 'none';
  if (role === 'none') return undefined;
  if (
    isNoResult(
      text,
      span,
      first.quantity,
      first.words.some((word) => PAST.has(word)),
    )
  )
    return undefined;
  let values = valuesOf(first, subject);
  if (!values) return undefined;

  let [lead, place] = [first, placeOf(first.quantity)];
  const listed: MeasuredValue[] = [];
  for (let count = 0; count < MOST_IN_A_SERIES; count++) {
    const next = leadAt(text, endOfLead(lead), limit);
    const sequel = next && sequelOf(text, lead, next, role);
    if (!next || !sequel) break;
    const isOwn = isClosed(text, endOfLead(next)) || next.words.includes('→') || role === 'earlier';
    const more: MeasuredValue[] | undefined = isOwn ? valuesOf(next, subject, values[0].unit) : undefined;
    if (!more || (!isKnown && more[0].unit !== values[0].unit)) break;
    if (sequel === 'later') {
      const isRangeOfPairs: boolean = more.length === 2 && role === 'result' && String(next.words) === 'to';
      values = isRangeOfPairs ? rangesOf(values, more) : more;
      place = [isRangeOfPairs ? place[0] : next.quantity[0].start, endOfLead(next)];
      [role, listed.length] = ['result', 0];
    } else {
      if (role !== 'result' || more.length > 1 || values.some(({ isPart }) => isPart)) break;
      listed.push(...more);
      // A list counts once "and" has closed it, since a run can go on with a number that has lost its name.
      if (next.words.includes('and') || SERIAL.test(name)) {
        values = [...values, ...listed.splice(0)].map((own) => withUnitOf(own, more[0]));
        place = [place[0], endOfLead(next)];
      }
    }
    lead = next;
  }
  return role === 'result' ? { values, place, reached: place[1] } : undefined;
}

const withUnitOf = (value: MeasuredValue, { unit }: MeasuredValue): MeasuredValue =>
  unit === undefined ? value : { ...value, unit: value.unit ?? unit };

/** For "120/80 to 140/90". */
function rangesOf(lows: MeasuredValue[], highs: MeasuredValue[]): MeasuredValue[] {
  return highs.map((own, at) => {
    const [number, high] = [lows[at]?.number ?? own.number, own.high ?? own.number].sort((a, b) => a - b);
    return high > number ? { ...own, number, high } : own;
  });
}

const JOINS_NAMES = /^\s{0,3}(?:[,/&]|,?\s{0,3}and)\s{0,3}(?:(?:his|her|the)\s)?$/i;
const JOINS_NUMBERS = sticky(String.raw`,? and |, | & `);

export const isJoined = (text: string, one: Subject, next: Subject): boolean =>
  next.span.start >= one.end &&
  next.span.start - one.end < 14 &&
  JOINS_NAMES.test(text.slice(one.end, next.span.start));

/**
 * Shares "5 and 0.3" out among "BUN and creatinine". `names` are those that are joined, and the readings are for the
 * last of them. It is empty if the numbers belong to several tests and cannot be shared out, and undefined if they do not.
 */
export function resultsInTurn(text: string, names: Subject[], limit: number): Reading[] | undefined {
  const last = names.at(-1)!;
  const lead = leadAt(text, last.end, limit);
  if (!lead) return undefined;
  const listed = [lead.quantity];
  for (
    let at;
    listed.length < MOST_IN_A_SERIES && (at = endOf(JOINS_NUMBERS, text, listed.at(-1)!.at(-1)!.end));
  ) {
    const quantity = at < limit ? quantityAt(text, at) : undefined;
    if (!quantity || !isClosed(text, quantity.at(-1)!.end)) break;
    listed.push(quantity);
  }
  const isPressure = (test?: string): boolean => test === 'blood-pressure';
  const isStroked =
    listed.length === 1 && !isPressure(last.tests[0]) && usualUnit(last.tests[0]) !== '{score}';
  const quantities = isStroked ? listed[0].map((amount) => [amount]) : listed;
  const reached = listed.at(-1)!.at(-1)!.end;
  const before = text.slice(Math.max(0, last.span.start - 12), last.span.start);
  if (quantities.length === 1) {
    // "Cholesterol/HDL 4.2" is a ratio.
    const isRatio =
      names.length > 1 && before.endsWith('/') && last.tests[0] !== 'international-normalized-ratio';
    return isRatio && listed[0].length === 1 ? [] : undefined;
  }

  const sharing: Subject[] = [];
  let slots = 0;
  for (const subject of names.toReversed())
    if (slots < quantities.length) {
      sharing.unshift(subject);
      slots += slotsOf(subject.tests).length;
    }
  const isSaid = /^,?\s+respectively/i.test(text.substr(reached, 18)) || lead.words.includes('respectively');
  if (slots !== quantities.length) {
    const isAfterName =
      /\w\s*[/&]\s*$/.test(before) ||
      (/[a-z]\s+and\s+$/i.test(before) &&
        (isSaid || lead.words.some((word) => word === 'are' || word === 'were')));
    return isAfterName && !SERIAL.test(last.name) ? [] : undefined;
  }
  if (SERIAL.test(last.name) && sharing.length > 1 && !isSaid) return undefined;
  const isPast = lead.words.some((word) => PAST.has(word));
  if (roleOf(lead, last) !== 'result' || isNoResult(text, sharing[0].span, lead.quantity, isPast)) return [];
  const readings = sharing.flatMap(({ tests, name }) => {
    const own = quantities.splice(0, slotsOf(tests).length).flat();
    const values = valuesIn(own, tests, name);
    return values ? { values, place: placeOf(own), reached } : [];
  });
  return readings.length === sharing.length ? readings : [];
}

const DIFFERENTIAL = wordSet('neutrophils band-neutrophils lymphocytes monocytes eosinophils basophils');
const NUMBER_BEFORE =
  /(?:^|[,;:(]|\b(?:with|and|of|an?|showed|shows|revealed|has|had|was|is))\s*((?:\d[\d.]*\s?(?:-|to)\s?)?\d[\d.]*\s?(%|percent)?)\s{0,2}$/i;

/** For "64% neutrophils" and "a 35% ejection fraction". */
export function resultBefore(
  text: string,
  { span, tests, name }: Subject,
  reached: number,
): Reading | undefined {
  const [test = ''] = tests;
  const from = Math.max(0, span.start - 30);
  const match = usualUnit(test) === '%' && NUMBER_BEFORE.exec(text.slice(from, span.start));
  if (!match || !(match[2] || DIFFERENTIAL.has(test))) return undefined;
  const start = from + match.index + match[0].lastIndexOf(match[1]);
  const quantity = start >= reached ? quantityAt(text.slice(0, span.start), start) : undefined;
  const values = quantity && !isNoResult(text, span, quantity, false) && valuesIn(quantity, tests, name);
  return values ? { values, place: placeOf(quantity), reached: span.end } : undefined;
}
