import { isRecordIdTaken } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

/** Gives notes that share an id the ids `a`, `a~2`, `a~3` and so on. */
export class RecordIds {
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  /** For an id that keeps coming, the last number that was put after it. */
  readonly #copies = new Map<string, number>();

  constructor(workspace: Workspace, corpusId: number) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
  }

  free(givenId: string): string {
    if (!isRecordIdTaken(this.#workspace, this.#corpusId, givenId)) return givenId;
    // The last number is tried again, since a note that proved to be a version has given it back.
    let number = this.#copies.get(givenId) ?? 2;
    while (isRecordIdTaken(this.#workspace, this.#corpusId, `${givenId}~${number}`)) number++;
    this.#copies.set(givenId, number);
    return `${givenId}~${number}`;
  }
}
