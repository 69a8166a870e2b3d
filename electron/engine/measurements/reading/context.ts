// What the words around a test say of its number: that it is no result, or that it is of another fluid than blood.
import type { Span } from '../../text/document.ts';
import { wordSet } from '../../text/word-set.ts';
import { usualUnit } from '../tests.ts';
import { matchAt, sticky } from './patterns.ts';
import type { Quantity } from './quantities.ts';

const REACH = 240;
/** A line that starts with a capital or a bullet is not the wrapped rest of a sentence, unless the last was left open. */
const SENTENCE_END =
  /[.!?](?=\s+[^\sa-z]|\s*$)|\n\s*\n|(?<![,:]\s*|\b(?:[a-z]{1,4}))\n(?=\s*(?:[-•*]|\d+[.)]\s|[A-Z][a-z]))/g;

/** The start of the span's sentence, with its white space as single spaces. */
function wordsBefore(text: string, { start }: Span): string {
  const before = text.slice(Math.max(0, start - REACH), start + 2);
  let from = 0;
  for (const { index, 0: end } of before.matchAll(SENTENCE_END))
    if (index < before.length - 2) from = index + end.length;
  return before.slice(from, -2).replace(/\s+/g, ' ');
}

const AIM =
  String.raw`(?<!\b(?:at|above|below|within|to|of|met|meeting|reached|achieved) (?:(?:his|her|the) )?)(?:goals?|targets?|targeting)|aim(?:ing)?|
  keep|maintain|titrate|bring|reduce|desired|ideal|predicted|expected|recommended|optimal|would like|wants?|prefer|reference|if|unless|until|should|would|must|
  defined as|threshold|cut-?off|criteri(?:a|on)`.replace(/\n\s*/g, '');
/** It governs the very next name. */
const AIM_NEAR = new RegExp(String.raw`\b(?:${AIM})\b(?::[^.;]*|(?: [^\s,;:()]+){0,5} ?)$`, 'i');
/** It governs a bound or a range anywhere in its clause. */
const RULE = new RegExp(
  String.raw`\b(?:${AIM}|when(?:ever)?|once|hold|held for|call|notify|page|return|report|seek|contact|transfuse|give|treat|avoid|prn|p\.r\.n|as needed|keeping|kept|maintaining|get|achieve|want|like|prefer|need|needs|watch|monitor|indicated|eligible|patients with|for(?= (?:(?:a|an|any) )?$)|normal(?= $))\b[^;]*$`,
  'i',
);
const AIM_HEADING =
  /\b(?:goals?|targets?|reference (?:ranges?|values?|intervals?)|normal (?:ranges?|values?))\s*:?$/i;
const RULE_HEADING = /instruction|precaution|parameter|sliding|protocol|criteria|call|return|orders/i;
const AIM_AFTER = sticky(
  String.raw`(?: )?(?:\((?:goal|target)\)|(?:is|as|being) (?:(?:the|our|his|her|a) )?(?:goal|target|aim)\b|(?:is|are) (?:recommended|desirable|desired|advised|considered|diagnostic)\b|would be\b)`,
);
const ORDER_AFTER = sticky(
  String.raw`(?: )?[,:=-]?(?: )?(?:then )?(?:(?:give|take|hold|call|notify|administer|add|use|indicates?|suggests?)\b|\d+(?: )?(?:units?|u)\b)`,
);

/** Whether the number is a goal, a threshold or a reference range, or belongs to a test that was not done. */
export function isNoResult(text: string, span: Span, quantity: Quantity, isPast: boolean): boolean {
  if (span.assertion === 'hypothetical') return true;
  // "Recheck pressure was 132/72" is taken for a plan, but its verb shows that it was done.
  if (!isPast && (span.status === 'planned' || span.status === 'not-taken')) return true;
  const isLoose = quantity.some(({ comparator, high, isDecade }) => comparator || (high && !isDecade));
  const { end } = quantity.at(-1)!;
  if (matchAt(AIM_AFTER, text, end) || AIM_HEADING.test(span.heading ?? '')) return true;
  // Another test's goal ends with its bracket.
  const before = wordsBefore(text, span).replace(/(?<=\d[^\d,;:]{0,12}) ?[([][^()[\]]*[)\]]/g, '');
  if (
    /^baseline$|\b(?:goal|target|ideal|predicted|desired|expected|reference)\b/i.test(
      text.slice(span.start, span.end),
    )
  )
    return true;
  if (
    span.assertion === 'absent' &&
    (isLoose || /\b(?:no|not|never|without|denie[sd])(?: \w+){0,3} $/i.test(before))
  )
    return true;
  if (isPast) return /\b(?:if|unless|goal|target|predicted|ideal) (?:\w+ )?$/i.test(before);
  if (AIM_NEAR.test(before)) return true;
  return (
    isLoose &&
    (RULE.test(before) || RULE_HEADING.test(span.heading ?? '') || !!matchAt(ORDER_AFTER, text, end))
  );
}

/** As in "up from a hemoglobin of 7". */
export const isAfterFrom = (text: string, span: Span): boolean =>
  /\bfrom\s+(?:an?|his|her)\s+$/i.test(text.slice(Math.max(0, span.start - 24), span.start));

/** "A drop in hemoglobin of 2" gives the drop. */
export const isOfChange = (text: string, span: Span): boolean =>
  /\b(?:change|drop|fall|rise|increase|decrease|decline|reduction|improvement|gain|loss|difference)s?\s+(?:in|of)\s+(?:(?:the|his|her|their)\s+)?$|\b(?:lost|gained|delta)\s+$/i.test(
    text.slice(Math.max(0, span.start - 40), span.start),
  );

const FLUID =
  /\b(?:(csf|cerebrospinal|spinal fluid|lumbar puncture|spinal tap|lp)|(urinalysis|urine|urinary|ua|u\/a|dipstick)|(pleural|thoracentesis|ascitic|paracentesis|peritoneal|synovial|joint fluid|pericardial|fluid analysis|aspirate|marrow)|(serum|plasma|blood(?![,.])|cbc|fbc|bmp|cmp|chemistr\w+|electrolytes|labs?|abg))\b/gi;
const FLUID_NAMES = ['CSF', 'urine', 'other fluid'];
const INTRODUCES =
  /^(?:,? [^\s,]+){0,5}?,? ?(?::|(?:show\w*|reveal\w*|demonstrat\w+|with|had|has|notable for|significant for|remarkable for|yielded)\b)|^(?: (?:fluid|total|spot))? ?$/i;
const IN_URINALYSIS = wordSet(
  'white-blood-cell-count red-blood-cell-count ph glucose total-protein total-bilirubin',
);
const IN_FLUIDS =
  wordSet(`${[...IN_URINALYSIS].join(' ')} albumin lactate lactate-dehydrogenase amylase neutrophils
  lymphocytes monocytes eosinophils immunoglobulin-g triglycerides`);

const TITLE_REACH = 1000;

/** The nearest short line without a number, such as "Urinalysis", above a list or a table of results. */
function titleAbove(text: string, { start }: Span): string | undefined {
  const lines = text.slice(Math.max(0, start - TITLE_REACH), start).split('\n');
  if (lines.pop()!.length > 2) return undefined;
  const title = lines.findLast(
    (line) => !/\d|\S(?:\t|: | {2}).*\S|\b(?:neg|pos|trace|clear|yellow|none)/i.test(line),
  );
  return title && /^[^.]{2,40}$/.test(title.trim()) ? title : undefined;
}

/** The fluid that a test which is usually of the blood was done in, if it was another. */
export function specimenOf(text: string, span: Span, test: string, through: number): string | undefined {
  if (!/\/[dmu]?L$|^\[pH\]$/.test(usualUnit(test) ?? '') && !IN_FLUIDS.has(test)) return undefined;
  if (test.startsWith('urine-')) return undefined;
  const kindOf = (match: RegExpExecArray): number => match.findLastIndex(Boolean) - 1;
  const own = [...text.slice(span.start, through).matchAll(FLUID)].find(
    ({ 0: word }) => !/^blood$/i.test(word),
  );
  if (own) return FLUID_NAMES[kindOf(own)];
  const before = wordsBefore(text, span);
  const title = titleAbove(text, span);
  const cue = title ? undefined : [...before.matchAll(FLUID)].at(-1);
  const rest = cue ? before.slice(cue.index + cue[0].length) : ':';
  const found = cue ?? [...(title ?? span.heading ?? '').matchAll(FLUID)].at(-1);
  if (!found || !INTRODUCES.test(rest) || /^ (?:output|culture|drug|tox|effusion|tract)/i.test(rest))
    return undefined;
  const fluid = FLUID_NAMES[kindOf(found)];
  return rest.trim() === '' || (fluid === 'urine' ? IN_URINALYSIS : IN_FLUIDS).has(test) ? fluid : undefined;
}
