// JSON records as the rows of a table.
import { UserError } from '../../../contract/errors.ts';
import type { ColumnRole } from '../../../contract/importing.ts';
import type { TextFile } from '../containers/text-file.ts';
import { isObject, jsonRecords, NOT_A_RECORD, type JsonObject } from '../json.ts';
import { keyOf, roleOf } from './columns.ts';
import type { Row, Table } from './table.ts';

const DEEPEST_FIELD = 3;
const MOST_NAMES_OF_A_ROLE = 20;
const MOST_REMEMBERED = 10_000;

interface Meaning {
  role: ColumnRole | undefined;
  isNamed: boolean;
}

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

/**
 * Its columns are the fields of its first records, in any letter case, and after a survey those of later records that
 * are of use. Records may name one thing in different ways, as `mrn` and `patient_id`.
 */
export class JsonTable implements Table {
  readonly isSheet = false;
  readonly columns: string[] = [];
  readonly firstColumns: number;
  readonly #file: TextFile;
  readonly #named: Set<string>;
  readonly #placeOf = new Map<string, number>();
  readonly #meanings = new Map<string, Meaning>();
  /** The columns of each role that the user has not named. */
  readonly #columnsOf = new Map<ColumnRole, number[]>();
  /** Those for which some record has two fields that differ, so that neither can stand in for the other. */
  readonly #unlike = new Set<ColumnRole>();

  constructor(file: TextFile, sample: JsonObject[], named: string[]) {
    this.#file = file;
    this.#named = new Set(named.map(keyOf));
    for (const record of sample) for (const [name] of fieldsOf(record)) this.#add(name);
    this.firstColumns = this.columns.length;
  }

  /** Gives each record as it goes. Damage ends it, and is met again when the rows are read. */
  async *survey(): AsyncGenerator<JsonObject> {
    try {
      for await (const { value } of jsonRecords(this.#file)) {
        if (!isObject(value)) continue;
        const values = new Map<ColumnRole, string>();
        for (const [name, own] of fieldsOf(value)) {
          const { role, isNamed } = this.#meaningOf(name);
          if (isNamed || (role && !this.#columnsOf.has(role))) this.#add(name);
          if (role && own !== '' && values.getOrInsert(role, own) !== own) this.#unlike.add(role);
        }
        yield value;
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }

  async *rows(): AsyncGenerator<Row> {
    for await (const { item, value } of jsonRecords(this.#file)) {
      const cells: string[] = [];
      const fields = isObject(value) ? fieldsOf(value) : [];
      for (const [name, own] of fields) {
        const column = this.#placeOf.get(name.toLowerCase());
        if (column !== undefined) cells[column] = own;
      }
      for (const [name, own] of fields) {
        const { role } = this.#meaningOf(name);
        if (role && !this.#unlike.has(role))
          for (const column of this.#columnsOf.get(role) ?? []) cells[column] ||= own;
      }
      yield { item, cells, fault: isObject(value) ? undefined : NOT_A_RECORD };
    }
  }

  #add(name: string): void {
    if (this.#placeOf.has(name.toLowerCase())) return;
    const column = this.columns.push(name) - 1;
    this.#placeOf.set(name.toLowerCase(), column);
    const { role, isNamed } = this.#meaningOf(name);
    const others = role && !isNamed ? this.#columnsOf.getOrInsert(role, []) : undefined;
    if (others && others.push(column) > MOST_NAMES_OF_A_ROLE) this.#unlike.add(role!);
  }

  #meaningOf(name: string): Meaning {
    if (this.#meanings.size > MOST_REMEMBERED) this.#meanings.clear();
    return this.#meanings.getOrInsertComputed(name, () => ({
      role: roleOf(name),
      isNamed: this.#named.has(keyOf(name)),
    }));
  }
}
