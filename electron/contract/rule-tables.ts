// The scores of the rules, as the window and the terminal both show them.
import type { Table } from './learning/exhibits.ts';
import type { Score } from './learning/settings.ts';
import { statusNames } from './records.ts';
import { assertionNames, timeNames, type ClassScores, type RuleScores } from './rules.ts';

const SCORE_COLUMNS = ['Given', 'Precision', 'Recall', 'F1'];
const figures = ({ gold, precision, recall, f1 }: Score): string[] => [
  String(gold),
  ...[precision, recall, f1].map((share) => share.toFixed(1)),
];

function tableOf(id: string, title: string, columns: string[], rows: string[][], note: string): Table {
  return {
    ...{ id, title, note },
    columns: columns.map((name, at) => ({ title: name, isNumber: at > 0 })),
    rows: rows.map((row) => row.map((text) => ({ text }))),
  };
}

function classTable<Class extends string>(
  id: string,
  what: string,
  names: Record<Class, string>,
  { spans, accuracy, classes }: ClassScores<Class>,
  note: string,
): Table {
  const rows = (Object.entries(classes) as [Class, Score][]).map(([name, score]) => [
    names[name],
    ...figures(score),
  ]);
  return tableOf(
    id,
    `${what}: ${accuracy.toFixed(1)}% right, of ${spans}`,
    [what, ...SCORE_COLUMNS],
    rows,
    note,
  );
}

export function ruleTables({ assertions, statuses, times, medications }: Partial<RuleScores>): Table[] {
  const tables: Table[] = [];
  if (assertions) {
    const note = 'Against the assertions that a file gave, and those that were corrected here.';
    tables.push(classTable('assertions', 'Assertion', assertionNames, assertions, note));
  }
  if (statuses)
    tables.push(
      classTable(
        'statuses',
        'Status',
        statusNames,
        statuses,
        'Against the statuses that a file gave, and those that were corrected here.',
      ),
    );
  if (times)
    tables.push(
      classTable(
        'times',
        'Time',
        timeNames,
        times,
        'Against the times that a file gave, and those that were corrected here.',
      ),
    );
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
    tables.push(
      tableOf(
        'medications',
        'Medication entries, as i2b2 2009 scores them',
        columns,
        rows,
        'A field counts only if it is tied to the right drug. Inexact scores count words.',
      ),
    );
  }
  return tables;
}
