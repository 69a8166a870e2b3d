import { NAME_ROLES, type ConceptHeading } from '../../../contract/concepts/concept.ts';
import { nameKey } from '../../linking/name-key.ts';
import type { Code, Concept, ConceptKind, Name, Vocabulary } from '../../linking/vocabulary.ts';
import { soughtCodes } from '../../linking/vocabulary/codes.ts';
import type { Workspace } from '../workspace.ts';
import { hashOf, IDS_FOR_A_LENGTH, tablePrefix } from './name-rows.ts';

interface ConceptRow {
  code: string;
  name: string;
  kind: ConceptKind | null;
  type: string | null;
  omop: 'standard' | 'source' | null;
}
type NameRow = Pick<ConceptRow, 'code' | 'name' | 'kind'> & { id: number; text: string; role: number };

/** Long lists are read in pages, since a statement that is left open would block writing. */
const PAGE = 5000;
/** Looking further for the top of the hierarchy would keep the window waiting. */
const ROOTS_AMONG = 50_000;
/** A retired code's successor may have been retired in its turn. */
const MOST_SUCCESSORS = 5;

/** The linker weighs every concept that has a name, and one that thousands share tells it nothing. */
const MOST_WITH_A_KEY = 100;

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function toName({ code, text, role, name, kind }: NameRow): Name {
  const isPreferred = isSame(text, name);
  return { text, key: nameKey(text), code, isPreferred, role: NAME_ROLES[role], kind: kind ?? undefined };
}

/** Answers from the workspace's tables, and holds nothing in memory. */
export class StoredVocabulary implements Vocabulary {
  readonly name: string;
  readonly stamp: number;
  readonly size: number;
  readonly #workspace: Workspace;
  readonly #prefix: string;

  constructor(
    workspace: Workspace,
    id: number,
    { name, stamp, size }: Pick<Vocabulary, 'name' | 'stamp' | 'size'>,
  ) {
    this.name = name;
    this.stamp = stamp;
    this.size = size;
    this.#workspace = workspace;
    this.#prefix = tablePrefix(id);
  }

  concept(sought: string): Concept | undefined {
    const row = this.#row(sought);
    if (!row) return undefined;
    const { code, name, kind, type, omop } = row;
    const codes = (concept: string, isBroader: number): Code[] =>
      this.#all(
        `SELECT system, code FROM ${this.#prefix}_codes WHERE concept = ? AND is_broader = ?`,
        concept,
        isBroader,
      );
    const mapsTo = omop === 'source' ? this.#mapsTo(code) : [];
    const names = this.#all<NameRow>(
      `SELECT text, role FROM ${this.#prefix}_names WHERE code = ? ORDER BY id`,
      code,
    );
    return {
      code,
      name,
      kind: kind ?? undefined,
      type: type ?? undefined,
      synonyms: names
        .filter(({ text }) => !isSame(text, name))
        .map(({ text, role }) => ({ text, role: NAME_ROLES[role] })),
      parents: this.parentsOf(code),
      codes: codes(code, 0),
      broaderCodes: [...codes(code, 1), ...mapsTo.flatMap((standard) => codes(String(standard), 0))],
      omop: omop
        ? { id: Number(code), standardIds: omop === 'standard' ? [Number(code)] : mapsTo }
        : undefined,
    };
  }

  heading(code: string): ConceptHeading | undefined {
    const row = this.#row(code);
    return row && { code: row.code, name: row.name, kind: row.kind ?? undefined };
  }

  parentsOf(code: string): string[] {
    return this.#workspace.column(
      `SELECT parent FROM ${this.#prefix}_links WHERE child = ? ORDER BY rowid`,
      code,
    );
  }

  childrenOf(code: string): string[] {
    return this.#workspace.column(
      `SELECT child FROM ${this.#prefix}_links WHERE parent = ? ORDER BY rowid`,
      code,
    );
  }

  roots(limit: number): string[] {
    const links = `${this.#prefix}_links`;
    const first = (more: string): string[] =>
      this.#workspace.column(
        `SELECT code FROM (SELECT code FROM ${this.#prefix}_concepts ORDER BY rowid LIMIT ${ROOTS_AMONG})
         WHERE NOT EXISTS (SELECT 1 FROM ${links} WHERE child = code) ${more} LIMIT ?`,
        limit,
      );
    return [
      ...new Set([...first(`AND EXISTS (SELECT 1 FROM ${links} WHERE parent = code)`), ...first('')]),
    ].slice(0, limit);
  }

  withCode(system: string | null, code: string, isBroader = false): string[] {
    const found = soughtCodes(system, code).flatMap((sought) =>
      this.#workspace.column<string>(
        `SELECT concept FROM ${this.#prefix}_codes WHERE code = @code AND is_broader = ${Number(isBroader)} AND system = coalesce(@system, system)`,
        sought,
      ),
    );
    return [...new Set(found)];
  }

  named(key: string): Name[] {
    return this.#names(`key_hash = ? ORDER BY id LIMIT ${MOST_WITH_A_KEY}`, hashOf(key))
      .map(toName)
      .filter((name) => name.key === key);
  }

  *names(): Iterable<Name> {
    for (let after = 0; ;) {
      const rows = this.#names(`id > ? ORDER BY id LIMIT ${PAGE}`, after);
      yield* rows.map(toName);
      if (rows.length < PAGE) return;
      after = rows.at(-1)!.id;
    }
  }

  hasWord(word: string): boolean {
    return this.#workspace.exists(`SELECT 1 FROM ${this.#prefix}_words WHERE word = ?`, word);
  }

  *words(): Iterable<[string, number]> {
    const page = this.#workspace.sql<[string, number]>(
      `SELECT word, names FROM ${this.#prefix}_words WHERE word > ? ORDER BY word LIMIT ${PAGE}`,
    );
    for (let after = ''; ;) {
      const rows = page.raw().all(after);
      yield* rows;
      if (rows.length < PAGE) return;
      after = rows.at(-1)![0];
    }
  }

  namesWith(words: string[], limit: number, asPrefixes = false): Name[] {
    if (words.length === 0) return [];
    const query = words.map((word) => `"${word.replaceAll('"', '""')}"${asPrefixes ? '*' : ''}`).join(' ');
    const search = `${this.#prefix}_search`;
    return this.#workspace
      .column<number>(
        `SELECT rowid FROM ${search} WHERE ${search} MATCH ? ORDER BY rowid LIMIT ?`,
        query,
        limit,
      )
      .flatMap((id) => this.#names('id = ?', id % IDS_FOR_A_LENGTH))
      .map(toName);
  }

  #all<Row>(source: string, ...parameters: unknown[]): Row[] {
    return this.#workspace.sql<Row>(source).all(...parameters);
  }

  #names(condition: string, parameter: number): NameRow[] {
    return this.#all(
      `SELECT id, code, text, role, name, kind FROM ${this.#prefix}_names CROSS JOIN ${this.#prefix}_concepts USING (code)
       WHERE ${condition}`,
      parameter,
    );
  }

  #row(code: string, steps = MOST_SUCCESSORS): ConceptRow | undefined {
    const [row] = this.#all<ConceptRow>(
      `SELECT code, name, kind, type, omop FROM ${this.#prefix}_concepts WHERE code = ?`,
      code,
    );
    if (row || steps === 0) return row;
    const successor = this.#workspace.value<string>(
      `SELECT successor FROM ${this.#prefix}_retired WHERE code = ?`,
      code,
    );
    return successor === undefined ? undefined : this.#row(successor, steps - 1);
  }

  #mapsTo(code: string): number[] {
    return this.#workspace
      .column<string>(
        `SELECT parent FROM ${this.#prefix}_links WHERE child = ? AND is_mapping ORDER BY rowid`,
        code,
      )
      .map(Number);
  }
}
