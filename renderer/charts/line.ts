import type { EChartsOption } from 'echarts';

/** One line over a count, such as epochs, that starts at zero. */
export function lineChart(
  points: { x: number; y: number }[],
  across: string,
  colour: (name: string) => string,
  range: { min?: number; max?: number } = {},
): EChartsOption {
  return {
    grid: { top: 10, right: 14, bottom: 2, left: 2, outerBoundsMode: 'same' },
    xAxis: {
      type: 'value',
      name: across,
      nameLocation: 'middle',
      nameGap: 26,
      minInterval: 1,
      splitLine: { show: false },
    },
    yAxis: { type: 'value', scale: true, splitNumber: 4, ...range },
    series: [
      {
        type: 'line',
        color: colour('accent'),
        symbol: 'circle',
        symbolSize: 5,
        showSymbol: points.length <= 40,
        data: points.map(({ x, y }) => [x, Number(y.toPrecision(4))]),
      },
    ],
  };
}
