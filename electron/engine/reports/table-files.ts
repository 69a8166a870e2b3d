import type { Table } from '../../contract/learning/tables-and-figures.ts';
import { csvLines, inert } from '../formats/csv.ts';

/** A difference such as -1.5 is a number to a spreadsheet, and must stay one. */
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;

export function csvOf({ columns, rows }: Table): string {
  const lines = [columns.map(({ title }) => title), ...rows.map((row) => row.map(({ text }) => text))];
  return csvLines(
    lines.map((cells) => cells.map((cell) => (PLAIN_NUMBER.test(cell) ? cell : inert(cell)))),
    { bom: true },
  );
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After a row's end these two would be read as its options.
  '[': '{[}',
  '*': '{*}',
  '±': '$\\pm$',
  '–': '--',
};

/** LaTeX stops at a control character, or an invisible one such as a zero-width space. */
function latexText(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}\p{Cs}\uFFFD-\uFFFF]+/gu, ' ')
    .replace(/[\\~^<>|[*±–&%$#_{}]/g, (character) => LATEX[character] ?? `\\${character}`)
    .replace(/"([^"]*)"/g, "``$1''");
}

/** It needs the package booktabs. */
export function latexOf({ title, note, columns, rows }: Table): string {
  const row = (cells: string[]): string => `    ${cells.join(' & ')} \\\\`;
  const cell = ({ text, isBest }: Table['rows'][number][number]): string =>
    isBest ? `\\textbf{${latexText(text)}}` : latexText(text);
  const isProse = (at: number): boolean => rows.some((cells) => cells[at].text.length > 80);
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${latexText(note ? `${title}. ${note}` : title)}}`,
    `  \\begin{tabular}{${columns.map(({ isNumber }, at) => (isNumber ? 'r' : isProse(at) ? 'p{0.6\\linewidth}' : 'l')).join('')}}`,
    '    \\toprule',
    row(columns.map((column) => latexText(column.title))),
    '    \\midrule',
    ...rows.map((cells) => row(cells.map(cell))),
    '    \\bottomrule',
    '  \\end{tabular}',
    '\\end{table}\n',
  ].join('\n');
}
