// Whether two records that no sender has linked are versions of one note. In doubt, both stay and the user is asked.
import type { Version } from '../../store/versions/versions.ts';
import { finishedName, type Origin } from '../../text/origin.ts';
import { areAlike, beginsAlike } from '../../text/unchanged-words.ts';

/** `earlier`: the record that has just come is the earlier of two versions. */
export type Verdict = 'later' | 'earlier' | 'unsure' | 'apart';

export interface Pair {
  stored: Version;
  fresh: Version;
  /** `encounter` also for any id that its own file gives to several notes. */
  idFrom: Origin['idFrom'];
  texts(): [stored: string, fresh: string];
}

/** The share of words in common. One patient's notes of two days can have most words in common. */
const NEARLY_ALL = 0.85;

export const isOtherPatient = ({ stored, fresh }: Pick<Pair, 'stored' | 'fresh'>): boolean =>
  stored.patient !== null && fresh.patient !== null && stored.patient !== fresh.patient;

const isSamePatient = ({ stored, fresh }: Pair): boolean =>
  fresh.patient !== null && stored.patient === fresh.patient;
const isSameVisit = (pair: Pair): boolean => isSamePatient(pair) && pair.stored.date === pair.fresh.date;
const isSameText = ({ stored, fresh }: Pair): boolean => stored.textHash === fresh.textHash;

/** How two records with one id differ, if in more than an edit would explain. */
export function clashOf(pair: Pair): 'patient' | 'text' | 'all' | undefined {
  if (isOtherPatient(pair)) return isSameText(pair) ? 'patient' : 'all';
  const hasOwnId = pair.idFrom === undefined;
  return hasOwnId && !isSameVisit(pair) && !isSameText(pair) && !areAlike(...pair.texts())
    ? 'text'
    : undefined;
}

/** `stored` came from the same file, which no longer has it. `isEdit`: the file still has others that it had. */
export function withinFile(pair: Pair, isEdit: boolean): Verdict {
  const { stored, fresh, idFrom } = pair;
  const isUnfinished = (path: string): boolean => finishedName(path) !== path;
  if (
    isUnfinished(fresh.source) &&
    !isUnfinished(stored.source) &&
    pair.texts()[0].startsWith(pair.texts()[1])
  )
    return 'earlier';
  const isOther = isOtherPatient(pair);
  if (idFrom === undefined || idFrom === 'file')
    return !isOther || isSameText(pair) || isEdit ? 'later' : 'unsure';

  // A position or an encounter says little: the file may be written afresh each night.
  const isContinued = isSameText(pair) || beginsAlike(...pair.texts());
  const isAlike = isContinued || areAlike(...pair.texts());
  if (isOther) return isContinued ? (isEdit ? 'later' : 'unsure') : isAlike && isEdit ? 'unsure' : 'apart';
  if (isEdit ? isAlike || isSameVisit(pair) : isContinued || (isAlike && isSameVisit(pair))) return 'later';
  return 'unsure';
}

/** `isMoved`: the file that `stored` came from is gone. */
export function acrossFiles(pair: Pair, isMoved: () => boolean): Verdict {
  const { stored, fresh, idFrom } = pair;
  if (stored.split && fresh.split && stored.split !== fresh.split && !isSameText(pair)) return 'apart';
  if (isSameText(pair)) {
    const fields = ['patient', 'date', 'type'] as const;
    // Only their annotations differ: two people have marked one note.
    if (fields.every((field) => stored[field] === fresh[field])) return 'apart';
    if (idFrom === undefined) return 'later';
    return fields.every((field) => stored[field] === null || stored[field] === fresh[field])
      ? 'later'
      : 'unsure';
  }
  if (isOtherPatient(pair)) return idFrom === undefined && areAlike(...pair.texts()) ? 'unsure' : 'apart';
  const isSameType = stored.type === fresh.type;
  if (idFrom === undefined && isSameVisit(pair) && isSameType) return 'later';
  const [before, after] = pair.texts();
  if (before.trim() !== '' && after.startsWith(before.trimEnd()) && isMoved()) return 'later';
  if (idFrom === undefined && isSamePatient(pair) && areAlike(before, after, NEARLY_ALL)) return 'later';
  return idFrom === undefined || idFrom === 'file' || areAlike(before, after) ? 'unsure' : 'apart';
}
