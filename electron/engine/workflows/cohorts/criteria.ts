// Which notes count for a criterion, once dates are considered, and which patients so meet it.
import {
  otherEventOf,
  type ClinicalEvent,
  type Criterion,
  type Within,
} from '../../../contract/cohorts/definition.ts';
import type { MentionsByNote, Notes } from '../../store/cohorts/scan.ts';
import { dayNumber } from '../../store/queries/filter.ts';

export interface Outcome {
  /** By note, the mentions that count. */
  counted: MentionsByNote;
  /** By patient, 1 if they meet it. */
  isMet: Uint8Array;
  /** Mentions that were left out, for being in a note with no date. */
  undated: number;
}

const DAY_MS = 86_400_000;

const daysSince1970 = (day: number): number =>
  Date.UTC(Math.floor(day / 10_000), (Math.floor(day / 100) % 100) - 1, day % 100) / DAY_MS;

function keeping(counts: MentionsByNote, isKept: (note: number) => boolean): MentionsByNote {
  const kept = new Uint32Array(counts.length);
  for (let note = 0; note < counts.length; note++)
    if (counts[note] && isKept(note)) kept[note] = counts[note];
  return kept;
}

/** Those in notes that are dated within its days, if it has any. */
export function inPeriod(
  { from, to }: ClinicalEvent,
  { days }: Notes,
  counts: MentionsByNote,
): MentionsByNote {
  if (!from && !to) return counts;
  const [first, last] = [from ? dayNumber(from) : 1, to ? dayNumber(to) : Infinity];
  return keeping(counts, (note) => days[note] >= first && days[note] <= last);
}

/** The days of each patient's notes that have a mention, in order, and where each patient's days start. */
function daysByPatient(
  notes: Notes,
  counts: MentionsByNote,
  patients: number,
): Record<'days' | 'starts', Int32Array> {
  const starts = new Int32Array(patients + 1);
  for (let note = 0; note < counts.length; note++)
    if (counts[note] && notes.days[note]) starts[notes.patients[note] + 1]++;
  for (let patient = 0; patient < patients; patient++) starts[patient + 1] += starts[patient];
  const days = new Int32Array(starts[patients]);
  const next = starts.slice();
  for (let note = 0; note < counts.length; note++)
    if (counts[note] && notes.days[note])
      days[next[notes.patients[note]]++] = daysSince1970(notes.days[note]);
  for (let patient = 0; patient < patients; patient++)
    if (starts[patient + 1] - starts[patient] > 1) days.subarray(starts[patient], starts[patient + 1]).sort();
  return { days, starts };
}

function nearOthers(
  within: Within,
  notes: Notes,
  counts: MentionsByNote,
  others: MentionsByNote,
  patients: number,
): MentionsByNote {
  const { days: most, minDays: least = 0 } = within;
  const { direction } = otherEventOf(within);
  const { days, starts } = daysByPatient(notes, others, patients);
  function hasOne(patient: number, first: number, last: number): boolean {
    let low = starts[patient];
    for (let high = starts[patient + 1]; low < high;) {
      const middle = (low + high) >>> 1;
      if (days[middle] < first) low = middle + 1;
      else high = middle;
    }
    return low < starts[patient + 1] && days[low] <= last;
  }
  return keeping(counts, (note) => {
    if (!notes.days[note]) return false;
    const now = daysSince1970(notes.days[note]);
    return (
      (direction !== 'before' && hasOne(notes.patients[note], now - most, now - least)) ||
      (direction !== 'after' && hasOne(notes.patients[note], now + least, now + most))
    );
  });
}

function undatedIn({ days }: Notes, counts: MentionsByNote): number {
  let sum = 0;
  for (let note = 0; note < counts.length; note++) if (!days[note]) sum += counts[note];
  return sum;
}

/** `found` and `others` are what the searches for its event, and for the other one, have found. */
export function outcomeOf(
  criterion: Criterion,
  notes: Notes,
  [found, others]: MentionsByNote[],
  patients: number,
): Outcome {
  const { from, to, within, minNotes = 1, minMentions = 1 } = criterion;
  const dated = inPeriod(criterion, notes, found);
  const counted = within
    ? nearOthers(within, notes, dated, inPeriod(otherEventOf(within).event, notes, others), patients)
    : dated;
  const noted = new Uint32Array(patients);
  const mentions = new Uint32Array(patients);
  for (let note = 0; note < counted.length; note++) {
    if (!counted[note]) continue;
    noted[notes.patients[note]]++;
    mentions[notes.patients[note]] += counted[note];
  }
  return {
    counted,
    isMet: new Uint8Array(patients).map((_, own) =>
      Number(noted[own] >= minNotes && mentions[own] >= minMentions),
    ),
    undated: from || to || within ? undatedIn(notes, found) + undatedIn(notes, others) : 0,
  };
}
