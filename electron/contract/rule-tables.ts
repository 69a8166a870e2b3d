// The scores of the rules, as the window and the terminal both show them.
import { tableOf, type Table } from './learning/tables-and-figures.ts';
import type { Score } from './learning/settings.ts';
import { statusNames } from './records.ts';
import { assertionNames, timeNames, type ClassScores, type RuleScores } from './rules.ts';

const SCORE_COLUMNS = ['Given', 'Precision', 'Recall', 'F1'];
const figures = ({ gold, precision, recall, f1 }: Score): string[] => [
  String(gold),
  ...[precision, recall, f1].map((share) => share.toFixed(1)),
];

function classTable<Class extends string>(
  id: string,
  what: string,
  names: Record<Class, string>,
  scores: ClassScores<Class> | null | undefined,
): Table[] {
  if (!scores) return [];
  const title = `${what}: ${scores.accuracy.toFixed(1)}% right, of ${scores.spans}`;
  const note = `Against the ${id} that a file gave, and those that were corrected here.`;
  const rows = (Object.entries(scores.classes) as [Class, Score][]).map(([name, score]) => [
    names[name],
    ...figures(score),
  ]);
  return [tableOf({ id, title, note }, [what, ...SCORE_COLUMNS], rows)];
}

export function ruleTables({ assertions, statuses, times, medications }: Partial<RuleScores>): Table[] {
  const tables = [
    ...classTable('assertions', 'Assertion', assertionNames, assertions),
    ...classTable('statuses', 'Status', statusNames, statuses),
    ...classTable('times', 'Time', timeNames, times),
  ];
  if (medications) {
    const rows = Object.entries(medications.exact).map(([field, score]) => {
      const inexact = medications.inexact[field as keyof typeof medications.exact];
      return [
        field,
        ...figures(score),
        ...[score.byRecord, inexact.f1, inexact.byRecord].map((f1) => f1.toFixed(1)),
      ];
    });
    const columns = ['Field', ...SCORE_COLUMNS, 'F1 by record', 'Inexact F1', 'Inexact, by record'];
    const title = 'Medication entries, as i2b2 2009 scores them';
    const note = 'A field counts only if it is tied to the right drug. Inexact scores count words.';
    tables.push(tableOf({ id: 'medications', title, note }, columns, rows));
  }
  return tables;
}
