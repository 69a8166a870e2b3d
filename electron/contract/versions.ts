// A note's versions, and the choices that only a person can make about them.
import { z } from 'zod';
import { id, page, returns } from './call.ts';
import { name } from './names.ts';
import type { Page, Retirement } from './records.ts';

export type { Retirement };

export const retirementNames: Record<Retirement, string> = {
  replaced: 'Replaced',
  superseded: 'Replaced by its sender',
  withdrawn: 'Withdrawn',
};

/** What one import did about versions. */
export interface VersionTally {
  /** Versions that gave way to a later one. */
  replaced: number;
  /** Notes that their senders withdrew, or replaced with one that has not come. */
  withdrawn: number;
  /** Notes that may be versions of others, for the user to decide. */
  undecided: number;
  /** Annotations and corrections that stay with an earlier version. */
  leftBehind: number;
}

/** As in "2 replaced, 1 withdrawn". */
export function tallyText({ replaced, withdrawn, undecided }: VersionTally): string {
  return Object.entries({ replaced, withdrawn, undecided })
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${count.toLocaleString('en')} ${word}`)
    .join(', ');
}

export interface NoteVersion {
  documentId: number;
  /** As commands and exports name it, such as `a` or `a~replaced-1`. */
  recordId: string;
  /** From 1, in the order of import. */
  number: number;
  /** Null for the version that counts. */
  retired: Retirement | null;
  patient: string | null;
  date: string | null;
  type: string | null;
  source: string;
}

export interface VersionHistory {
  /** The newest first. */
  versions: NoteVersion[];
  /** People's annotations and corrections of the version asked about that the newest has not got. */
  leftBehind: number;
}

/** Two notes that both count, of which one may be a version of the other. */
export type PossibleVersions = Record<'first' | 'second', NoteVersion>;

export const versionCalls = {
  'versions.ofNote': returns<VersionHistory>()(z.object({ documentId: id })),
  'versions.counts': returns<{ undecided: number; retired: number }>()(z.object({ corpus: name })),
  'versions.undecided': returns<Page<PossibleVersions>>()(z.object({ corpus: name, ...page })),
  /** The versions that do not count, the latest to be imported first. */
  'versions.retired': returns<Page<NoteVersion>>()(z.object({ corpus: name, ...page })),
  /** The note `documentId` replaces `earlierId`. Gives what became of the annotations, in sentences. */
  'versions.link': returns<string[]>()(z.object({ documentId: id, earlierId: id })),
  /** It is a note of its own, and counts. */
  'versions.separate': returns<null>()(z.object({ documentId: id })),
  /** Gives the number of pairs. */
  'versions.separateAll': returns<number>()(z.object({ corpus: name })),
  /** It becomes the version that counts. */
  'versions.restore': returns<string[]>()(z.object({ documentId: id })),
};
