// A block index holds one block of a corpus or a layer as compact arrays, which are far quicker to search than its rows.
// A missing one is built when it is wanted, so a change of layout needs only a migration that deletes them all.
import { isDeepStrictEqual } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { blockOf, idsOf } from '../blocks.ts';
import type { Workspace } from '../workspace.ts';

export interface IndexKind<Parts> {
  table: 'note_index' | 'span_index';
  build(workspace: Workspace, owner: number, block: number): Parts;
}

/** Some of an index's parts. */
export interface PartReader<Parts> {
  part<Name extends keyof Parts & string>(name: Name): Parts[Name];
}

/** From `build`, for a block that would take too much memory. */
export class TooLarge extends Error {}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** The connections that could not save an index in the read under way. */
const unableToSave = new WeakSet<Workspace>();

const CHANGED = 'FROM changed_notes WHERE layer_id = ? AND document_id BETWEEN ? AND ?';

/** Reads each part when it is first wanted. Use it inside `readIndexes` or a write. */
export class BlockIndex<Parts extends { head: object }> {
  readonly #workspace: Workspace;
  readonly #kind: IndexKind<Parts>;
  readonly #key: [owner: number, block: number];
  #parts: Partial<Parts> = {};

  constructor(workspace: Workspace, kind: IndexKind<Parts>, owner: number, block: number) {
    this.#workspace = workspace;
    this.#kind = kind;
    this.#key = [owner, block];
  }

  part<Name extends keyof Parts & string>(name: Name): Parts[Name] {
    this.#parts[name] ??= this.#stored(name);
    if (this.#parts[name] === undefined) this.#rebuild();
    return this.#parts[name] as Parts[Name];
  }

  /**
   * Builds the index if it is missing or more than `mostChanged` of its notes have changed since.
   * Gives the notes for which it is still out of date, or undefined if the block is too large to have one.
   */
  prepare(mostChanged = 0): number[] | undefined {
    const changed = this.#changedNotes();
    try {
      if (changed.length > mostChanged) this.#rebuild();
      else this.part('head');
      return changed.length > mostChanged ? [] : changed;
    } catch (error) {
      if (error instanceof TooLarge) return undefined;
      throw error;
    }
  }

  /** Whether what is stored is what the rows give. One that is known to be out of date cannot be compared. */
  isSound(): boolean {
    const stored = this.#workspace.value<number>(
      `SELECT count(*) FROM ${this.#kind.table} WHERE owner = ? AND block = ?`,
      this.#key,
    );
    if (stored === 0 || this.#changedNotes().length > 0) return true;
    const parts = Object.entries(this.#kind.build(this.#workspace, ...this.#key));
    return (
      parts.length === stored && parts.every(([name, value]) => isDeepStrictEqual(this.#stored(name), value))
    );
  }

  /** An index of notes is quick to build, so a change deletes it and marks nothing. */
  #changedNotes(): number[] {
    if (this.#kind.table === 'note_index') return [];
    const [layerId, block] = this.#key;
    return this.#workspace.column<number>(`SELECT document_id ${CHANGED}`, layerId, idsOf(block));
  }

  #stored<Part>(name: string): Part | undefined {
    const bytes = this.#workspace.value<Buffer>(
      `SELECT bytes FROM ${this.#kind.table} WHERE owner = ? AND block = ? AND part = ?`,
      this.#key,
      name,
    );
    return bytes && deserialize(bytes);
  }

  #rebuild(): void {
    const workspace = this.#workspace;
    const { table } = this.#kind;
    const [owner, block] = this.#key;
    this.#parts = this.#kind.build(workspace, owner, block);
    if (unableToSave.has(workspace)) return;
    const insert = workspace.sql(`INSERT INTO ${table} VALUES (?, ?, ?, ?)`);
    try {
      workspace.write(() => {
        workspace.sql(`DELETE FROM ${table} WHERE owner = ? AND block = ?`).run(owner, block);
        if (table === 'span_index') workspace.sql(`DELETE ${CHANGED}`).run(owner, idsOf(block));
        for (const [name, value] of Object.entries(this.#parts))
          insert.run(owner, block, name, serialize(value));
      });
    } catch (error) {
      // A reader never waits for a writer, and may not save what it read before another's write.
      // The layer may also have been deleted while a count paused.
      if (!/^SQLITE_(BUSY|CONSTRAINT_FOREIGNKEY)/.test(codeOf(error))) throw error;
    }
  }
}

/** Holds what a filter reads of a million notes, since its pages, orders and counts read much the same. */
const CACHE_KILOBYTES = 80_000;

/** One read of the workspace, which saves the indexes that it had to build. A full disk does not stop it. */
export function readIndexes<Result>(workspace: Workspace, work: () => Result): Result {
  workspace.sql(`PRAGMA cache_size = -${CACHE_KILOBYTES}`).run();
  try {
    return workspace.read(work);
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR|READONLY)/.test(codeOf(error))) throw error;
  }
  unableToSave.add(workspace);
  try {
    return workspace.read(work);
  } finally {
    unableToSave.delete(workspace);
  }
}

/** So many documents of one block in a row are a batch, and not a person's edits. */
const BATCH = 32;
const streaks = new WeakMap<Workspace, Map<string, { block: number; length: number }>>();

/** Call inside a transaction, for each document written. A batch indexes each block as it leaves it. */
export function indexFinishedBlock<Parts extends { head: object }>(
  workspace: Workspace,
  kind: IndexKind<Parts>,
  owner: number,
  documentId: number,
): void {
  const key = `${kind.table} ${owner}`;
  const block = blockOf(documentId);
  const own = streaks.getOrInsertComputed(workspace, () => new Map());
  const last = own.get(key);
  own.set(key, { block, length: last?.block === block ? last.length + 1 : 1 });
  if (last && last.block !== block && last.length >= BATCH)
    new BlockIndex(workspace, kind, owner, last.block).prepare();
}
