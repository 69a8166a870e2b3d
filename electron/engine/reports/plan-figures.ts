// The charts for particular kinds of plan: a ladder, a learning curve and a grid.
import type { Figure } from '../../contract/learning/tables-and-figures.ts';
import type { Arm, Design } from '../../contract/learning/experiment-plan.ts';
import { mean } from '../evaluation/statistics.ts';
import {
  chart,
  line,
  MAIN_COLOUR,
  QUIET_COLOUR,
  rounded,
  rowChart,
  SECOND_COLOUR,
  intervalBars,
  scoresAndMeans,
  valueAxis,
} from './chart-parts.ts';
import type { ScoredArm } from './experiment-tables.ts';
import { fixed, signed } from './numbers.ts';

const AXIS_STEP = 5;

function withPlans(plan: Design, arms: ScoredArm[]): (Arm & Pick<ScoredArm, 'scores'>)[] {
  return arms.map(({ name, scores }) => ({ ...plan.arms.find((arm) => arm.name === name)!, scores }));
}

export function ladder(plan: Design, arms: ScoredArm[]): Figure | false {
  const steps = (plan.ladder ?? []).flatMap((step) => arms.filter(({ name }) => name === step));
  if (steps.length < 2) return false;
  const scores = steps.map((step) => step.scores.f1);
  const floor = Math.max(0, AXIS_STEP * Math.floor(Math.min(...scores) / AXIS_STEP - 0.5));
  const bars = scores.map((f1, at) => {
    const before = scores[at - 1] ?? 0;
    return {
      value: rounded(Math.abs(f1 - before)),
      itemStyle: { color: at === 0 ? QUIET_COLOUR : f1 >= before ? MAIN_COLOUR : SECOND_COLOUR },
      label: { formatter: at === 0 ? fixed(f1) : `${signed(f1 - before)} → ${fixed(f1)}` },
    };
  });
  const stacked = { type: 'bar', stack: 'steps', barMaxWidth: 18 } as const;
  return {
    id: 'ladder',
    title: 'The ladder',
    note: 'Each bar runs from the mean test F1 of the step before to that of its own. Orange is a loss.',
    ...rowChart(
      steps.map(({ name }) => name),
      valueAxis('Test F1', { min: floor, boundaryGap: [0, '12%'] }),
      {
        series: [
          {
            ...stacked,
            silent: true,
            color: 'transparent',
            data: scores.map((f1, at) => rounded(Math.min(f1, scores[at - 1] ?? 0))),
          },
          { ...stacked, barMinHeight: 1, label: { show: true, position: 'right' }, data: bars },
        ],
      },
      30,
    ),
  };
}

/** A line for each set of arms that differ only in their number of notes. */
export function learningCurve(plan: Design, arms: ScoredArm[]): Figure | false {
  const limited = withPlans(plan, arms).filter(({ notes }) => notes !== undefined);
  const lines = [
    ...Map.groupBy(limited, (arm) =>
      JSON.stringify({ ...arm, name: 0, notes: 0, varied: 0, scores: 0 }),
    ).values(),
  ]
    .filter((alike) => new Set(alike.map(({ notes }) => notes)).size > 1)
    .map((alike) => alike.toSorted((a, b) => a.notes! - b.notes!));
  const intervals = lines
    .flat()
    .flatMap(({ notes, scores: { interval } }) => (interval ? [interval.map((end) => [notes!, end])] : []));
  const series = lines.map((alike) =>
    line(
      alike[0].name.replace(/[:,] notes \d+/, ''),
      alike.map(({ notes, scores }) => [notes!, scores.f1]),
    ),
  );
  return (
    lines.length > 0 && {
      id: 'learning-curve',
      title: 'F1 by number of annotated notes',
      note: 'The mean over seeds, each of which draws its own notes, with its 95% interval.',
      height: 320,
      option: chart({
        legend: lines.length > 1 ? {} : undefined,
        xAxis: valueAxis('Annotated notes', { scale: false, minInterval: 1 }),
        yAxis: valueAxis('Test F1'),
        series: [...series, intervalBars(intervals)],
      }),
    }
  );
}

export function bySetting(plan: Design, arms: ScoredArm[]): Figure | false {
  const points = withPlans(plan, arms).flatMap(({ varied = {}, scores: { validationF1, f1 } }) =>
    Object.entries(varied).map(([key, value]) => ({
      key,
      value,
      f1: validationF1 ?? f1,
      isTest: validationF1 === null,
    })),
  );
  const rows = [...Map.groupBy(points, ({ key }) => key)].flatMap(([key, own]) => {
    const byValue = Map.groupBy(own, ({ value }) => value);
    if (byValue.size < 2 || key === 'notes') return [];
    return [...byValue].map(([value, alike]) => ({
      name: `${key}: ${value}`,
      scores: alike.map(({ f1 }) => f1),
    }));
  });
  const data = rows.map(({ scores }, row) => [rounded(mean(scores)), row]);
  const series = scoresAndMeans(
    'Arm',
    rows.map(({ scores }) => scores),
    { color: MAIN_COLOUR, data },
  );
  return (
    rows.length > 0 && {
      id: 'settings',
      title: 'Scores by setting',
      note: "A dot for each of the grid's arms that has the setting, and a diamond for their mean.",
      ...rowChart(
        rows.map(({ name }) => name),
        valueAxis(points.some(({ isTest }) => isTest) ? 'Test F1' : 'Validation F1'),
        { series },
      ),
    }
  );
}
