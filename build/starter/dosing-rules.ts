// Rules that label how a drug is given. Learning them as a side task teaches a network what doses and schedules look like.
import type { Span } from '../../electron/engine/text/document.ts';
import { flattenSpans } from '../../electron/engine/text/flatten.ts';

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

const NUMBER = `(?:\\d+(?:[.,]\\d+)*|${any('one two three four five six seven eight nine ten twelve')})`;
const AMOUNT = `${NUMBER}(?: ?(?:[-–/]|to) ?${NUMBER})?`;
const UNIT =
  any(String.raw`mg g gm mcg [µμu]g ng (?:milli|micro)?grams? (?:million_|international_)?units? iu u meq ml cc
  tablets? tabs? capsules? pills? puffs? sprays? drops?`);
const DIVISOR = any(String.raw`kg m_?[2²] day d h hr hour min week wk dose`);
const PERIOD = any('minutes? min hours? hrs? h days? weeks? months? years? cycles? doses');
const REGULARLY = any('daily weekly monthly nightly');

const RULES: Record<string, string> = {
  // Not a concentration, which is nearly always a test's result.
  dosage: `${AMOUNT} ?${UNIT}(?: ?/ ?${DIVISOR})*(?! ?/)|${any('high low')}[- ]doses?`,
  route:
    any(String.raw`oral(?:ly)? by_mouth per_os p\.o\.? po intravenous(?:ly)? i\.v\.? iv subcutaneous(?:ly)? s\.c\.? sc subq
    intramuscular(?:ly)? i\.m\.? im topical(?:ly)? inhaled inhalation nebuli[sz](?:ed|er) sublingual(?:ly)? transdermal(?:ly)?
    intranasal(?:ly)? rectal(?:ly)? vaginal(?:ly)? intrathecal(?:ly)? intravitreal epidural infusions? injections?`),
  frequency: [
    `(?:once|twice|thrice|${AMOUNT} times)(?: (?:a|per|each) (?:day|week|month)|[- ]${REGULARLY})`,
    `(?:every|q) ?(?:other |${AMOUNT} ?)?(?:${PERIOD}|morning|evening|night)`,
    any(
      String.raw`${REGULARLY} (?:a|per)_(?:day|week) [btq]\.?i\.?d\.? q\.?d\.? qhs qam qod prn as_needed at_bedtime`,
    ),
  ].join('|'),
  duration: `(?<=\\b(?:for|over|x) (?:up to |another |at least )?)${AMOUNT} ?${PERIOD}`,
};

const PATTERNS = Object.entries(RULES).map(
  ([label, rule]) => [label, new RegExp(`(?<![\\p{L}\\d./-])(?:${rule})(?![\\p{L}\\d-])`, 'giu')] as const,
);

/** All that the rules match, in order. */
export function ruleSpans(text: string): Span[] {
  return flattenSpans(
    PATTERNS.flatMap(([label, pattern]) =>
      Array.from(text.matchAll(pattern), ({ index, 0: words }) => ({
        start: index,
        end: index + words.length,
        label,
      })),
    ),
  ).kept;
}

/** None unless the sentence has a dose and says something else of it, since the same words have other uses. */
export function dosingSpans(sentence: string): Span[] {
  const spans = ruleSpans(sentence);
  const labels = new Set(spans.map(({ label }) => label));
  return labels.has('dosage') && labels.size > 1 ? spans : [];
}
