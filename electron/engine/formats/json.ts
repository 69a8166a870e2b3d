// The records of a JSON or JSON Lines file, one at a time. Numbers stay text, so that a long id loses no digits.
import { Readable } from 'node:stream';
import { Assembler } from 'stream-json/assembler.js';
import { parser, type Token } from 'stream-json/parser.js';
import type { Steps } from './collector.ts';
import type { TextFile } from './containers/text-file.ts';
import { hasRecordsInLines } from './jsonl/recognise.ts';
import { MAX_DEPTH, MAX_WHOLE_BYTES } from './limits.ts';
import type { Reading } from './reader.ts';
import { refuse, refuseAsDamaged, tooLarge } from './wording.ts';

export type JsonObject = Record<string, unknown>;

/** `value` is undefined for a line that is not JSON. */
export interface JsonRecord {
  item: string;
  value: unknown;
}

export const NOT_A_RECORD = 'It is not a JSON object, or is damaged.';
/** A list under one of these, in the outermost object, is the file's records. */
const WRAPPERS = /^(?:documents|notes|records|rows|data|items|results|value)$/i;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce(
    (own, key) => (typeof own === 'object' && own ? (own as JsonObject)[key] : undefined),
    value,
  );
}

export function textAt(value: unknown, ...path: (string | number)[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

export const objectsAt = (value: unknown, ...path: (string | number)[]): JsonObject[] =>
  listAt(value, ...path).filter(isObject);

function parsedLine(line: string): unknown {
  try {
    return JSON.parse(line, (_, value, context?: { source?: string }) =>
      typeof value === 'number' ? context!.source : value,
    );
  } catch {
    return undefined;
  }
}

async function* recordsInLines(file: TextFile): AsyncGenerator<JsonRecord> {
  let number = 0;
  for await (const line of file.lines()) {
    number++;
    if (line.trim() !== '') yield { item: `line ${number}`, value: parsedLine(line.trim()) };
  }
}

/** An object that is nothing but one list of objects, under a name of its own, is that list. */
function unwrapped(value: unknown): unknown[] {
  const values = isObject(value) ? Object.values(value) : [];
  return values.length === 1 && objectsAt(values[0]).length > 0 ? listAt(values[0]) : [value];
}

async function* valuesIn(file: TextFile): AsyncGenerator<unknown> {
  const tokens = Readable.from(file.chunks()).compose(
    parser.asStream({ streamValues: false, jsonStreaming: true, maxDepth: MAX_DEPTH }),
  );
  const assembler = new Assembler<unknown>({ numberAsString: true });
  let held = 0;
  let isWrapper = false;
  for await (const token of tokens as AsyncIterable<Token>) {
    if ((held += 'value' in token ? String(token.value).length : 1) > MAX_WHOLE_BYTES)
      refuse(tooLarge('one JSON record', MAX_WHOLE_BYTES));
    assembler.consume(token);
    const { current, depth } = assembler;
    const isList =
      Array.isArray(current) && (depth <= 1 || (depth === 2 && WRAPPERS.test(String(assembler.path[0]))));
    if (isList && (depth <= 1 || isObject(current[0]))) {
      isWrapper = depth > 0;
      held = 0;
      yield* current.splice(0);
    } else if (assembler.done) {
      if (!isWrapper) yield* unwrapped(current);
      held = 0;
      isWrapper = false;
    }
  }
}

export async function* jsonRecords(file: TextFile): AsyncGenerator<JsonRecord> {
  if (hasRecordsInLines(file)) return yield* recordsInLines(file);
  let number = 0;
  try {
    for await (const value of valuesIn(file)) yield { item: `record ${++number}`, value };
  } catch (error) {
    refuseAsDamaged(
      error,
      `Its JSON is damaged, cut short or nested more than ${MAX_DEPTH} deep${number > 0 ? `, after record ${number}` : ''}.`,
    );
  }
}

/** Gives `read` each object, with an id for a note that has none. A record that is refused, or is no object, is dropped. */
export async function* readObjects(
  file: TextFile,
  { source, collector }: Reading,
  read: (record: JsonObject, item: string, fallbackId: string) => Steps | void,
): Steps {
  let count = 0;
  for await (const { item, value } of jsonRecords(file)) {
    const id = `${source.id}/${++count}`;
    yield* (
      (await collector.attempt(item, () =>
        isObject(value) ? read(value, item, id) : refuse(NOT_A_RECORD),
      )) ?? []
    );
    yield;
  }
}
