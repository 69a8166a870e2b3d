// Summarises an experiment's results in plain words.
import type { ArmResult, Difference, ExperimentResults } from '../../contract/learning/experiments.ts';
import { FEWEST_UNITS } from '../evaluation/statistics.ts';
import { fixed, intervalText, meanText, signed } from './numbers.ts';

const MOST_NAMED = 4;

function listed(arms: ArmResult[]): string {
  const named = arms
    .slice(0, MOST_NAMED)
    .map(({ name, difference }) => `"${name}" (${signed(difference!.points)})`);
  const others = arms.length - named.length;
  return new Intl.ListFormat('en').format(others > 0 ? [...named, `${others} more`] : named);
}

function winnerText({ name, scores, difference }: ArmResult, baseline: string, isFinal: boolean): string {
  const lead = `${isFinal ? '' : 'So far, '}"${name}" is best on the validation notes (${fixed(scores!.validationF1)}), and scores ${meanText(scores!)} on the test notes.`;
  if (difference?.verdict !== 'too close to call') return lead;
  return `${lead} Its difference from "${baseline}" is too small to call: it could be anything from ${intervalText(difference.interval, signed)}.`;
}

export function findingsOf(results: Omit<ExperimentResults, 'findings'>): string[] {
  const { arms, baseline, winner, done, failed, runs } = results;
  if (arms.every(({ scores }) => !scores)) return [];
  const withVerdict = (verdict: Difference['verdict']): ArmResult[] =>
    arms
      .filter(({ difference }) => difference?.verdict === verdict)
      .sort((a, b) => Math.abs(b.difference!.points) - Math.abs(a.difference!.points));
  const [better, worse, close, untested] = (
    ['better', 'worse', 'too close to call', 'untested'] as const
  ).map(withVerdict);
  const best = arms.find(({ name }) => name === winner);
  return [
    best
      ? winnerText(best, baseline, done + failed === runs)
      : 'No winner is named, because there are no validation notes to choose one by.',
    better.length > 0 && `Clearly better than "${baseline}": ${listed(better)}.`,
    worse.length > 0 && `Clearly worse than "${baseline}": ${listed(worse)}.`,
    close.length > 0 &&
      `Too close to "${baseline}" to call: ${listed(close)}. Another draw of seeds or notes could undo these differences; more of either would help.`,
    untested.length > 0 &&
      `Not tested, which takes two seeds and ${FEWEST_UNITS} test notes of different patients: ${listed(untested)}.`,
  ].filter((finding) => finding !== false);
}
