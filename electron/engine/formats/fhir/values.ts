// A report's Observations in words, as a screen that shows the report has them.
import type { Remark } from '../documents/embedded.ts';
import { isObject, objectsAt, textAt, valueAt, type JsonObject } from '../json.ts';
import { FLAGS, headingFrom, inBrackets, tidyName } from '../reports/named-values.ts';

const joined = (parts: (string | undefined)[], between: string): string =>
  parts.filter(Boolean).join(between);

const displayOf = (concept: unknown): string | undefined =>
  textAt(concept, 'text') ??
  objectsAt(concept, 'coding')
    .map((coding) => textAt(coding, 'display'))
    .find(Boolean);

export const conceptWords = (concept: unknown): string | undefined =>
  displayOf(concept) ?? textAt(concept, 'coding', 0, 'code');

function quantity(value: unknown): string {
  const number = textAt(value, 'value');
  const unit = textAt(value, 'unit') ?? textAt(value, 'code')?.replace(/^1$/, '');
  return number === undefined ? '' : joined([(textAt(value, 'comparator') ?? '') + number, unit], ' ');
}

function range(value: unknown): string {
  const [low, high] = ['low', 'high'].map((end) => quantity(valueAt(value, end)));
  return low && high ? `${low} to ${high}` : low ? `at least ${low}` : high && `at most ${high}`;
}

function ratio(value: unknown): string {
  const [above, below] = ['numerator', 'denominator'].map((side) => quantity(valueAt(value, side)));
  return joined([above, below], / /.test(above + below) ? ' / ' : ':');
}

const plain = (value: unknown): string => (typeof value === 'string' ? value : '');

/** By the ending of value[x]. */
const WORDINGS = new Map<string, (value: unknown) => string | undefined>([
  ...['String', 'Markdown', 'Integer', 'Decimal', 'Time', 'Date', 'DateTime'].map(
    (type) => [type, plain] as const,
  ),
  ['Quantity', quantity],
  ['CodeableConcept', conceptWords],
  ['Boolean', (value) => (value === true || value === 'true' ? 'Yes' : 'No')],
  ['Range', range],
  ['Ratio', ratio],
  ['Period', (value) => joined([textAt(value, 'start'), textAt(value, 'end')], ' to ')],
]);

export interface Result {
  name?: string;
  /** Without its flags, range and comments. */
  value: string;
  text: string;
  comments?: string[];
}

export const commentsOf = (resource: JsonObject): string[] =>
  [...objectsAt(resource, 'note').map((note) => textAt(note, 'text')), textAt(resource, 'comment')].flatMap(
    (text) => (text?.trim() ? `Comment: ${text}` : []),
  );

/** Of an Observation, or of one of its components. */
function resultOf(holder: JsonObject, remark: Remark): Result {
  const key = Object.keys(holder).find((own) => /^value[A-Z]/.test(own) && holder[own] !== null);
  const wording = WORDINGS.get(key?.slice('value'.length) ?? '');
  if (key && !wording)
    remark('Left out: results whose values are waveforms, attachments or of another kind that is not read.');
  const reason = conceptWords(holder.dataAbsentReason);
  const value = wording?.(holder[key!]) ?? (reason ? `no result (${reason})` : '');
  const flags = [holder.interpretation]
    .flat()
    .filter(isObject)
    .map((flag) => FLAGS.get(textAt(flag, 'coding', 0, 'code') ?? '') ?? conceptWords(flag) ?? '');
  const ranges = objectsAt(holder, 'referenceRange').map((own) => textAt(own, 'text') ?? range(own));
  const isText =
    (key === 'valueString' || key === 'valueMarkdown') && /\S\s+\S+\s+\S|\.\s*$/.test(value.slice(0, 500));
  const label = tidyName(conceptWords(holder.code) ?? '') || undefined;
  return {
    // A number or an answer means nothing without its name, so there a code will do.
    name: headingFrom(displayOf(holder.code)) ?? (isText ? undefined : label),
    value,
    text: value ? value + inBrackets(flags, joined(ranges, ', ')) : joined(flags, '; '),
  };
}

export function observedResult(observation: JsonObject, remark: Remark): Result {
  const own = resultOf(observation, remark);
  const components = objectsAt(observation, 'component').map((component) => resultOf(component, remark));
  const lines = components.filter(({ text }) => text).map(({ name, text }) => joined([name, text], ': '));
  const text = joined([own.text, ...lines], '\n');
  return { ...own, value: lines.length > 0 ? text : own.value, text, comments: commentsOf(observation) };
}
