import { errorKinds, errorTitles, type Comparison } from '../../contract/learning/comparison.ts';
import { tableOf, type Figure, type Table } from '../../contract/learning/tables-and-figures.ts';
import type { Score } from '../../contract/learning/settings.ts';
import { percent } from '../evaluation/score.ts';
import { chart, line, QUIET_COLOUR, strokes, valueAxis } from './chart-parts.ts';
import { fixed } from './numbers.ts';

function scoreTable({ scores, kappa }: Comparison): Table {
  const row = (name: string, exact: Score, overlap: Score): (string | number)[] => [
    name,
    exact.gold,
    exact.predicted,
    ...[exact.precision, exact.recall, exact.f1, overlap.f1].map((value) => fixed(value)),
  ];
  const note = `Between two people, F1 is their agreement, and is the same either way round. Cohen's kappa over the labels of words is ${fixed(kappa, 2)}.`;
  return tableOf(
    { id: 'scores', title: 'Scores', note },
    ['Label', 'Reference', 'Candidate', 'Precision', 'Recall', 'F1', 'Overlap F1'],
    [
      row('All labels', scores, scores.overlap),
      ...Object.entries(scores.labels).map(([label, exact]) =>
        row(label, exact, scores.overlap.labels[label]),
      ),
    ],
  );
}

function confusionTable({ confusion: { labels, counts } }: Comparison): Table {
  const names = [...labels, '(nothing)'];
  const note =
    "A row is the reference's label and a column the candidate's. The diagonal includes wrong boundaries.";
  const cell = (count: number, row: number, column: number): Table['rows'][number][number] =>
    row === labels.length && column === row ? { text: '' } : { text: String(count), isBest: row === column };
  return tableOf(
    { id: 'confusion', title: 'Confusion matrix', note },
    ['', ...names],
    counts.map((own, row) => [names[row], ...own.map((count, column) => cell(count, row, column))]),
  );
}

function familiarityTable(familiarity: NonNullable<Comparison['familiarity']>): Table {
  const note =
    'A mention is seen if the same words, in any letter case, were annotated in the notes that the model was trained on.';
  return tableOf(
    { id: 'familiarity', title: 'Seen and unseen mentions', note },
    ['', 'Mentions', 'Found', 'Recall'],
    Object.entries({ Seen: familiarity.seen, Unseen: familiarity.unseen }).map(
      ([name, { mentions, found }]) => [
        name,
        mentions,
        found,
        fixed(mentions ? percent(found, mentions) : null),
      ],
    ),
  );
}

export function comparisonTables(comparison: Comparison): Table[] {
  const { counts, familiarity } = comparison;
  const kinds = [['Right', counts.right], ...errorKinds.map((kind) => [errorTitles[kind], counts[kind]])];
  return [
    scoreTable(comparison),
    tableOf({ id: 'kinds', title: 'Kinds of error' }, ['', 'Spans'], kinds),
    confusionTable(comparison),
    ...(familiarity ? [familiarityTable(familiarity)] : []),
  ];
}

export function comparisonFigures({ thresholds, reliability }: Comparison): Figure[] {
  if (thresholds.length === 0) return [];
  const whole = { min: 0, max: 100 };
  const diagonal = [whole.min, whole.max].map((end) => [end, end]);
  const measures = [
    ['precision', 'Precision'],
    ['recall', 'Recall'],
    ['f1', 'F1'],
  ] as const;
  return [
    {
      id: 'thresholds',
      title: 'Precision and recall by confidence threshold',
      note: 'The scores if only spans of at least this confidence are kept.',
      height: 320,
      option: chart({
        legend: {},
        xAxis: valueAxis('Least confidence, %', whole),
        yAxis: valueAxis('%', { max: 100 }),
        series: measures.map(([key, name]) =>
          line(
            name,
            thresholds.map((point) => [point.threshold, point[key]]),
          ),
        ),
      }),
    },
    {
      id: 'reliability',
      title: 'Reliability',
      note: 'Below the dashed line, the model is surer than it should be. A point from a few spans says little.',
      height: 320,
      option: chart({
        xAxis: valueAxis('Mean confidence, %', whole),
        yAxis: valueAxis('Exactly right, %', whole),
        series: [
          line(
            'Exactly right',
            reliability.map(({ confidence, right }) => [confidence, right]),
          ),
          strokes([diagonal], { color: QUIET_COLOUR, type: 'dashed', width: 1 }),
        ],
      }),
    },
  ];
}
