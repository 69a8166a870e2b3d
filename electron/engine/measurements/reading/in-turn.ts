// Shares a list of results out among a list of names, as in "BUN and creatinine were 5 and 0.3".
import { usualUnit } from '../tests.ts';
import { isNoResult } from './context.ts';
import { slotsOf, valuesIn } from './fitting.ts';
import { leadAt, type Lead } from './leads.ts';
import { foldedName, testNames, type Subject } from './names.ts';
import { endOf, sticky } from './patterns.ts';
import { isClosed, isPast, MOST_IN_A_SERIES, placeOf, roleOf, SERIAL, type Reading } from './prose.ts';
import { quantityAt, type Quantity } from './quantities.ts';

const JOINS_NAMES = /^\s{0,3}(?:[,/&]|,?\s{0,3}and)\s{0,3}(?:(?:his|her|the)\s)?$/i;
const LONGEST_JOIN = 14;
const JOINS_NUMBERS = sticky(String.raw`,? and |, | & `);

export const isJoined = (text: string, { end }: Subject, { start }: Subject): boolean =>
  start >= end && start - end < LONGEST_JOIN && JOINS_NAMES.test(text.slice(end, start));

function listAt(text: string, { quantity }: Lead, limit: number): Quantity[] {
  const listed = [quantity];
  while (listed.length < MOST_IN_A_SERIES) {
    const at = endOf(JOINS_NUMBERS, text, listed.at(-1)!.at(-1)!.end) ?? limit;
    const next = at < limit ? quantityAt(text, at) : undefined;
    if (!next || !isClosed(text, next.at(-1)!.end)) break;
    listed.push(next);
  }
  return listed;
}

/** The last of the names, as many as have room for so many numbers. Undefined if that does not come out even. */
function takers(names: Subject[], numbers: number): Subject[] | undefined {
  let slots = 0;
  const first = names.findLastIndex(({ tests }) => (slots += slotsOf(tests).length) >= numbers);
  return slots === numbers ? names.slice(first) : undefined;
}

/**
 * `names` are joined to one another, and the readings are for the last of them. It is empty if the numbers belong to
 * several tests and cannot be shared out, and undefined if they are the last name's own.
 */
export function resultsInTurn(text: string, names: Subject[], limit: number): Reading[] | undefined {
  const last = names.at(-1)!;
  const [test] = last.tests;
  const before = text.slice(Math.max(0, last.start - 12), last.start);
  const isAfterStroke = /\w\s*[/&]\s*$/.test(before);
  const isAfterAnd = /[a-z]\s+and\s+$/i.test(before);
  if (names.length === 1 && !isAfterStroke && !isAfterAnd && slotsOf(last.tests).length === 1)
    return undefined;
  const lead = leadAt(text, last.end, limit);
  if (!lead) return undefined;
  const listed = listAt(text, lead, limit);
  const isOneResult = test ? test === 'blood-pressure' || usualUnit(test) === '{score}' : !isAfterStroke;
  const quantities = listed.length === 1 && !isOneResult ? listed[0].map((amount) => [amount]) : listed;
  // "Cholesterol/HDL 4.2" is a ratio.
  if (quantities.length === 1)
    return testNames().has(foldedName(/(\w+)\/$/.exec(before)?.[1] ?? '')) &&
      listed[0].length === 1 &&
      test !== 'international-normalized-ratio'
      ? []
      : undefined;

  const sharing = takers(names, quantities.length);
  const after = text.substr(listed.at(-1)!.at(-1)!.end, 18);
  const isSaid = /^,?\s+respectively/i.test(after) || lead.words.includes('respectively');
  if (SERIAL.test(last.name) && !(isSaid && sharing)) return undefined;
  // Commas alone part a run too, in which the next number may be that of the name after it.
  const isRun =
    !isSaid && listed.length > 1 && !/and|&/.test(text.slice(lead.quantity[0].end, listed.at(-1)![0].start));
  if (isRun && !sharing?.every(({ tests }) => tests.every(Boolean))) return undefined;
  if (!sharing) {
    const isPlural = isSaid || lead.words.includes('are') || lead.words.includes('were');
    return isAfterStroke || (isAfterAnd && isPlural) ? [] : undefined;
  }
  if (roleOf(text, lead, last) !== 'result' || isNoResult(text, sharing[0].span, lead.quantity, isPast(lead)))
    return [];
  const readings = sharing.flatMap(({ tests, name }) => {
    const own = quantities.splice(0, slotsOf(tests).length).flat();
    const values = valuesIn(own, tests, name);
    return values ? { values, place: placeOf(own) } : [];
  });
  return readings.length === sharing.length ? readings : [];
}
