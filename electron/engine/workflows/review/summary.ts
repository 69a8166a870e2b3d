// A review's precision, and what a reader of that figure must know.
import {
  outcomeOfReview,
  type Decision,
  type ReviewRow,
  type ReviewSummary,
  type Verdict,
} from '../../../contract/cohorts/review.ts';
import { wilsonInterval } from '../../evaluation/proportion.ts';
import { counted } from '../../formats/wording.ts';

interface Progress extends Pick<ReviewSummary, 'cohort' | 'sample' | 'found'> {
  /** For each patient of the sample, in the order of review. */
  sampled: (Decision | undefined)[];
  decided: ReviewRow[];
  absent: number;
}

const percent = (share: number): number => Math.round(1000 * share) / 10;

export function summaryOf({ sampled, decided, absent, ...given }: Progress): ReviewSummary {
  const made = sampled.filter((own) => own?.verdict) as Decision[];
  const counts = (verdict: Verdict): number => made.filter((own) => own.verdict === verdict).length;
  const [included, excluded, unsure] = [counts('included'), counts('excluded'), counts('unsure')];
  const judged = included + excluded;
  // The order is random, so those reviewed so far are a random sample for as long as nobody is passed over.
  const passedOver = sampled.findLastIndex((own) => own?.verdict) + 1 - made.length;
  const interval = judged > 0 ? wilsonInterval(included, judged) : undefined;

  const all = decided.filter(({ decision }) => decision?.verdict);
  const those = (test: (row: ReviewRow) => unknown): number => all.filter(test).length;
  const removed = those((row) => row.isFound && row.decision!.verdict === 'excluded');
  const added = those((row) => outcomeOfReview(row) === 'added');
  const warning = (number: number, text: (patients: string) => string): string[] =>
    number > 0 ? [text(counted(number, 'patient'))] : [];
  return {
    ...given,
    sampled: { patients: sampled.length, included, excluded, unsure },
    precision: interval
      ? {
          value: percent(included / judged),
          low: percent(interval[0]),
          high: percent(interval[1]),
          isRandom: passedOver === 0,
        }
      : null,
    reviewed: { patients: given.found - removed + added, excluded: removed, added },
    warnings: [
      ...warning(
        judged && passedOver,
        (patients) =>
          `These decisions are not a random sample, so the precision may not be the cohort's. To make them one, decide on the ${patients} passed over.`,
      ),
      ...warning(
        judged && unsure,
        (patients) =>
          `The precision leaves out ${patients} marked unsure. With them it would lie between ${percent(included / made.length)} and ${percent((included + unsure) / made.length)}%.`,
      ),
      ...warning(
        those(({ isFound }) => isFound) - made.length,
        (patients) => `The precision leaves out the decisions on ${patients} outside the sample.`,
      ),
      ...warning(
        those(({ decision }) => decision!.isEarlier),
        (patients) =>
          `The criteria have changed since the decisions on ${patients}, which still count. If you changed them to suit those patients, take the precision from a sample with a new seed.`,
      ),
      ...warning(
        those(({ decision }) => decision!.newNotes),
        (patients) => `Notes have arrived or changed since the decisions on ${patients}, which still count.`,
      ),
      ...warning(
        those(({ decision }) => decision!.isRegrouped),
        (patients) =>
          `Patients have been joined or told apart since they were reviewed, which leaves ${patients} unsure.`,
      ),
      ...warning(
        absent,
        (patients) => `The decisions on ${patients} with no note in this corpus do not count.`,
      ),
    ],
  };
}
