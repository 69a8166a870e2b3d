// The records of doccano, Label Studio or Chartmark's own JSON Lines.
import type { Range } from '../../text/document.ts';
import { alignClaims, type Claim, type ClaimedText } from '../align.ts';
import type { TextFile } from '../containers/text-file.ts';
import { readingsOf } from '../dates.ts';
import { isObject, listAt, objectsAt, readObjects, textAt, valueAt, type JsonObject } from '../json.ts';
import type { Steps } from '../collector.ts';
import { UNQUOTED } from '../limits.ts';
import { locateOffsets, otherConventions, STANDARD } from '../offsets.ts';
import type { Reading } from '../reader.ts';
import { fromDayNumber } from '../tables/day-numbers.ts';
import { isFromLabelStudio, placesOf } from '../tables/columns.ts';
import { timeColumnOf, timeOfRow } from '../tables/time-column.ts';
import { fieldsOf } from '../tables/json-table.ts';
import { refuse } from '../wording.ts';
import { readDoubtfulWords } from './read-doubts.ts';
import { readCorrectedEntries, readFacts, readMedications } from './read-facts.ts';

const SPAN_LISTS = ['entities', 'label', 'labels', 'spans', 'annotations'];

const isSpan = (value: unknown): boolean =>
  Array.isArray(value) ? value.length >= 3 : isObject(value) && ('start' in value || 'start_offset' in value);
const isTask = (record: JsonObject): boolean =>
  isObject(record.data) &&
  ['annotations', 'completions', 'predictions'].some((key) => Array.isArray(record[key]));
/** Label Studio's short form, JSON-MIN, has a record for each annotation, and no list where nothing was marked. */
const isShortAnnotation = (record: JsonObject): boolean =>
  Boolean(record.annotation_id) && isFromLabelStudio(Object.keys(record));

/** Label Studio's short form has a list for each of its controls, under that control's name. */
function spanListOf(record: JsonObject): unknown[] | undefined {
  const keys = [
    ...SPAN_LISTS,
    ...Object.keys(record).filter((key) => valueAt(record, key, 0, 'labels') !== undefined),
  ];
  const lists = [...new Set(keys)].map((key) => listAt(record, key)).filter((list) => list.some(isSpan));
  return lists.length > 1 && isShortAnnotation(record) ? lists.flat() : lists.at(0);
}

export const isAnnotatedRecord = (record: JsonObject): boolean =>
  isTask(record) ||
  isShortAnnotation(record) ||
  spanListOf(record) !== undefined ||
  ['entities', 'label', 'labels'].some(
    (key) => Array.isArray(record[key]) && listAt(record, key).length === 0,
  );

/** Null where nobody annotated the note. doccano writes an empty list for that too, so only ours means "none found". */
function statedSpans(record: JsonObject, remark: (remark: string) => void): unknown[] | null {
  if (!isTask(record))
    return spanListOf(record) ?? (record.annotated === true || isShortAnnotation(record) ? [] : null);
  const done = [...objectsAt(record, 'annotations'), ...objectsAt(record, 'completions')].filter(
    (own) => own.was_cancelled !== true,
  );
  if (done.length > 1)
    remark('Of several annotations of one task, only the ground truth or else the first was read.');
  const chosen = done.find((own) => own.ground_truth === true) ?? done.at(0);
  if (!chosen) return null;
  const results = objectsAt(chosen, 'result').map(({ value }) => value);
  if (!results.every(isSpan)) remark('Left out: relations and choices.');
  return results.filter(isSpan);
}

/** Label Studio quotes a line break as a backslash and an n, which a note may also have as they are. */
function withLineBreaks(quote: string, text: string, [start, end]: Range): string {
  if (!quote.includes('\\n')) return quote;
  const own = end - start <= quote.length ? text.slice(start, end) : '';
  if (own.replace(/[\r\n]/g, '\\n') === quote) return own;
  const near = text.slice(Math.max(0, start - quote.length), start + 2 * quote.length);
  return near.includes(quote) ? quote : quote.replaceAll('\\n', '\n');
}

function claimsOf(span: unknown, item: string, text: string): ClaimedText['claims'] {
  if (!isSpan(span)) return [{ item, dropped: 'It is not a start, an end and a label.' }];
  const first = (...keys: (string | number)[]): string | undefined =>
    keys.map((key) => textAt(span, key)).find((own) => own !== undefined);
  const pieces = listAt(span, 'fragments').map((piece): Range => [
    Number(textAt(piece, 0)),
    Number(textAt(piece, 1)),
  ]);
  const ranges =
    pieces.length > 0
      ? pieces
      : [[Number(first(0, 'start', 'start_offset')), Number(first(1, 'end', 'end_offset'))] as Range];
  const labels = listAt(span, 'labels').map(String);
  return (labels.length > 0 ? labels : [first(2, 'label', 'type') ?? '']).map((label) => ({
    item,
    label: label.trim(),
    ranges,
    quote: withLineBreaks(first('text') ?? '', text, ranges[0]),
  }));
}

/** doccano quotes nothing, and counts in more than one way. The way that puts most ends at the edges of words is taken. */
function quoted(claims: Claim[], text: string): void {
  const covered = claims
    .flatMap(({ ranges }) => ranges)
    .reduce((sum, [start, end]) => sum + Math.max(0, Math.min(end, text.length) - start || 0), 0);
  if (covered > Math.max(UNQUOTED.leastCharacters, UNQUOTED.ratio * text.length))
    refuse(`Its spans cover its text more than ${UNQUOTED.ratio} times over, which is the limit.`);
  const offsets = claims.flatMap(({ ranges }) => ranges.flat()).sort((a, b) => a - b);
  const isEdge = (at: number): boolean => !/^[\p{L}\d]{2}$/u.test(text.slice(Math.max(0, at - 1), at + 1));
  const readings = [STANDARD, ...otherConventions([text], false)].map((convention) => {
    const places = locateOffsets(text, offsets, convention);
    const pieces = claims.map(({ ranges }) =>
      ranges.map((range) => range.map((offset) => places.get(offset) ?? NaN) as Range),
    );
    const quotes = pieces.map((own) =>
      own.flat().some(Number.isNaN) ? '\0' : own.map((piece) => text.slice(...piece)).join(' '),
    );
    return {
      quotes,
      fitting: quotes.filter(
        (quote, at) => quote !== '\0' && quote === quote.trim() && pieces[at].flat().every(isEdge),
      ).length,
    };
  });
  const best = readings.reduce((most, reading) => (reading.fitting > most.fitting ? reading : most));
  claims.forEach((claim, at) => (claim.quote = best.quotes[at]));
}

function readRecord(
  record: JsonObject,
  item: string,
  fallbackId: string,
  { options, collector }: Reading,
): void {
  if (record.retired === 'replaced' || record.retired === 'withdrawn')
    refuse(`It is marked as a version that was ${record.retired}.`);
  const remark = (reason: string): void => collector.remarkOften(reason, item);
  const columns = fieldsOf(
    isTask(record)
      ? { ...(record.data as JsonObject), id: valueAt(record, 'data', 'id') ?? record.id }
      : record,
  );
  const values = columns.map(([, value]) => value);
  const names = columns.map(([name]) => name);
  const places = placesOf(names, [values], {
    line: null,
    ...(typeof record.data === 'string' && !('text' in record) && { text: 'data' }),
  });
  const [text, id, patient, given, type, title] = (
    ['text', 'id', 'patient', 'date', 'type', 'title'] as const
  ).map((role) => values[places[role] ?? -1]);
  if (text === undefined) refuse('It has no field of text.');

  const stated = statedSpans(record, remark);
  const claimed = (stated ?? []).flatMap((span, index) =>
    claimsOf(span, `${item}, span ${index + 1}`, text).map((claim) => ({ claim, span })),
  );
  const unquoted = claimed.flatMap(({ claim }) => ('quote' in claim && claim.quote === '' ? claim : []));
  if (unquoted.length > 0) quoted(unquoted, text);
  const [results] = alignClaims([{ text, claims: claimed.map(({ claim }) => claim) }], false);
  const read = results.flatMap((result, index) =>
    'span' in result ? { span: result.span, entity: claimed[index].span } : [],
  );
  readFacts(read, remark);
  if (claimed.some(({ span }) => textAt(span, 'confidence')))
    remark(
      "Its entities have confidences, so they are a model's. They are now annotations, which training learns from.",
    );
  if (listAt(record, 'relations').length > 0) remark('Left out: relations.');
  const order = options.tables?.find(({ header }) => !header)?.dateOrder;
  const dated = given && (fromDayNumber(given) ?? given);
  const readings = readingsOf(dated ?? '');
  const days = new Set(order ? [readings[order]] : Object.values(readings).filter((day) => day));
  const date = days.size === 1 ? [...days][0] : undefined;
  if (dated && !date)
    remark(
      'A note was kept without its date, which is no day, or could be day-first or month-first (--date-order).',
    );
  const fields = readMedications(record, text, read, remark);
  const correctedEntries = readCorrectedEntries(record, text, read);
  collector.addDocument(id || fallbackId, text, stated && results, {
    patient,
    date,
    time: timeOfRow(date, dated, values[timeColumnOf(names, places.date) ?? -1]),
    type,
    title,
    fields,
    correctedEntries,
    doubtfulWords: readDoubtfulWords(record, text, remark),
  });
}

export const readAnnotated = (file: TextFile, reading: Reading): Steps =>
  readObjects(file, reading, (record, item, id) => readRecord(record, item, id, reading));
