import { anyCase } from './any-case.ts';

export interface Token {
  start: number;
  end: number;
  text: string;
}

// Every repetition below is bounded, which keeps tokens short and the scan linear.
const r = String.raw;
const LETTER = r`[\p{L}\p{M}]`;
const DIGITS = r`\p{Nd}{1,20}`;

/** Soft hyphens and joiners stay inside a word. Elsewhere they are space, like all invisible characters. */
const JOINER = r`[\u00AD\u200C-\u200F\u2060\uFEFF]{1,4}`;

const UNIT = r`(?:${anyCase('mg|mcg|ug|µg|μg|gm|kg|ml|cc|cm|mm|meq|mmol|iu|units?|tabs?|days?|weeks?')}|g)(?!\p{L})`;
const AMOUNT = r`${DIGITS}(?:[.,]${DIGITS})?${UNIT}`;

/** What makes `B12` and `HbA1c` one token, but not `Aspirin81`, `ASA81mg` or the `x3` of `5x3`. */
const CODE_ENDING = r`(?=\d)(?<!\p{Ll}{4}|\dx)(?!${AMOUNT})[\p{L}\d]{1,20}(?:\.\d{1,4})?`;

const DECIMAL = r`${DIGITS}(?:,\d{3}(?!\d)){0,4}(?:\.${DIGITS})?`;

const kinds = {
  dotted: r`(?:\p{L}\.){2,8}(?:\p{L}(?![\p{L}\d]))?|\p{L}\.\p{L}(?![\p{L}\d])`,
  interval: r`[qQ]\.\d{1,2}\p{L}{0,5}(?![\p{L}\d])`,
  word: r`${LETTER}{1,60}(?:${JOINER}${LETTER}{1,20}){0,6}(?:${CODE_ENDING})?`,
  ordinal: r`\d{1,3}(?:st|nd|rd|th)(?!\p{L})`,
  number: r`${DECIMAL}(?:[/:]${DECIMAL}){0,3}|(?<![^\s(])\.${DIGITS}`,
  possessive: r`(?<=\p{L})['’][sStT](?![\p{L}\d])`,
  escaped: r`&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-fA-F]{1,6});`,
  rule: r`\.{2,60}|-{2,60}|_{2,60}|={2,60}|\*{2,60}`,
  emoji: r`\p{Extended_Pictographic}(?:[\p{Emoji_Modifier}\uFE0F]|\u200D\p{Extended_Pictographic}){1,10}`,
  other: r`[^\s\p{Cc}\p{Cf}]`,
};

const TOKEN = new RegExp(r`(?:${Object.values(kinds).join('|')})\p{M}{0,30}`, 'gu');

/** The first token that starts at or after `from`. */
export function nextToken(text: string, from: number): Token | null {
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(text);
  return match && { start: match.index, end: TOKEN.lastIndex, text: match[0] };
}
