// Finds the tests that a model has missed, where a listed name is plainly followed by its result.
import type { KindOf } from '../clinical/entry-fields.ts';
import { countLeading } from '../common/binary-search.ts';
import type { Span } from '../text/document.ts';
import { wordSet } from '../text/word-set.ts';
import { readValues } from './read-values.ts';
import { foldedName, testNames, type TestName } from './reading/names.ts';

/** In other capitals these are words, units or other abbreviations. */
const EXACT_CASE = wordSet('act map mag ca pt mg alt rf acr tg lh ht cl k crt ahi gaf meld pvr icp');
/** These name a vital sign only among others. */
const AMONG_VITAL_SIGNS = wordSet('t p r tm tc sat');
const VITAL_SIGNS = /\b(?:b\/?p|hr|rr|vitals?|vs|obs|pulse|temp|blood pressure|spo2|sats?|wt)(?![a-z])/i;
/** Organs and specimens are weighed too. */
const PERSON =
  /\b(?:he|she|patient|infant|baby|child|boy|girl|male|female|tall,?|(?:tall|inches) and)\s+(?:(?:now|currently|still|today|only)\s+)?$/i;
/** With these before it, a name is that of something else. */
const OTHER_SENSE =
  /(?:\b(?:vitamin|vit|dietary|molecular|disc|disk|vertebral|fundal|room|water|bath|gravida|g\d|per|day|hours?|\d+-?)[^\S\n]|[\w)][-/.'’]|\d)$/i;
/** These are also vertebrae, stages and genes. */
const NEEDS_DECIMAL = wordSet('t3 t4');
const MOST_WORDS = 6;
const NEAR = 50;
const HAS_NUMBER = /[\d\t]|\b(?:percent|over|point)\b/;

let opening: RegExp | undefined;

/** Matches the first word of any name. */
function openings(): RegExp {
  const words = new Set(
    testNames()
      .keys()
      .map((name) => /^(?:[a-z]+|\d+)/.exec(name)?.[0] ?? name),
  );
  return new RegExp(`\\b(?:${[...words].join('|')})s?(?![a-z])`, 'gi');
}

const NAME_END = /[a-z](?![a-z])|\d(?![a-z\d]|\.\d)|\+/gi;

function longestAt(
  text: string,
  start: number,
  limit: number,
): { end: number; name: string; found: TestName } | undefined {
  const stretch = text.slice(start, Math.min(limit + 1, start + NEAR));
  let longest;
  for (const { index } of stretch.matchAll(NAME_END).take(MOST_WORDS)) {
    const name = foldedName(stretch.slice(0, index + 1));
    const found =
      testNames().get(name) ?? (name.length > 4 ? testNames().get(name.replace(/s$/, '')) : undefined);
    if (found && start + index < limit && !/\t|\n\s*\n/.test(stretch.slice(0, index)))
      longest = { end: start + index + 1, name, found };
  }
  return longest;
}

function isPlainName(text: string, start: number, end: number, name: string, { written }: TestName): boolean {
  const own = text.slice(start, end);
  if (EXACT_CASE.has(name) && own !== written && own !== own.toUpperCase()) return false;
  const before = text.slice(Math.max(0, start - 12), start);
  // In a run such as "Na 140 K 4.0" a number comes before every name, but the K of "250 K" is no name.
  if (OTHER_SENSE.test(before) && !/\d[^\S\n]$|[a-z]{2}\/$/i.test(before)) return false;
  const after = text.slice(end, end + 12);
  if (NEEDS_DECIMAL.has(name)) return /^[\s:=]+(?:(?:is|was|of)\s+)?(?:\d+\.\d|\d{2,3}\s?ng)/.test(after);
  if (/^\d(?!\d|\.\d)|^-\d\b(?!\.)/.test(after)) return false;
  if (name.startsWith('weigh') && name !== 'weight')
    return PERSON.test(text.slice(Math.max(0, start - NEAR), start));
  if (!AMONG_VITAL_SIGNS.has(name)) return true;
  const isLetter = name.length === 1;
  if (isLetter && (own === name || !/^[\s:;=-]{0,3}\d\d/.test(after))) return false;
  return VITAL_SIGNS.test(`${text.slice(Math.max(0, start - NEAR), start)} ${text.slice(end, end + NEAR)}`);
}

/** Those that overlap none of `marked`, in order. */
export function missedTests(text: string, marked: Span[], kindOf: KindOf): Span[] {
  if (kindOf('test') !== 'test') return [];
  const taken = marked.toSorted((a, b) => a.start - b.start);
  const named: Span[] = [];
  for (const { index: start } of text.matchAll((opening ??= openings()))) {
    if (!HAS_NUMBER.test(text.slice(Math.max(0, start - 6), start + 2 * NEAR))) continue;
    const next = countLeading(taken, (span) => span.start <= start);
    if (start < Math.max(taken[next - 1]?.end ?? 0, named.at(-1)?.end ?? 0)) continue;
    const longest = longestAt(text, start, taken[next]?.start ?? text.length);
    if (!longest || !isPlainName(text, start, longest.end, longest.name, longest.found)) continue;
    named.push({ start, end: longest.end, label: 'test', isTerm: true });
  }
  if (named.length === 0) return [];
  const found = readValues(text, [...marked, ...named], kindOf);
  return named.filter((span) => found.get(span)?.values.some(({ test }) => test));
}
