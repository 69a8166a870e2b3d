import { crc32 } from 'node:zlib';
import { NAME_ROLES } from '../../../contract/concepts/concept.ts';
import type { Monitor } from '../../common/monitor.ts';
import type { ConceptFacts, VocabularySink } from '../../formats/vocabularies/sink.ts';
import { NAME_KEY_VERSION, nameKey } from '../../linking/name-key.ts';
import { wordsOfKey, type Code, type ConceptKind, type NameRole } from '../../linking/vocabulary.ts';
import type { Workspace } from '../workspace.ts';
import { hashOf, IDS_FOR_A_LENGTH, tablePrefix } from './name-rows.ts';

/** Larger batches rewrite the indexes less often, but hold more memory, and keep others from saving for longer. */
const BATCH_ROWS = 150_000;
/** A row's strings keep the whole stretch of the file that they were cut from in memory. */
const BATCH_CHARACTERS = 32_000_000;
const CACHE_KILOBYTES = 200_000;
const LINKS_AT_ONCE = 200_000;

type Row = (string | number | null)[];
type NameRow = [code: string, text: string, role: number, textHash: number, key: string];

const tidy = (text: string): string => (/\s\s|[^\S ]/.test(text) ? text.replace(/\s+/g, ' ') : text).trim();

/** Names that differ only in case are one, unless one is short enough to be an abbreviation in capitals. */
const spellingOf = (text: string): string =>
  text.length <= 6 && text === text.toUpperCase() ? text : text.toLowerCase();

class Batch {
  readonly concepts = new Map<string, [name: string, rank: number, ...rest: (string | null)[]]>();
  readonly names: NameRow[] = [];
  readonly kinds: Row[] = [];
  readonly codes: Row[] = [];
  readonly links: Row[] = [];
  readonly retired: Row[] = [];
  characters = 0;

  get isFull(): boolean {
    const rows =
      this.names.length + this.kinds.length + this.codes.length + this.links.length + this.retired.length;
    return rows >= BATCH_ROWS || this.characters >= BATCH_CHARACTERS;
  }
}

export interface Written {
  stamp: number;
  concepts: number;
  names: number;
  links: number;
  systems: string[];
  /** Links that were dropped, since one of their concepts never came. */
  looseLinks: number;
}

/** Fills the tables of a vocabulary that has no name yet, a batch of rows in each transaction. */
export class VocabularyWriter implements VocabularySink, Disposable {
  readonly #workspace: Workspace;
  readonly #prefix: string;
  readonly #cacheBefore: number;
  readonly #systems = new Set<string>();
  #batch = new Batch();
  #stamp = NAME_KEY_VERSION;
  #names = 0;

  constructor(workspace: Workspace, id: number) {
    this.#workspace = workspace;
    this.#prefix = tablePrefix(id);
    this.#cacheBefore = workspace.value<number>('PRAGMA cache_size')!;
    workspace.pragma(`cache_size = -${CACHE_KILOBYTES}`);
  }

  concept(code: string, name: string, { rank = 0, role, kind, type, omop }: ConceptFacts = {}): void {
    const earlier = this.#batch.concepts.get(code);
    if (!earlier)
      this.#batch.concepts.set(code, [tidy(name), rank, kind ?? null, type ?? null, omop ?? null]);
    else {
      if (rank > earlier[1]) earlier.splice(0, 2, tidy(name), rank);
      earlier[2] ??= kind ?? null;
    }
    this.synonym(code, name, role);
  }

  synonym(code: string, written: string, role: NameRole = 'synonym'): void {
    // A copy, or each word that `nameKey` remembers would keep its stretch of the file in memory.
    const text = ` ${tidy(written)}`.slice(1);
    if (text !== '')
      this.#batch.names.push([code, text, NAME_ROLES.indexOf(role), hashOf(spellingOf(text)), nameKey(text)]);
  }

  classify(code: string, kind: ConceptKind | undefined, type?: string): void {
    this.#batch.kinds.push([kind ?? null, type ?? null, code]);
  }

  code(concept: string, { system, code }: Code, isBroader = false): void {
    this.#systems.add(system);
    this.#batch.codes.push([concept, system, code, Number(isBroader)]);
  }

  parent(child: string, parent: string, isMapping = false): void {
    if (child !== parent) this.#batch.links.push([child, parent, Number(isMapping)]);
  }

  retired(code: string, successor: string): void {
    this.#batch.retired.push([code, successor]);
  }

  advance(characters: number): void {
    this.#batch.characters += characters;
    if (this.#batch.isFull) this.#save();
  }

  async finish(monitor: Monitor): Promise<Written> {
    this.#save();
    const [workspace, prefix] = [this.#workspace, this.#prefix];
    const lastRow = (table: string): number =>
      workspace.value(`SELECT coalesce(max(rowid), 0) FROM ${prefix}_${table}`)!;
    const links = lastRow('links');
    let looseLinks = 0;
    for (let after = 0; after < links; after += LINKS_AT_ONCE) {
      await monitor.progress('Checking the hierarchy', after, links);
      looseLinks += workspace
        .sql(
          `DELETE FROM ${prefix}_links WHERE rowid > @after AND rowid <= @after + ${LINKS_AT_ONCE} AND NOT (
             EXISTS (SELECT 1 FROM ${prefix}_concepts WHERE code = child) AND EXISTS (SELECT 1 FROM ${prefix}_concepts WHERE code = parent))`,
        )
        .run({ after }).changes;
    }
    const systems = [...this.#systems].sort();
    return {
      stamp: this.#stamp,
      concepts: lastRow('concepts'),
      names: this.#names,
      links: links - looseLinks,
      systems,
      looseLinks,
    };
  }

  [Symbol.dispose](): void {
    this.#workspace.pragma(`cache_size = ${this.#cacheBefore}`);
  }

  #save(): void {
    const { concepts, names, kinds, codes, links, retired } = this.#batch;
    const prefix = this.#prefix;
    this.#batch = new Batch();
    const statements: [string, Row[]][] = [
      [
        `INSERT INTO ${prefix}_concepts (code, name, rank, kind, type, omop) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET name = iif(excluded.rank > rank, excluded.name, name), rank = max(rank, excluded.rank), kind = coalesce(kind, excluded.kind)`,
        Array.from(concepts, ([code, facts]) => [code, ...facts]),
      ],
      [`UPDATE ${prefix}_concepts SET kind = ?, type = ? WHERE code = ?`, kinds],
      [
        `INSERT INTO ${prefix}_codes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET is_broader = 0 WHERE is_broader > excluded.is_broader`,
        codes,
      ],
      [
        `INSERT INTO ${prefix}_links VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET is_mapping = 1 WHERE is_mapping < excluded.is_mapping`,
        links,
      ],
      [`INSERT OR REPLACE INTO ${prefix}_retired VALUES (?, ?)`, retired],
    ];
    for (const rows of [names, ...statements.map(([, each]) => each)])
      this.#stamp = crc32(rows.join('\n'), this.#stamp);
    this.#workspace.write(() => {
      for (const [source, rows] of statements) {
        const statement = this.#workspace.sql(source);
        for (const row of rows) statement.run(row);
      }
      this.#saveNames(names);
    });
  }

  #saveNames(names: NameRow[]): void {
    const [workspace, prefix] = [this.#workspace, this.#prefix];
    const insert = workspace.sql(`INSERT OR IGNORE INTO ${prefix}_names VALUES (?, ?, ?, ?, ?, ?)`);
    const searched: [id: number, key: string][] = [];
    const words = new Map<string, number>();
    for (const [code, text, role, textHash, key] of names) {
      if (insert.run(this.#names + 1, code, text, role, textHash, hashOf(key)).changes === 0) continue;
      const own = wordsOfKey(key);
      searched.push([own.length * IDS_FOR_A_LENGTH + ++this.#names, key]);
      for (const word of own) words.set(word, (words.get(word) ?? 0) + 1);
    }
    const count = workspace.sql(
      `INSERT INTO ${prefix}_words VALUES (?, ?) ON CONFLICT DO UPDATE SET names = names + excluded.names`,
    );
    for (const word of [...words.keys()].sort()) count.run(word, words.get(word));
    // FTS5 writes a new segment whenever an id is lower than the last.
    const index = workspace.sql(`INSERT INTO ${prefix}_search (rowid, key) VALUES (?, ?)`);
    for (const [id, key] of searched.sort((a, b) => a[0] - b[0])) index.run(BigInt(id), key);
  }
}
