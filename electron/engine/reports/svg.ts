import { init } from 'echarts';
import { chartTheme, type Figure } from '../../contract/learning/tables-and-figures.ts';

const WIDTH = 860;
/** A label may hold any of these, and one of them makes the whole file unreadable. */
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;
export const PRINT_COLOURS = { text: '#1b242b', muted: '#586671', line: '#dde2e6' };

export function svgOf({ option, height }: Figure): string {
  const chart = init(null, chartTheme(PRINT_COLOURS, 'Arial, sans-serif'), {
    renderer: 'svg',
    ssr: true,
    width: WIDTH,
    height,
  });
  try {
    chart.setOption({ ...option, backgroundColor: '#fff' });
    return chart.renderToSVGString().replace(NOT_IN_XML, ' ');
  } finally {
    chart.dispose();
  }
}
