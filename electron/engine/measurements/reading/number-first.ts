// A result that stands before its test's name, as in "64% neutrophils" and "a 35% ejection fraction".
import { wordSet } from '../../text/word-set.ts';
import { usualUnit } from '../tests.ts';
import { isNoResult, specimenOf } from './context.ts';
import { valuesIn } from './fitting.ts';
import type { Subject } from './names.ts';
import { placeOf, type Reading } from './prose.ts';
import { quantityAt } from './quantities.ts';

const DIFFERENTIAL = wordSet('neutrophils band-neutrophils lymphocytes monocytes eosinophils basophils');
const CELLS = wordSet('white-blood-cell-count red-blood-cell-count');
const NUMBER =
  /(?:[,;:(\n]|\.\s|\b(?:with|and|of|an?|showed|shows|revealed|has|had|was|is|segs|polys))\s*((?:\d[\d.]*\s?(?:-|to)\s?)?\d[\d.]*\s?(%|percent)?)\s{0,2}$/i;
const REACH = 30;

/** `taken` is where the last result of another test ends. */
export function resultBefore(
  text: string,
  { span, start, tests, name }: Subject,
  taken: number,
): Reading | undefined {
  const [test = ''] = tests;
  if (usualUnit(test) !== '%' && !CELLS.has(test)) return undefined;
  const from = Math.max(0, start - REACH);
  const before = text.slice(from, start);
  const match = NUMBER.exec(from === 0 ? `:${before}` : before);
  // A number at the end of a line belongs to that line if a capital starts the next.
  if (!match || (/\n\s*$/.test(before) && /^[A-Z][a-z]/.test(name))) return undefined;
  const isCount = DIFFERENTIAL.has(test) || (CELLS.has(test) && specimenOf(text, span, test, span.end));
  const at = from + before.lastIndexOf(match[1]);
  if (at < taken || !(isCount || match[2]) || /^\s*[:=]/.test(text.substr(span.end, 3))) return undefined;
  const quantity = quantityAt(before, at - from)?.map((own) => ({
    ...own,
    start: own.start + from,
    end: own.end + from,
  }));
  const values = quantity && !isNoResult(text, span, quantity, false) && valuesIn(quantity, tests, name);
  return values ? { values, place: placeOf(quantity) } : undefined;
}
