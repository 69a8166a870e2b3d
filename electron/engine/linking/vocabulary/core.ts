// The built-in vocabulary, from the tables in resources/vocabularies/core.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { CORE } from '../../../contract/concepts/concept.ts';
import { resourcesFolder } from '../../common/paths.ts';
import { NAME_KEY_VERSION } from '../name-key.ts';
import type { Code, Concept, ConceptKind, NameRole } from '../vocabulary.ts';
import { standardCode } from './codes.ts';
import { MemoryVocabulary } from './in-memory.ts';

export const coreFolder = join(resourcesFolder, 'vocabularies', CORE);
const CODES_FILE = 'codes.tsv';
const NAME_COLUMNS: [string, NameRole][] = [
  ['synonyms', 'synonym'],
  ['abbreviations', 'abbreviation'],
  ['brands', 'brand'],
  ['ambiguous', 'ambiguous'],
];

type Row = (column: string) => string;

function rowsOf(table: string): Row[] {
  const [header, ...rows] = table
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  return rows.map((cells) => (column) => cells[header.indexOf(column)] ?? '');
}

const listIn = (cell: string): string[] => (cell === '' ? [] : cell.split('|'));

function conceptIn(row: Row): Concept {
  return {
    code: row('code'),
    name: row('name'),
    kind: row('kind') as ConceptKind,
    synonyms: NAME_COLUMNS.flatMap(([column, role]) => listIn(row(column)).map((text) => ({ text, role }))),
    parents: listIn(row('parents')),
    codes: [],
    broaderCodes: [],
    context: row('context') ? listIn(row('context')) : undefined,
    unit: row('unit') || undefined,
    molarMass: Number(row('molar_mass')) || undefined,
  };
}

const publishedNames = new Map<string, string>();

function loadCore(): MemoryVocabulary {
  const files = readdirSync(coreFolder).filter((file) => file.endsWith('.tsv'));
  const tables = new Map(files.sort().map((file) => [file, readFileSync(join(coreFolder, file), 'utf8')]));
  const stamp = [...tables.values()].reduce((sum, table) => crc32(table, sum), NAME_KEY_VERSION);
  const concepts = [...tables].flatMap(([file, table]) =>
    file === CODES_FILE ? [] : rowsOf(table).map(conceptIn),
  );
  const vocabulary = new MemoryVocabulary(CORE, stamp, concepts);
  for (const row of rowsOf(tables.get(CODES_FILE)!)) {
    const standard = standardCode(row('system'), row('standard_code'));
    vocabulary.concept(row('code'))?.codes.push(standard);
    publishedNames.set(`${standard.system} ${standard.code}`, row('published_name'));
  }
  return vocabulary;
}

let core: MemoryVocabulary | undefined;

export const coreVocabulary = (): MemoryVocabulary => (core ??= loadCore());

/** The title that its publisher gives one of the built-in vocabulary's standard codes. */
export function publishedName({ system, code }: Code): string | undefined {
  coreVocabulary();
  return publishedNames.get(`${system} ${code}`);
}
