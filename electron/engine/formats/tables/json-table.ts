// JSON records as the rows of a table.
import type { TextFile } from '../containers/text-file.ts';
import { isObject, jsonRecords, type JsonObject } from '../json.ts';
import type { Table } from './table.ts';

const DEEPEST_FIELD = 3;
export const NOT_A_RECORD = 'It is not a JSON object, or is damaged.';

/** A field of an inner object is named with a dot, as in `meta.patient`. A list of strings is the lines of one. */
export function fieldsOf(record: JsonObject, depth = 1): [name: string, value: string][] {
  return Object.entries(record).flatMap(([key, value]): [string, string][] => {
    if (isObject(value))
      return depth < DEEPEST_FIELD
        ? fieldsOf(value, depth + 1).map(([name, own]) => [`${key}.${name}`, own])
        : [];
    if (!Array.isArray(value)) return [[key, String(value ?? '')]];
    return value.length > 0 && value.every((line) => typeof line === 'string')
      ? [[key, value.join('\n')]]
      : [];
  });
}

/** Its columns are the fields of its first records, in any letter case. */
export function jsonTable(file: TextFile, sample: JsonObject[]): Table {
  const names = sample.flatMap((record) => fieldsOf(record).map(([name]) => name));
  const columns = [...Map.groupBy(names, (name) => name.toLowerCase()).values()].map(([name]) => name);
  const placeOf = new Map(columns.map((name, column) => [name.toLowerCase(), column]));
  return {
    isSheet: false,
    columns,
    async *rows() {
      for await (const { item, value } of jsonRecords(file)) {
        const cells: string[] = [];
        for (const [name, own] of isObject(value) ? fieldsOf(value) : []) {
          const column = placeOf.get(name.toLowerCase());
          if (column !== undefined) cells[column] = own;
        }
        yield { item, cells, fault: isObject(value) ? undefined : NOT_A_RECORD };
      }
    },
  };
}
