// A digest is one block of a corpus or a layer, boiled down to arrays that are quick to read and to search.
// A missing one is made when it is wanted, so a change of layout needs only a migration that deletes them all.
import { isDeepStrictEqual } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { blockOf } from '../blocks.ts';
import type { Workspace } from '../workspace.ts';

export interface DigestKind<Parts> {
  table: 'note_digests' | 'span_digests';
  make(workspace: Workspace, owner: number, block: number): Parts;
}

/** From `make`, for a block that would take too much memory. */
export class TooLarge extends Error {}

/** Undefined if `work` meets a block that is too large. Its rows must then be read as they are. */
export function unlessTooLarge<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** The connections that could not save a digest in the reading under way. */
const unableToKeep = new WeakSet<Workspace>();

/** Reads each part when it is first wanted. Use it inside `readDigests` or a write. */
export class Digest<Parts extends object> {
  readonly #workspace: Workspace;
  readonly #kind: DigestKind<Parts>;
  readonly #key: [owner: number, block: number];
  #parts: Partial<Parts> = {};

  constructor(workspace: Workspace, kind: DigestKind<Parts>, owner: number, block: number) {
    this.#workspace = workspace;
    this.#kind = kind;
    this.#key = [owner, block];
  }

  part<Name extends keyof Parts & string>(name: Name): Parts[Name] {
    this.#parts[name] ??= this.#stored(name);
    if (this.#parts[name] === undefined) this.#remake();
    return this.#parts[name] as Parts[Name];
  }

  /** Makes it now if it is missing, which spares the first reader the wait. */
  prepare(): void {
    if (this.#countStored() === 0) this.#remake();
  }

  /** Whether what is stored, if anything, is what the rows give. */
  isSound(): boolean {
    if (this.#countStored() === 0) return true;
    const parts = Object.entries(this.#kind.make(this.#workspace, ...this.#key));
    return (
      parts.length === this.#countStored() &&
      parts.every(([name, value]) => isDeepStrictEqual(this.#stored(name), value))
    );
  }

  #countStored(): number {
    return this.#workspace
      .sql<number>(`SELECT count(*) FROM ${this.#kind.table} WHERE owner = ? AND block = ?`)
      .pluck()
      .get(this.#key)!;
  }

  #stored<Part>(name: string): Part | undefined {
    const bytes = this.#workspace
      .sql<Buffer>(`SELECT bytes FROM ${this.#kind.table} WHERE owner = ? AND block = ? AND part = ?`)
      .pluck()
      .get(this.#key, name);
    return bytes && deserialize(bytes);
  }

  #remake(): void {
    const workspace = this.#workspace;
    this.#parts = this.#kind.make(workspace, ...this.#key);
    if (unableToKeep.has(workspace)) return;
    const insert = workspace.sql(`INSERT INTO ${this.#kind.table} VALUES (?, ?, ?, ?)`);
    try {
      workspace.write(() => {
        workspace.sql(`DELETE FROM ${this.#kind.table} WHERE owner = ? AND block = ?`).run(this.#key);
        for (const [name, value] of Object.entries(this.#parts))
          insert.run(this.#key, name, serialize(value));
      });
    } catch (error) {
      // A reader never waits for a writer, and may not save what it read before another's write.
      if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
    }
  }
}

/** Holds what a filter reads of a million notes, since its pages, orders and counts read much the same. */
const CACHE_KILOBYTES = 80_000;

/** One reading of the workspace, which saves the digests that it had to make. A full disk does not stop it. */
export function readDigests<Result>(workspace: Workspace, work: () => Result): Result {
  workspace.sql(`PRAGMA cache_size = -${CACHE_KILOBYTES}`).run();
  try {
    return workspace.read(work);
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR|READONLY)/.test(codeOf(error))) throw error;
  }
  unableToKeep.add(workspace);
  try {
    return workspace.read(work);
  } finally {
    unableToKeep.delete(workspace);
  }
}

/** So many documents of one block in a row are a batch, and not a person's edits. */
const BATCH = 32;
const streaks = new WeakMap<Workspace, Map<string, { block: number; length: number }>>();

/** Call inside a transaction, for each document written. A batch digests each block as it leaves it. */
export function digestBehind<Parts extends object>(
  workspace: Workspace,
  kind: DigestKind<Parts>,
  owner: number,
  documentId: number,
): void {
  const [key, block] = [`${kind.table} ${owner}`, blockOf(documentId)];
  const own = streaks.getOrInsertComputed(workspace, () => new Map());
  const last = own.get(key);
  own.set(key, { block, length: last?.block === block ? last.length + 1 : 1 });
  if (last && last.block !== block && last.length >= BATCH)
    unlessTooLarge(() => new Digest(workspace, kind, owner, last.block).prepare());
}
