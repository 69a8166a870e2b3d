import { expect, it } from 'vitest';
import { chart, line, rowChart, strokes, valueAxis } from '../../../electron/engine/reports/chart-parts.ts';
import { pointsOf } from '../../../renderer/charts/points.ts';

it('lists the points of lines, and leaves out guide lines', () => {
  const series = [
    line('Recall', [[0, 91]]),
    line('Precision', [[50, 88]]),
    strokes(
      [
        [
          [0, 0],
          [9, 9],
        ],
      ],
      {},
    ),
  ];
  expect(pointsOf(chart({ xAxis: valueAxis('Confidence'), yAxis: valueAxis('%'), series }))).toEqual([
    ['Of', 'Confidence', '%'],
    ['Recall', '0', '91'],
    ['Precision', '50', '88'],
  ]);
});

it('names the rows of bars and of dots', () => {
  const tableOf = (data) => pointsOf(rowChart(['a', 'b'], valueAxis('F1'), { series: [{ data }] }).option);
  const table = [
    ['Name', 'F1'],
    ['a', '70'],
    ['b', '60'],
  ];
  expect(tableOf([70, 60])).toEqual(table);
  expect(tableOf([[70, 0], { value: [60, 1] }])).toEqual(table);
});
