// Pieces of ECharts options. They hold no functions, since they travel to the window as JSON.
import type { EChartsOption, LineSeriesOption, ScatterSeriesOption, XAXisComponentOption } from 'echarts';
import { seriesColours } from '../../contract/learning/tables-and-figures.ts';

export const [MAIN_COLOUR, SECOND_COLOUR] = seriesColours;
export const QUIET_COLOUR = seriesColours.at(-1)!;
const NAME_PIXELS = 280;
const ROW_PIXELS = 22;
const LEGEND_PIXELS = 52;

export const rounded = (value: number): number => Number(value.toFixed(2));

type ValueAxis = Omit<Extract<XAXisComponentOption, { type?: 'value' }>, 'mainType'>;

export function valueAxis(name: string, more: ValueAxis = {}): ValueAxis {
  return {
    type: 'value',
    name,
    nameLocation: 'middle',
    nameGap: 30,
    scale: true,
    axisLine: { onZero: false },
    ...more,
  };
}

export function chart(option: EChartsOption): EChartsOption {
  const legend = option.legend && { top: 0, left: 0, itemHeight: 10, itemWidth: 16, ...option.legend };
  return {
    ...option,
    legend,
    grid: { top: legend ? LEGEND_PIXELS : 14, right: 40, bottom: 8, left: 8, outerBoundsMode: 'same' },
  };
}

/** A chart with a row for each name, the first at the top. Its data are [value, row]. */
export function rowChart(
  names: string[],
  across: ValueAxis,
  option: EChartsOption,
  rowPixels = ROW_PIXELS,
): { height: number; option: EChartsOption } {
  const axisLabel = { interval: 0, width: NAME_PIXELS, overflow: 'truncate' } as const;
  return {
    height: 64 + (option.legend ? LEGEND_PIXELS : 0) + rowPixels * names.length,
    option: chart({
      xAxis: across,
      yAxis: { type: 'category', data: names, inverse: true, axisLine: { onZero: false }, axisLabel },
      ...option,
    }),
  };
}

/** Separate strokes, each from one point to another. */
export function strokes(ends: number[][][], lineStyle: LineSeriesOption['lineStyle']): LineSeriesOption {
  return {
    type: 'line',
    data: ends.flatMap((pair) => [...pair.map((point) => point.map(rounded)), []]),
    symbol: 'none',
    silent: true,
    lineStyle,
    z: 1,
  };
}

/** A dot for each score and a diamond for each mean, in a `rowChart`. */
export function scoresAndMeans(
  name: string,
  scores: number[][],
  means: ScatterSeriesOption,
): ScatterSeriesOption[] {
  const data = scores.flatMap((own, row) => own.map((score) => [rounded(score), row]));
  return [
    { type: 'scatter', name, symbolSize: 6, color: QUIET_COLOUR, data },
    { type: 'scatter', name: 'Mean', symbol: 'diamond', symbolSize: 12, ...means },
  ];
}

/** The bars of confidence intervals. */
export const intervalBars = (ends: number[][][]): LineSeriesOption =>
  strokes(ends, { color: QUIET_COLOUR, width: 5, opacity: 0.35 });

export function line(name: string, points: number[][]): LineSeriesOption {
  return {
    type: 'line',
    name,
    data: points.map((point) => point.map(rounded)),
    symbol: 'circle',
    symbolSize: 5,
    showSymbol: points.length <= 40,
  };
}
