import type { EChartsOption } from 'echarts';

interface Axis {
  name?: string;
  /** The names of its places, if it is not a scale. */
  data?: string[];
}

type Value = number | number[];

interface Series {
  name?: string;
  /** Set on intervals and guide lines. */
  silent?: boolean;
  data: (Value | { name?: string; value: Value; label?: { formatter: string } })[];
}

/** The headings of a table, and then a row for each point of a chart that has two axes. */
export function pointsOf(option: EChartsOption): string[][] {
  const { xAxis, yAxis, series } = option as { xAxis: Axis; yAxis: Axis; series: Series[] };
  const points = series.flatMap(({ name = '', silent, data }) =>
    (silent ? [] : data).map((datum, index) => {
      const point = typeof datum === 'number' || Array.isArray(datum) ? { value: datum } : datum;
      const { value } = point;
      const [x, y] = typeof value !== 'number' ? value : yAxis.data ? [value, index] : [index, value];
      // A bar that floats has only its length as its value, and its label says what it stands for.
      return [
        point.name ?? name,
        point.label?.formatter ?? `${xAxis.data?.[x] ?? x}`,
        `${yAxis.data?.[y] ?? y}`,
      ];
    }),
  );
  const rows = [['Of', xAxis.name ?? 'Name', yAxis.name ?? 'Name'], ...points];
  const columns = yAxis.data ? [2, 0, 1] : [0, 1, 2];
  const shown = columns.filter((column) => column > 0 || points.some(([name]) => name !== points[0][0]));
  return rows.map((row) => shown.map((column) => row[column]));
}
