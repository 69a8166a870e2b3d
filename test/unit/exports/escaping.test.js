// Whatever a label or a note holds stays text in a chart, a table and a workbook.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { svgOf } from '../../../electron/engine/reports/svg.ts';
import { latexOf } from '../../../electron/engine/reports/table-files.ts';
import { scratchFolder } from '../../support/shared.js';

const AWKWARD = 'dose\0of\x01the\x0Bday\x1Bto\x7Fbe\uFFFFset\uD800now';

it('SVG holds only the characters of XML 1.0', () => {
  const option = { xAxis: { data: [AWKWARD] }, yAxis: {}, series: [{ type: 'bar', data: [1] }] };
  const svg = svgOf({ option, height: 200 });
  expect(svg).toContain('dose of the day to be set now');
  expect(svg).toMatch(/^[\t\n\r -\uD7FF\uE000-\uFFFD]+$/);
});

it('LaTeX holds no control or invisible character', () => {
  const table = { title: AWKWARD, columns: [{ title: 'we\u200Bek' }], rows: [[{ text: AWKWARD }]] };
  const latex = latexOf(table);
  expect(latex).toContain('\\caption{dose of the day to be set now}');
  expect(latex).toContain('week \\\\');
  expect(latex).toMatch(/^[\n -~]+$/);
});

it.each([
  ['lot_x0041_', 'lot_x005F_x0041_'],
  ['_x005F_x000d_', '_x005F_x005F_x005F_x000d_'],
  ['a\x01b\uFFFD', 'a_x0001_b_xFFFD_'],
  ['_x0041\x02', '_x005F_x0041_x0002_'],
  ['chest_xray', 'chest_xray'],
])('XLSX stores %j as %s', async (text, stored) => {
  const out = join(scratchFolder(), 'out.xlsx');
  await writeDocuments('xlsx', [{ id: 'n', text, spans: [{ start: 0, end: text.length, label: 'x' }] }], out);
  expect(strFromU8(unzipSync(readFileSync(out))['xl/sharedStrings.xml'])).toContain(`>${stored}</t>`);
});
