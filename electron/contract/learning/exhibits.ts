// Tables and charts as plain data, so that the window, the terminal and a report all show the same.
import type { EChartsOption } from 'echarts';

export interface Table {
  /** Safe as a file's name. */
  id: string;
  title: string;
  note?: string;
  columns: { title: string; isNumber: boolean }[];
  /** A row's first cell names it. */
  rows: { text: string; isBest?: boolean }[][];
}

export interface Figure {
  id: string;
  title: string;
  note: string;
  height: number;
  option: EChartsOption;
}

/** Told apart with any common kind of colour blindness, and on a light or a dark ground. */
export const seriesColours = [
  '#1f8a90',
  '#d9771e',
  '#7b68c9',
  '#c94f7c',
  '#5a9e3a',
  '#3f7fd0',
  '#a08a1c',
  '#8a8f98',
];

/** What a chart takes from the page around it. */
export function chartTheme(colours: Record<'text' | 'muted' | 'line', string>, fontFamily: string): object {
  const { text, muted, line } = colours;
  const axis = {
    axisLine: { lineStyle: { color: line } },
    axisTick: { show: false },
    axisLabel: { color: muted },
    nameTextStyle: { color: muted },
    splitLine: { lineStyle: { color: line } },
  };
  return {
    color: seriesColours,
    animation: false,
    textStyle: { fontFamily, color: text },
    legend: { textStyle: { color: text } },
    valueAxis: axis,
    logAxis: axis,
    categoryAxis: { ...axis, axisLabel: { color: text } },
    ...Object.fromEntries(['bar', 'scatter'].map((kind) => [kind, { label: { color: text } }])),
  };
}
