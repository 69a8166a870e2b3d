// Which notes count for a criterion, once dates are considered, and which patients so meet it.
import {
  otherEventOf,
  type ClinicalEvent,
  type Criterion,
  type Within,
} from '../../../contract/cohorts/definition.ts';
import { countLeading } from '../../common/binary-search.ts';
import type { NoteHit } from '../../store/cohorts/scan.ts';
import { dayNumber } from '../../store/queries/filter.ts';

export interface Outcome {
  hits: NoteHit[];
  /** By patient, 1 if they meet it. */
  isMet: Uint8Array;
  /** Mentions that were left out, for being in a note with no date. */
  undated: number;
}

const DAY_MS = 86_400_000;

const daysSince1970 = (day: number): number =>
  Date.UTC(Math.floor(day / 10_000), (Math.floor(day / 100) % 100) - 1, day % 100) / DAY_MS;

export const mentionsIn = (hits: NoteHit[]): number => hits.reduce((sum, { mentions }) => sum + mentions, 0);

/** Those that are dated within its days, if it has any. */
export function inPeriod({ from, to }: ClinicalEvent, hits: NoteHit[]): NoteHit[] {
  if (!from && !to) return hits;
  const [first, last] = [from ? dayNumber(from) : 1, to ? dayNumber(to) : Infinity];
  return hits.filter(({ day }) => day >= first && day <= last);
}

function nearOthers(within: Within, hits: NoteHit[], others: NoteHit[]): NoteHit[] {
  const { days, minDays = 0 } = within;
  const { direction } = otherEventOf(within);
  const daysOf = new Map<number, number[]>();
  for (const { patient, day } of others) if (day) daysOf.getOrInsert(patient, []).push(daysSince1970(day));
  for (const own of daysOf.values()) own.sort((a, b) => a - b);
  return hits.filter(({ patient, day }) => {
    const own = daysOf.get(patient);
    if (!day || !own) return false;
    const now = daysSince1970(day);
    const hasOne = (first: number, last: number): boolean =>
      (own[countLeading(own, (other) => other < first)] ?? Infinity) <= last;
    return (
      (direction !== 'before' && hasOne(now - days, now - minDays)) ||
      (direction !== 'after' && hasOne(now + minDays, now + days))
    );
  });
}

/** `found` and `others` are what the searches for its event, and for the other one, have found. */
export function outcomeOf(
  criterion: Criterion,
  found: NoteHit[],
  others: NoteHit[],
  patients: number,
): Outcome {
  const { from, to, within, minNotes = 1, minMentions = 1 } = criterion;
  const dated = inPeriod(criterion, found);
  const hits = within ? nearOthers(within, dated, inPeriod(otherEventOf(within).event, others)) : dated;
  const notes = new Uint32Array(patients);
  const mentions = new Uint32Array(patients);
  const isMet = new Uint8Array(patients);
  for (const hit of hits) {
    const { patient } = hit;
    notes[patient]++;
    mentions[patient] += hit.mentions;
    isMet[patient] = Number(notes[patient] >= minNotes && mentions[patient] >= minMentions);
  }
  const needingDates = from || to || within ? [found, others] : [];
  return { hits, isMet, undated: mentionsIn(needingDates.flatMap((own) => own.filter(({ day }) => !day))) };
}

/** The day by which one patient's notes had met it, or 0 if that rests on a note with no date. */
export function dayWhenMet({ minNotes = 1, minMentions = 1 }: Criterion, hits: NoteHit[]): number {
  let mentions = 0;
  const dated = hits.filter(({ day }) => day).sort((a, b) => a.day - b.day);
  return dated.find((hit, at) => (mentions += hit.mentions) >= minMentions && at + 1 >= minNotes)?.day ?? 0;
}
