import type { EChartsOption } from 'echarts';
import {
  omissionWords,
  type Omission,
  type Trend,
  type TrendPoint,
} from '../../electron/contract/concepts/trends.ts';
import { middleOf, unitName, valueText } from '../../electron/contract/concepts/values.ts';
import { dayAndTime } from '../common/dates.ts';
import { count, plural } from '../common/words.ts';

const DAY = 86_400_000;

/** By the note's own clock. The chart is drawn in UTC, so that no day shifts with the computer's zone. */
const momentOf = ({ date, time }: TrendPoint): number =>
  Date.parse(`${date}T${time?.slice(0, 5) ?? '00:00'}Z`);

export function pointText({ value, written, span }: TrendPoint): string {
  const asWritten =
    value.unit === written.unit || unitName(value.unit) === ''
      ? ''
      : written.unit
        ? `written as ${valueText(written)}`
        : 'no unit was written';
  const remarks = [asWritten, span.doubtful && 'doubtful in the scan'].filter(Boolean).join('; ');
  return remarks ? `${valueText(value)} (${remarks})` : valueText(value);
}

export function omissionsText({ leftOut }: Trend): string | undefined {
  const counts = Object.entries(leftOut) as [Omission, number][];
  const total = counts.reduce((sum, [, own]) => sum + own, 0);
  const reasons = counts.map(([why, own]) => `${count(own)} ${omissionWords[why]}`);
  return total > 0
    ? `${plural(total, 'value is', 'values are')} left out: ${reasons.join('; ')}.`
    : undefined;
}

/** A series for each line, in the order of `linesOf`. */
export const linesOf = ({ points }: Trend): TrendPoint[][] => {
  const names = [...new Set(points.map(({ line }) => line))];
  return names.map((name) => points.filter(({ line }) => line === name));
};

export function trendChart(trend: Trend, colour: (name: string) => string): EChartsOption {
  const lines = linesOf(trend);
  const [first, last] = [trend.points[0], trend.points.at(-1)!].map(momentOf);
  const margin = Math.max(DAY, (last - first) / 25);
  const isShort = last - first < 3 * DAY;
  return {
    useUTC: true,
    animation: false,
    grid: { top: 30, right: 14, bottom: 2, left: 2, outerBoundsMode: 'same' },
    legend: { show: lines.length > 1, top: 0, right: 0, selectedMode: false },
    xAxis: {
      type: 'time',
      min: first - margin,
      max: last + margin,
      splitNumber: 4,
      minInterval: isShort ? undefined : DAY,
      axisLine: { lineStyle: { color: colour('line') } },
      axisLabel: {
        color: colour('muted'),
        hideOverlap: true,
        formatter: `{yyyy}-{MM}-{dd}${isShort ? '\n{HH}:{mm}' : ''}`,
      },
    },
    yAxis: {
      type: 'value',
      scale: true,
      splitNumber: 4,
      name: unitName(trend.unit),
      nameTextStyle: { align: 'left' },
    },
    series: lines.map((points, at) => ({
      type: 'line',
      name: points[0].line,
      color: colour(at === 0 ? 'accent' : 'muted'),
      lineStyle: { type: at === 0 ? 'solid' : 'dashed' },
      symbol: at === 0 ? 'circle' : 'rect',
      symbolSize: 9,
      showAllSymbol: true,
      tooltip: {
        formatter: ({ dataIndex }) => `${dayAndTime(points[dataIndex])}\n${pointText(points[dataIndex])}`,
      },
      data: points.map((point) => ({
        value: [momentOf(point), middleOf(point.value)],
        ...(point.span.doubtful && { symbol: 'emptyDiamond', symbolSize: 12 }),
        ...(point.value.comparator && {
          symbol: 'triangle',
          symbolSize: 12,
          symbolRotate: point.value.comparator.startsWith('<') ? 180 : 0,
        }),
      })),
    })),
  };
}
