// A spreadsheet of terms: a row for each concept, or for each of its names.
import { nameKey } from '../../linking/name-key.ts';
import { knownSystem } from '../../linking/vocabulary/codes.ts';
import { refuse } from '../wording.ts';
import type { ReleaseFile } from './files.ts';
import type { Release } from './format.ts';
import { parentsByPrefix } from './icd.ts';
import { IdMap } from './id-map.ts';
import { INCOMPLETE_ROWS, LINKS_TO_ABSENT, RETIRED_CONCEPTS, type Reading } from './reading.ts';
import { LARGEST_TYPED, refuseAsCutShort } from './rows.ts';
import { weightOfKind } from './semantic-types.ts';
import { kindNamed, systemOfColumn, termColumnsIn } from './term-columns.ts';
import { kindInMeshTree, kindOfCode, standardCodeOf } from './term-systems.ts';
import { termTablesIn, type TermTable } from './term-tables.ts';

const LIST_SEPARATOR = /[|;\n]/;
const INACTIVE = /^(?:0|no?|false|inactive|retired|obsolete|deprecated)$/i;
/** What a spreadsheet makes of a long number. Its last digits are lost. */
const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;
/** After a comma, these go on with the same name, as in "diabetes, type 2". */
const QUALIFIER =
  /^(?:\d|(?:type|stage|grade|unspecified|nos|acute|chronic|left|right|with|without|not|due|other)\b)/i;

const listIn = (cell: string, separator = LIST_SEPARATOR): string[] =>
  cell
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

/** For a column that has no other separator. "Failure, heart" is the term turned round, and not a list. */
function listAtCommas(cell: string, term: string): string[] {
  const items = listIn(cell, /,\s|(?<!\d),/);
  const isOneName = items.slice(1).some((item) => QUALIFIER.test(item)) || nameKey(cell) === nameKey(term);
  return isOneName ? [cell] : items;
}

type Row = (column: number) => string;

/** A row's standard system, if it has one, and the name of whatever its code is unique in. */
function originOf(table: TermTable, row: Row): { system: string | undefined; origin: string } {
  const named = row(table.columns.system);
  const system = named ? (knownSystem(named) ?? systemOfColumn(table.columns)) : table.system;
  return { system, origin: system ?? (named || table.name) };
}

class TermListReader {
  readonly #reading: Reading;
  readonly #tables: TermTable[];
  /** For each code, the number of the system or table that it was first met in. */
  readonly #owners = new IdMap();
  readonly #origins = new Map<string, number>();
  readonly #treeCodes = new Map<string, string>();
  readonly #treeKinds = new IdMap();
  readonly #icdCodes = new Map<string, string>();
  /** A parent may be the code of a later row, or a name. */
  readonly #waiting: [child: string, parent: string, origin: string][] = [];

  constructor(reading: Reading, tables: TermTable[]) {
    this.#reading = reading;
    this.#tables = tables;
  }

  async read(): Promise<void> {
    for (const table of this.#tables) await this.#readTable(table);
    if (this.#reading.isPreview) return;
    for (const [child, parent] of parentsByPrefix(this.#icdCodes)) this.#reading.sink.parent(child, parent);
    for (const [tree, code] of this.#treeCodes) {
      const parent = this.#treeCodes.get(tree.replace(/\.?[^.]*$/, ''));
      if (parent) this.#reading.sink.parent(code, parent);
    }
    await this.#addWaitingParents();
  }

  async #readTable(table: TermTable): Promise<void> {
    const { columns, sample, name } = table;
    const reading = this.#reading;
    const { sink } = reading;
    const atCommas = columns.synonyms.map(
      ({ at }) =>
        /s\)?$/i.test(columns.header[at]) && !sample.some((cells) => LIST_SEPARATOR.test(cells[at] ?? '')),
    );
    if (columns.unread.length > 0)
      reading.warn(`These columns of ${name} are not read: ${columns.unread.join(', ')}.`);
    await this.#eachRow(table, true, (row) => {
      const [written, term] = [row(columns.code), row(columns.term)];
      if (
        !reading.wants(
          row(columns.system) || (this.#tables.length > 1 ? name : null),
          row(columns.language) || null,
        )
      )
        return;
      if (written === '' || term === '') return reading.leaveOut(INCOMPLETE_ROWS);
      if (ROUNDED.test(written))
        refuse(
          `A spreadsheet has rounded the code ${written}. Format the codes as text, and enter them again.`,
        );
      if (INACTIVE.test(row(columns.status))) return reading.leaveOut(RETIRED_CONCEPTS);
      const { system, origin } = originOf(table, row);
      const code = columns.isSynonymTable ? written : this.#codeIn(origin, written);
      const isNew = !this.#owners.get(code);
      const own = standardCodeOf(written, system);
      if (isNew) this.#owners.set(code, this.#origins.getOrInsert(origin, this.#origins.size + 1));
      if (isNew && code !== written)
        reading.warn(
          `Some codes of ${origin} are used elsewhere in the list too, so they begin with "${origin}:".`,
        );
      const type = row(columns.kind) || undefined;
      const [first, ...others] = columns.isSynonymTable ? listIn(term) : [term];
      sink.concept(code, first ?? term, { kind: kindNamed(type ?? '') ?? (own && kindOfCode(own)), type });
      for (const text of others) sink.synonym(code, text);
      if (own && isNew) sink.code(code, own);
      if (own && /^ICD10(?:CM)?$/.test(own.system) && columns.parents < 0)
        this.#icdCodes.set(own.code.replace('.', ''), code);
      columns.synonyms.forEach(({ at, role }, index) => {
        for (const text of atCommas[index] && !LIST_SEPARATOR.test(row(at))
          ? listAtCommas(row(at), term)
          : listIn(row(at)))
          sink.synonym(code, text, role);
      });
      for (const { at, system: mapped } of columns.mappings)
        for (const other of listIn(row(at), /[|;,\n]/)) {
          const standard = standardCodeOf(other, mapped);
          if (standard) sink.code(code, standard);
          else reading.leaveOut("Codes that do not have the form of their column's system");
        }
      for (const parent of listIn(row(columns.parents))) {
        if (this.#owners.get(parent) === this.#origins.get(origin)) sink.parent(code, parent);
        else this.#waiting.push([code, parent, origin]);
      }
      for (const tree of listIn(row(columns.tree))) this.#addTree(code, tree, own?.system === 'MeSH');
    });
  }

  /** Two sheets may each number their rows from 1, and those are not the same concepts. */
  #codeIn(origin: string, written: string): string {
    const owner = this.#owners.get(written);
    return !owner || owner === this.#origins.get(origin) ? written : `${origin}:${written}`;
  }

  /** Once every row has been read. A parent may be in another sheet. */
  #storedCode(origin: string, written: string): string {
    return this.#owners.get(`${origin}:${written}`) ? `${origin}:${written}` : written;
  }

  #addTree(code: string, tree: string, isMesh: boolean): void {
    this.#treeCodes.set(tree, code);
    const kind = kindInMeshTree(tree);
    if (!isMesh || weightOfKind(kind) <= this.#treeKinds.get(code)) return;
    this.#treeKinds.set(code, weightOfKind(kind));
    this.#reading.sink.classify(code, kind);
  }

  async #addWaitingParents(): Promise<void> {
    const { sink } = this.#reading;
    const byName = new Map<string, string[]>();
    for (const [child, parent, origin] of this.#waiting) {
      const codes = listIn(parent, /,/).map((code) => this.#storedCode(origin, code));
      if (codes.every((code) => this.#owners.get(code))) for (const code of codes) sink.parent(child, code);
      else byName.getOrInsert(parent.toLowerCase(), []).push(child);
      sink.advance(0);
    }
    for (const table of this.#tables) {
      if (byName.size === 0) break;
      await this.#eachRow(table, false, (row) => {
        const name = row(table.columns.term).toLowerCase();
        for (const child of byName.get(name) ?? [])
          sink.parent(child, this.#storedCode(originOf(table, row).origin, row(table.columns.code)));
        byName.delete(name);
      });
    }
    for (const children of byName.values()) this.#reading.leaveOut(LINKS_TO_ABSENT, children.length);
  }

  #eachRow(
    { columns, file, each }: TermTable,
    isFirstTime: boolean,
    visit: (row: Row) => void,
  ): Promise<void> {
    const width = columns.header.length;
    let isBelowHeader = false;
    let widthBefore = width;
    return each(this.#reading, (cells, number, isUnended) => {
      if (!isBelowHeader) return void (isBelowHeader = termColumnsIn(cells) !== undefined);
      const row: Row = (column) => (column < 0 ? '' : (cells[column]?.trim() ?? ''));
      if (
        row(columns.code) === columns.header[columns.code] &&
        row(columns.term) === columns.header[columns.term]
      )
        return;
      if (isUnended && cells.length < Math.min(width, widthBefore)) refuseAsCutShort(number);
      if (isUnended && file.size > LARGEST_TYPED)
        this.#reading.warn(`The last line of ${file.name} has no end. Check that the file is not cut short.`);
      widthBefore = cells.length;
      if (file.entries || cells.slice(width).every((cell) => cell.trim() === '')) visit(row);
      else if (isFirstTime)
        this.#reading.leaveOut(
          'Rows with more cells than the header, as when a comma is not in quotation marks',
        );
    });
  }
}

export async function termList(files: ReleaseFile[]): Promise<Release> {
  const unread: { name: string; reason: string }[] = [];
  const found: TermTable[] = [];
  for (const file of files) found.push(...(await termTablesIn(file, unread)));
  const tables = found.toSorted(
    (a, b) => Number(a.columns.isSynonymTable) - Number(b.columns.isSynonymTable),
  );
  if (tables.length === 0)
    refuse(
      unread.length > 0
        ? `${unread[0].name} cannot be imported. ${unread[0].reason}`
        : 'There is no vocabulary here that Chartmark knows.',
    );
  return {
    description: 'A list of terms',
    files: [...new Set(tables.map(({ file }) => file))],
    read(reading) {
      for (const { name, reason } of unread) reading.warn(`${name} is not read. ${reason}`);
      return new TermListReader(reading, tables).read();
    },
  };
}
