// Runs of spaces that stand where a line break was, as in a note that an export flattened to one line.
import { isUnfinished, WIDEST_WRAP } from './line-breaks.ts';
import type { Token } from './tokens.ts';

const r = String.raw;
const WIDE = r`(?:[ \u00A0]{2}|\t)`;
const LABEL = /\p{Lu}[\p{L}/&'-]{0,30}(?: [\p{L}/&'-]{1,30}){0,5}:(?!\d)/uy;
const CAPITALS = new RegExp(r`\p{Lu}[\p{Lu}/&]{1,30}(?: [\p{Lu}/&]{1,30}){0,5}${WIDE}`, 'uy');
const OPENING = /\p{Lu}|[•◦▪■●]|[-*] \p{L}|\d{1,2}[.)] /uy;
/** The next cell of a form or of a prescription, which belongs to the words before it. */
const CELL = new RegExp(
  r`(?:yes|no|y|n|none|denie[sd]|neg(?:ative)?|pos(?:itive)?|absent|present|normal|active|resolved|h|l)\.?(?:${WIDE}|\s?$)|` +
    r`(?:sig|disp(?:ense)?|dos(?:e|age)|route|frequency|refills?|qty|reactions?|take|apply|inhale|inject|oral(?:ly)?|` +
    r`po|iv|im|sc|daily|nightly|once|twice|bid|tid|qid|qd|qhs|prn|mg|mcg|ml|tab(?:let)?s?|caps?(?:ules?)?)\b`,
  'imy',
);

function startsWith(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Whether `at` is on a line too long to have been laid out in columns, or on the note's only line. */
export function isFlattened(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - WIDEST_WRAP), at);
  const after = text.slice(at, at + WIDEST_WRAP);
  const start = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
  const line = before.length - start + after.search(/[\r\n]|$/);
  return line >= WIDEST_WRAP || !/[\r\n]/.test((before + after).trim());
}

/** Whether the space between two tokens of one line ends a sentence. */
export function gapEnds(text: string, previous: Token, next: Token): boolean {
  if (next.start === previous.end) return false;
  const width = text[previous.end] === '\t' ? 3 : next.start - previous.end;
  if (width < 2 || !startsWith(OPENING, text, next.start) || startsWith(CELL, text, next.start)) return false;
  if (isUnfinished(text.slice(Math.max(0, previous.end - 12), previous.end))) return false;
  if (startsWith(LABEL, text, next.start)) return true;
  // A label, a box or a bullet belongs to what follows it.
  if (!/[\p{L}\d%)]$/u.test(previous.text)) return false;
  return (width > 2 || startsWith(CAPITALS, text, next.start)) && isFlattened(text, next.start);
}
