// What a person sees of a corpus's versions, and decides about them.
import { UserError } from '../../../contract/errors.ts';
import type { Page } from '../../../contract/records.ts';
import type { NoteVersion, PossibleVersions, VersionHistory } from '../../../contract/versions.ts';
import { corpusId } from '../../store/corpora.ts';
import { recordIdMaker } from '../../store/import/record-ids.ts';
import { aboutNote, audit } from '../../store/safekeeping/audit.ts';
import {
  countUndecided,
  markSettled,
  settleAll,
  undecidedPairs,
} from '../../store/versions/possible-versions.ts';
import { historyOf, retiredVersions } from '../../store/versions/version-lists.ts';
import {
  leaveSeries,
  markPlaced,
  newestNamed,
  newestOf,
  setRetired,
  versionOf,
} from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { countLeftBehind } from './carried-work.ts';
import { VersionChanges } from './version-changes.ts';

/** By a note's id, or by a name such as `a~replaced-1`. */
export function versionNamed(workspace: Workspace, corpus: string, name: string): number {
  const id = corpusId(workspace, corpus);
  const found =
    newestNamed(workspace, id, name) ??
    retiredVersions(workspace, id).find(
      ({ recordId }) => recordId.replace(/~replaced-\d+$/, '') === name || recordId === name,
    )?.documentId;
  if (found === undefined) throw new UserError('not-found', `"${corpus}" has no note with the id "${name}".`);
  return found;
}

export function describeHistory(workspace: Workspace, documentId: number): VersionHistory {
  return workspace.read(() => {
    const versions = historyOf(workspace, documentId);
    const newest = versions[0].documentId;
    return {
      versions,
      leftBehind: newest === documentId ? 0 : countLeftBehind(workspace, documentId, newest),
    };
  });
}

export function listUndecided(
  workspace: Workspace,
  corpus: string,
  page: { offset: number; limit: number },
): Page<PossibleVersions> {
  const id = corpusId(workspace, corpus);
  const shown = (documentId: number): NoteVersion => historyOf(workspace, documentId)[0];
  return workspace.read(() => ({
    total: countUndecided(workspace, id),
    rows: undecidedPairs(workspace, id, page).map(([first, second]) => ({
      first: shown(first),
      second: shown(second),
    })),
  }));
}

function changeVersions(
  workspace: Workspace,
  documentIds: number[],
  what: string,
  work: (changes: VersionChanges) => void,
): string[] {
  return workspace.write(() => {
    const changes = new VersionChanges(workspace);
    for (const id of documentIds) audit(workspace, aboutNote(workspace, id, 'changed', what));
    work(changes);
    for (const id of documentIds) markPlaced(workspace, id);
    return changes.takeRemarks();
  });
}

/** Gives what became of the annotations, in sentences. */
export function linkVersions(workspace: Workspace, documentId: number, earlierId: number): string[] {
  return changeVersions(workspace, [earlierId, documentId], 'Linked two notes as versions', (changes) => {
    const [later, earlier] = [documentId, earlierId].map((id) => newestOf(workspace, id));
    if (later.id === earlier.id) throw new UserError('bad-input', 'Those are versions of one note already.');
    if (later.corpusId !== earlier.corpusId)
      throw new UserError('bad-input', 'Only notes of one corpus can be linked.');
    changes.replace(earlier.id, later.id, true);
  });
}

/** It is a note of its own, and counts. */
export function separateVersion(workspace: Workspace, documentId: number): void {
  changeVersions(workspace, [documentId], 'Kept a note apart from another', () => {
    const own = versionOf(workspace, documentId);
    if (own.retired === 'replaced') {
      const { recordId } = newestOf(workspace, documentId);
      const free = recordId === own.recordId || own.recordId !== own.givenId ? undefined : own.recordId;
      leaveSeries(workspace, own, free ?? recordIdMaker(workspace, own.corpusId)(own.givenId));
    }
    setRetired(workspace, documentId, null);
    markSettled(workspace, documentId);
  });
}

export function separateAll(workspace: Workspace, corpus: string): number {
  return workspace.write(() => {
    const id = corpusId(workspace, corpus);
    const count = countUndecided(workspace, id);
    settleAll(workspace, id);
    audit(workspace, { action: 'changed', what: `Kept apart all notes that share an id in ${corpus}` });
    return count;
  });
}

/** It becomes the version that counts, whatever its sender or its file said. */
export function restoreVersion(workspace: Workspace, documentId: number): string[] {
  return changeVersions(workspace, [documentId], 'Restored a version of a note', (changes) => {
    if (!versionOf(workspace, documentId).retired)
      throw new UserError('bad-input', 'That version counts already.');
    changes.bringBack(documentId);
    setRetired(workspace, documentId, null);
  });
}
