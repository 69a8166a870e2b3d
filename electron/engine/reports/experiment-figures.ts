// An experiment's charts. Each is left out where it would have nothing to show.
import { seriesColours, type Figure } from '../../contract/learning/tables-and-figures.ts';
import type { ArmScores, ExperimentResults } from '../../contract/learning/experiments.ts';
import {
  chart,
  line,
  MAIN_COLOUR,
  intervalBars,
  rounded,
  rowChart,
  SECOND_COLOUR,
  scoresAndMeans,
  valueAxis,
} from './chart-parts.ts';
import { labelsOf, scoredArms, type ScoredArm } from './experiment-tables.ts';
import { bySetting, ladder, learningCurve } from './plan-figures.ts';

const namesOf = (arms: ScoredArm[]): string[] => arms.map(({ name }) => name);

function seeds(arms: ScoredArm[], winner: string | null): Figure {
  const means = arms.map(({ name, scores }, row) => ({
    value: [rounded(scores.f1), row],
    itemStyle: { color: name === winner ? SECOND_COLOUR : MAIN_COLOUR },
  }));
  const intervals = arms.flatMap(({ scores: { interval } }, row) =>
    interval ? [interval.map((end) => [end, row])] : [],
  );
  const bySeed = arms.map(({ scores }) => scores.seeds.map(({ f1 }) => f1));
  return {
    id: 'seeds',
    title: 'Test F1 by seed',
    note: 'A dot for each seed, a diamond for their mean, and a bar for its 95% interval. Orange is the best on the validation notes. Bars can overlap although a paired test tells the arms apart.',
    ...rowChart(namesOf(arms), valueAxis('Test F1'), {
      series: [
        intervalBars(intervals),
        ...scoresAndMeans('Seed', bySeed, { itemStyle: { opacity: 1 }, data: means }),
      ],
    }),
  };
}

/** More lines than colours could not be told apart, so the baseline and the best are shown. */
function curves(arms: ScoredArm[], baseline: string): Figure[] {
  const rank = ({ name, scores }: ScoredArm): number =>
    name === baseline ? Infinity : (scores.validationF1 ?? 0);
  const shown = arms.toSorted((a, b) => rank(b) - rank(a)).slice(0, seriesColours.length);
  const which =
    shown.length < arms.length ? ' Only the baseline and the best on the validation notes are shown.' : '';
  return (
    [
      ['f1', 'Validation F1'],
      ['loss', 'Training loss'],
    ] as const
  ).flatMap(([key, measure]) => {
    const series = shown.map(({ name, scores }) => ({
      ...line(name, []),
      data: scores.curve.flatMap((point) =>
        point[key] === null ? [] : [[point.epoch, Number(point[key].toPrecision(4))]],
      ),
      showSymbol: scores.curve.length <= 20,
    }));
    if (series.every(({ data }) => data.length === 0)) return [];
    const option = chart({
      legend: {},
      xAxis: valueAxis('Epoch', { minInterval: 1 }),
      yAxis: valueAxis(measure),
      series,
    });
    const note = `The mean of an arm's runs, over the epochs that all of them reached.${which}`;
    return { id: `curves-${key}`, title: `${measure} by epoch`, note, height: 340, option };
  });
}

function byLabel(arms: ScoredArm[]): Figure | false {
  const all = labelsOf(arms);
  const series = all.slice(0, seriesColours.length).map((label) => ({
    ...({ type: 'scatter', name: label, symbolSize: 9 } as const),
    data: arms.map(({ scores }, row) => [rounded(scores.labels[label] ?? 0), row]),
  }));
  const note = `The mean over seeds.${series.length < all.length ? ' The table has the other labels.' : ''}`;
  return (
    all.length > 0 && {
      id: 'labels',
      title: 'F1 by label',
      note,
      ...rowChart(namesOf(arms), valueAxis('Test F1'), { legend: {}, series }),
    }
  );
}

const COSTS = {
  training: { unit: 'Seconds on one core', measure: (scores: ArmScores) => scores.trainingSeconds },
  tagging: {
    unit: 'Seconds for a million tokens, on one core',
    measure: (scores: ArmScores) => 1e6 / scores.taggingTokensPerSecond,
  },
};

function cost(arms: ScoredArm[], work: keyof typeof COSTS): Figure {
  const { unit, measure } = COSTS[work];
  const data = arms
    .toSorted((a, b) => b.scores.f1 - a.scores.f1)
    .map(({ name, scores }) => ({
      name,
      value: [Number(measure(scores).toPrecision(3)), rounded(scores.f1)],
    }));
  return {
    id: `${work}-time`,
    title: `F1 against ${work} time`,
    note: 'Higher and further left is better. Names that would overlap are left out.',
    height: 320,
    option: chart({
      xAxis: valueAxis(unit, { scale: false, boundaryGap: [0, '25%'] }),
      yAxis: valueAxis('Test F1'),
      series: [
        {
          type: 'scatter',
          symbolSize: 9,
          data,
          label: { show: true, position: 'right', formatter: '{b}', fontSize: 11 },
          labelLayout: { hideOverlap: true },
        },
      ],
    }),
  };
}

function unknownWords(arms: ScoredArm[]): Figure | false {
  const rates = new Map(
    arms.flatMap(({ scores: { embedding, settings, unknownWords: rate } }) =>
      rate === null ? [] : [[`${embedding}${settings.cleanUnknown ? ', cleaned up' : ''}`, rate] as const],
    ),
  );
  return (
    rates.size > 0 && {
      id: 'unknown-words',
      title: 'Unknown words',
      note: 'The training tokens with no vector of their own; where two sets of vectors are joined, in the first. fastText can still spell one out.',
      ...rowChart([...rates.keys()], valueAxis('% of tokens', { scale: false }), {
        series: [
          {
            type: 'bar',
            barMaxWidth: 12,
            label: { show: true, position: 'right' },
            data: [...rates.values()].map(rounded),
          },
        ],
      }),
    }
  );
}

function mixtures(all: ScoredArm[]): Figure | false {
  const arms = all.filter(({ scores }) => scores.mixture.length > 0);
  const parts = new Set(arms.flatMap(({ scores }) => scores.mixture.map(({ part }) => part)));
  const series = [...parts].map((part) => ({
    ...({ type: 'bar', name: part, stack: 'weights', barMaxWidth: 14 } as const),
    data: arms.map(({ scores }) =>
      rounded(100 * (scores.mixture.find((own) => own.part === part)?.weight ?? 0)),
    ),
  }));
  return (
    arms.length > 0 && {
      id: 'mixtures',
      title: 'Mixture weights',
      note: "The share that the tagger learned to give each of ELMo's layers and, in a mixture, the word vectors.",
      ...rowChart(namesOf(arms), valueAxis('% of the weight', { scale: false, max: 100 }), {
        legend: {},
        series,
      }),
    }
  );
}

export function experimentFigures({ arms: all, plan, baseline, winner }: ExperimentResults): Figure[] {
  const arms = scoredArms(all);
  if (arms.length === 0) return [];
  return [
    ladder(plan, arms),
    learningCurve(plan, arms),
    seeds(arms, winner),
    bySetting(plan, arms),
    byLabel(arms),
    ...curves(arms, baseline),
    cost(arms, 'training'),
    cost(arms, 'tagging'),
    unknownWords(arms),
    mixtures(arms),
  ].filter((figure) => figure !== false);
}
