import { tableOf, type Table } from '../../contract/learning/tables-and-figures.ts';
import type { TableLayout } from '../../contract/learning/experiment-plan.ts';
import type { ArmResult, ArmScores, ExperimentResults } from '../../contract/learning/experiments.ts';
import { settingGroups, settingsIn, settingText } from '../../contract/learning/setting-names.ts';
import { fixed, intervalText, meanText, NOTHING, pText, signed } from './numbers.ts';

export type ScoredArm = ArmResult & { scores: ArmScores };

export const scoredArms = (arms: ArmResult[]): ScoredArm[] =>
  arms.filter((arm): arm is ScoredArm => arm.scores !== null);

const scoreText = ({ scores, failures }: ArmResult): string =>
  scores ? meanText(scores) : failures.length > 0 ? 'failed' : NOTHING;

function laidOut({ title, columns, rows }: TableLayout, index: number, { arms }: ExperimentResults): Table {
  const cells = rows.map((row) => columns.map((_, at) => arms.find(({ name }) => name === row.arms[at])));
  const validationOf = (arm?: ArmResult): number => arm?.scores?.validationF1 ?? -1;
  const best = Math.max(0, ...cells.flat().map(validationOf));
  return tableOf(
    {
      id: `table-${index + 1}`,
      title,
      note: 'Test F1, mean ± deviation over seeds. Bold marks the best on the validation notes.',
    },
    ['', ...columns],
    rows.map((row, at) => [
      row.title,
      ...cells[at].map((arm) => ({ text: arm ? scoreText(arm) : '', isBest: validationOf(arm) === best })),
    ]),
  );
}

function armTable({ arms, baseline, winner, byPatient }: ExperimentResults): Table {
  const note =
    `Exact-span F1, mean ± deviation over seeds. The interval is a bootstrap over the test ${byPatient ? 'patients' : 'notes'}. ` +
    `Each arm is tested against "${baseline}" on the same notes, and p is corrected for the number of arms. Bold marks the best on the validation notes.`;
  return tableOf(
    { id: 'arms', title: 'All arms', note },
    ['Arm', 'Runs', 'Validation F1', 'Test F1', '95% interval', 'Difference', 'p', 'Verdict'],
    arms.map((arm) => {
      const { name, done, runs, failures, scores, difference } = arm;
      return [
        { text: name, isBest: name === winner },
        `${done} of ${runs}${failures.length > 0 ? `, ${failures.length} failed` : ''}`,
        { text: fixed(scores?.validationF1), isBest: name === winner },
        scoreText(arm),
        intervalText(scores?.interval),
        difference ? signed(difference.points) : NOTHING,
        pText(difference?.correctedP),
        name === baseline ? 'baseline' : (difference?.verdict ?? NOTHING),
      ];
    }),
    ['Verdict'],
  );
}

function detailTable(arms: ScoredArm[]): Table {
  const note =
    'Means over seeds. Times are of one core, or of the GPU that the runs shared. Unknown words are the training tokens with no vector of their own.';
  return tableOf(
    { id: 'details', title: 'Precision, recall and cost', note },
    ['Arm', 'Precision', 'Recall', 'Overlap F1', 'Training, s', 'Tagging, tokens/s', 'Unknown words, %'],
    arms.map(({ name, scores }) => [
      name,
      ...[scores.precision, scores.recall, scores.overlapF1, scores.trainingSeconds].map((value) =>
        fixed(value),
      ),
      fixed(scores.taggingTokensPerSecond, 0),
      fixed(scores.unknownWords),
    ]),
  );
}

export const labelsOf = (arms: ScoredArm[]): string[] =>
  [...new Set(arms.flatMap(({ scores }) => Object.keys(scores.labels)))].sort();

export function experimentTables(results: ExperimentResults): Table[] {
  const scored = scoredArms(results.arms);
  const labels = labelsOf(scored);
  const byLabel = scored.map(({ name, scores }) => [
    name,
    ...labels.map((label) => fixed(scores.labels[label])),
  ]);
  return [
    ...results.plan.tables.map((layout, index) => laidOut(layout, index, results)),
    armTable(results),
    ...(scored.length > 0
      ? [tableOf({ id: 'labels', title: 'F1 by label' }, ['Arm', ...labels], byLabel), detailTable(scored)]
      : []),
  ];
}

export function seedTable({ arms }: ExperimentResults): Table {
  return tableOf(
    { id: 'seeds', title: 'Every seed' },
    ['Arm', 'Seed', 'Validation F1', 'Test F1'],
    scoredArms(arms).flatMap(({ name, scores }) =>
      scores.seeds.map(({ seed, f1, validationF1 }) => [name, seed, fixed(validationF1, 3), fixed(f1, 3)]),
    ),
  );
}

/** What every arm shares is given once, in the first row. */
export function settingsTable({ arms, plan }: ExperimentResults): Table {
  const settings = settingGroups.flatMap(settingsIn).filter(({ key }) => key !== 'seed');
  const described = scoredArms(arms).map(({ name, scores }) => {
    const arm = plan.arms.find((planned) => planned.name === name)!;
    const given = {
      Recipe: arm.recipe ?? 'auto',
      Embedding: scores.embedding,
      From: arm.from,
      'Layers copied': arm.layers,
      Notes: arm.notes,
      First: arm.pretrain?.join(', '),
      Alongside: arm.alongside?.join(', '),
      Device: scores.devices.join(', '),
    };
    const facts = [
      ...Object.entries(given),
      ...settings.map(({ key, label }) => [label, settingText(scores.settings[key])]),
    ];
    return { name, facts: facts.filter(([, value]) => value).map((fact) => fact.join(': ')) };
  });
  const shared =
    described.at(0)?.facts.filter((fact) => described.every(({ facts }) => facts.includes(fact))) ?? [];
  const rows = described.map(({ name, facts }) => [
    name,
    facts.filter((fact) => !shared.includes(fact)).join('; '),
  ]);
  return tableOf(
    { id: 'settings', title: 'Settings' },
    ['Arm', 'Settings'],
    [['All arms', shared.join('; ')], ...rows],
    ['Settings'],
  );
}
