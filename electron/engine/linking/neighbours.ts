// A model may mark only "heart failure" in "heart failure clinic". The next words then say that it is not the disease.
import type { Span } from '../text/document.ts';
import { stemOf } from './name-key.ts';
import type { MentionKind } from './phrase.ts';
import { BEFORE_FRAGILE, FRAGILE, NOT_THE_PROBLEM, stemSet } from './word-lists.ts';

const REACH = 40;
/** One line break may fall inside a phrase, but what begins with a capital after it is a new one. */
const NEXT_WORD = /^(?:[ -](\p{L}+)|[ ]?\r?\n(\p{Ll}+))(?![\p{L}\d]|\s*:)/u;
const LAST_WORD = /(\p{L}+)(?:[ -]| ?\r?\n)$/u;
const PREVENTING =
  /\b(?:screen(?:ing|ed)|vaccin\w+|immuni[sz]\w+|prophylaxis|prevention) (?:for|against|of) $/i;

/** In "HF and KE 4+/5", the capitals are movements such as hip flexion, and what follows is their strength. */
const STRENGTH = /^(?:(?:,? and |, ?|\/)[A-Z]{2,3})*:? ?[0-5][+-]?\/5(?![\d/])/;

const AFTER_FRAGILE = stemSet('insipidus sore');

/** In degrees Celsius or Fahrenheit. */
const TEMPERATURE = /^ ?[:=]? ?(?:3[3-9]|4[0-2]|9[3-9]|10[0-7])(?!\d)/;
const ANTIGEN_NUMBER = /^[ -]?(125|19[-.]9|15-3|27[-.]29)(?!\d)/;

function testAt(text: string, start: number, end: number, mention: string): string | undefined {
  if (mention === 'T' && TEMPERATURE.test(text.slice(end, end + REACH))) return 'temperature';
  const number = /^ca$/i.test(mention) && ANTIGEN_NUMBER.exec(text.slice(end, end + REACH));
  if (number) return `cancer antigen ${number[1]}`;
  // In "hemoglobin in blood", it is the specimen.
  const isSpecimen =
    /^blood$/i.test(mention) && /\bin $/i.test(text.slice(Math.max(0, start - REACH), start));
  return isSpecimen ? undefined : mention;
}

/** The mention with any neighbouring word that belongs to its name. Undefined if it names no problem of a patient's. */
export function wordsAround(
  text: string,
  { start, end }: Span,
  kind: MentionKind,
  mention: string,
): string | undefined {
  // The K of "190K" is no potassium.
  if (mention.length === 1 && /\d/.test(text.charAt(start - 1))) return undefined;
  if (kind === 'test') return testAt(text, start, end, mention);
  if (kind !== 'problem' && kind !== undefined) return mention;
  if (/^[A-Z]{2}$/.test(mention) && STRENGTH.test(text.slice(end, end + REACH))) return undefined;
  const before = text.slice(Math.max(0, start - REACH), start);
  const found = NEXT_WORD.exec(text.slice(end, end + REACH));
  const next = found ? stemOf(found[1] ?? found[2]) : '';
  if (kind === 'problem' && (NOT_THE_PROBLEM.has(next) || PREVENTING.test(before))) return undefined;
  if (!/^(?:HTN|DM)$/.test(mention) && (mention.includes(' ') || !FRAGILE.has(stemOf(mention))))
    return mention;
  const last = LAST_WORD.exec(before)?.[1];
  return [last && BEFORE_FRAGILE.has(stemOf(last)) && last, mention, AFTER_FRAGILE.has(next) && next]
    .filter(Boolean)
    .join(' ');
}

/** In "hypertension, type 2 diabetes" the type belongs to the next name, so no word but a small one may follow it. */
const TYPE_OR_STAGE =
  /^(?:,\s*|\s*\(|\s+)((?:type|stage)\s+(?:\d|I{1,3}|IV|V)[a-d]?)(?=[ ]*(?:[,.;:)]|$|\r?\n)|\s+(?:with|without|on|since|due|secondary)\b)/iu;

/** A model may end "diabetes, type 2" at the comma. */
export function typeOrStageAfter(text: string, { end }: Span): string | undefined {
  return TYPE_OR_STAGE.exec(text.slice(end, end + REACH))?.[1].replace(/\s+/, ' ');
}
