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

type Cell = string | number | Table['rows'][number][number];

/** Columns hold numbers, except the first and those that `textColumns` lists. */
export function tableOf(
  about: Pick<Table, 'id' | 'title' | 'note'>,
  columns: string[],
  rows: Cell[][],
  textColumns: string[] = [],
): Table {
  return {
    ...about,
    columns: columns.map((title, at) => ({ title, isNumber: at > 0 && !textColumns.includes(title) })),
    rows: rows.map((row) => row.map((cell) => (typeof cell === 'object' ? cell : { text: String(cell) }))),
  };
}

export interface Figure {
  id: string;
  title: string;
  note: string;
  height: number;
  option: EChartsOption;
}

/** Distinct under the common kinds of colour blindness, on a light or a dark background. */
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
