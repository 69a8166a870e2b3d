import { isRecordIdTaken } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

/** Gives notes that share an id the ids `a`, `a~2`, `a~3` and so on. */
export function recordIdMaker(workspace: Workspace, corpusId: number): (givenId: string) => string {
  /** For an id that keeps coming, the last number that was put after it. */
  const copies = new Map<string, number>();
  return (givenId) => {
    if (!isRecordIdTaken(workspace, corpusId, givenId)) return givenId;
    // The last number is tried again, since a note that proved to be a version has given it back.
    let number = copies.get(givenId) ?? 2;
    while (isRecordIdTaken(workspace, corpusId, `${givenId}~${number}`)) number++;
    copies.set(givenId, number);
    return `${givenId}~${number}`;
  };
}
