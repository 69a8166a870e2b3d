import type { ChartConfiguration } from 'chart.js';
import { axis } from './axis.ts';

/** One line over a count, such as epochs, that starts at zero. */
export function lineChart(
  points: { x: number; y: number }[],
  across: string,
  colour: (name: string) => string,
  range: { min?: number; max?: number } = {},
): ChartConfiguration {
  const accent = colour('accent');
  return {
    type: 'line',
    data: {
      datasets: [
        {
          data: points,
          borderColor: accent,
          backgroundColor: accent,
          borderWidth: 2,
          pointRadius: points.length > 40 ? 0 : 2.5,
          clip: false,
        },
      ],
    },
    options: {
      layout: { padding: 3 },
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      plugins: {
        tooltip: { displayColors: false, callbacks: { title: ([{ label }]) => `${across}: ${label}` } },
      },
      scales: {
        x: {
          ...axis(colour, false, { maxTicksLimit: 8, precision: 0 }),
          type: 'linear',
          min: 0,
          title: { display: true, text: across, color: colour('muted') },
        },
        y: {
          ...axis(colour, true, { maxTicksLimit: 6 }),
          beginAtZero: points.some(({ y }) => y === 0),
          ...range,
        },
      },
    },
  };
}
