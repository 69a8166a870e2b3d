import { finishedName } from '../../text/origin.ts';

/** Which stored notes an import has found in which of its files. Those that it adds are known by their numbers. */
export class SeenNotes {
  /** The first note that it added. */
  firstAdded = Infinity;
  readonly #firstFiles = new Map<number, string>();
  readonly #otherFiles = new Set<string>();
  /** For each file, how many notes that an earlier import took from it are still there. */
  readonly #kept = new Map<string, number>();

  add(note: { id: number; source: string }, path: string, isSettled = true): void {
    if (this.#firstFiles.getOrInsert(note.id, path) !== path) this.#otherFiles.add(`${note.id} ${path}`);
    if (isSettled && note.id < this.firstAdded && finishedName(note.source) === finishedName(path))
      this.#kept.set(path, this.keptBy(path) + 1);
  }

  has(id: number): boolean {
    return id >= this.firstAdded || this.#firstFiles.has(id);
  }

  isIn({ id, source }: { id: number; source: string }, path: string): boolean {
    return (
      (id >= this.firstAdded && source === path) ||
      this.#firstFiles.get(id) === path ||
      this.#otherFiles.has(`${id} ${path}`)
    );
  }

  /** It was read from this file before, and this import has not found it there. */
  isGoneFrom(note: { id: number; source: string }, path: string): boolean {
    return finishedName(note.source) === finishedName(path) && !this.isIn(note, path);
  }

  keptBy(path: string): number {
    return this.#kept.get(path) ?? 0;
  }
}
