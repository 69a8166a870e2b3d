// One file with no script, and a policy that lets it load nothing.
import { escapeUTF8 as escape } from 'entities';
import type { CallOutput } from '../../contract/calls.ts';
import type { Mistake } from '../../contract/learning/comparison.ts';
import { tableOf, type Figure, type Table } from '../../contract/learning/tables-and-figures.ts';
import {
  ANNOTATIONS_CHANGED,
  designText,
  leakText,
  type Dashboard,
} from '../../contract/learning/experiments.ts';
import type { Page } from '../../contract/records.ts';
import { seedTable, settingsTable } from './experiment-tables.ts';
import { PRINT_COLOURS, svgOf } from './svg.ts';

/** The errors of the winning arm's best run. `mistakes` quote the notes. */
export type WinnerErrors = CallOutput<'comparison.get'> & { mistakes: Page<Mistake> | null };

const { text, muted, line } = PRINT_COLOURS;
const STYLE = `
  body { max-width: 900px; margin: 32px auto; padding: 0 16px; color: ${text}; font: 14px/1.5 Arial, sans-serif; }
  h2 { margin-top: 40px; } h3 { margin: 28px 0 4px; }
  section { break-inside: avoid; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; }
  th, td { padding: 4px 8px; border-bottom: 1px solid ${line}; text-align: left; vertical-align: top; }
  tbody th { font-weight: normal; }
  td.number { white-space: nowrap; } .number { text-align: right; font-variant-numeric: tabular-nums; }
  .note { margin: 4px 0; color: ${muted}; font-size: 12px; }
  .warning { padding: 8px 12px; background: #fdf3dc; }
  svg { max-width: 100%; height: auto; } pre { font-size: 12px; white-space: pre-wrap; }`;

const METHOD =
  'A span is right when its start, end and label all match; counts are pooled over the test notes, and over folds. ' +
  'Intervals are percentile bootstraps of 2,000 resamples. A difference is tested by a two-sided t-test that is paired by note and treats both notes and seeds as samples, ' +
  "and p-values are corrected by Holm's method at the 5% level. The winner is the arm with the best mean validation F1; test scores play no part in choosing it.";

const element = (tag: string, content: string, className?: string): string =>
  `<${tag}${className ? ` class="${className}"` : ''}>${escape(content)}</${tag}>`;

function captioned({ title, note }: Table | Figure, body: string): string {
  return `<section>${element('h3', title)}${body}${note ? element('p', note, 'note') : ''}</section>`;
}

function tableHtml(table: Table): string {
  const open = (tag: string, at: number): string =>
    `<${tag}${table.columns[at].isNumber ? ' class="number"' : ''}>`;
  const head = table.columns.map(({ title }, at) => `${open('th', at)}${escape(title)}</th>`).join('');
  const rows = table.rows.map((cells) => {
    const written = cells.map((cell, at) => {
      const tag = at === 0 ? 'th' : 'td';
      return `${open(tag, at)}${cell.isBest ? element('strong', cell.text) : escape(cell.text)}</${tag}>`;
    });
    return `<tr>${written.join('')}</tr>`;
  });
  return captioned(table, `<table><thead><tr>${head}</tr></thead><tbody>${rows.join('\n')}</tbody></table>`);
}

const figureHtml = (figure: Figure): string =>
  captioned(figure, `<div role="img" aria-label="${escape(figure.title)}">${svgOf(figure)}</div>`);

function mistakeTable({ total, rows }: Page<Mistake>): Table {
  const side = (span: Mistake['reference']): string => (span ? `${span.text} (${span.label})` : '');
  const columns = ['Note', 'Kind', 'Annotated', 'Found', 'In the note'];
  return tableOf(
    { id: 'mistakes', title: 'Errors in the notes', note: `The first ${rows.length} of ${total}.` },
    columns,
    rows.map((row) => [
      row.recordId,
      row.kind,
      side(row.reference),
      side(row.candidate),
      `…${row.before}${row.text}${row.after}…`,
    ]),
    columns,
  );
}

export function htmlReport({ results, tables, figures }: Dashboard, errors: WinnerErrors | null): string {
  const { name, plan, findings, leaks, arms, winner, done, runs, versions, createdAt } = results;
  const warnings = [
    ...(errors?.mistakes ? ['This report quotes notes. Treat it as patient data.'] : []),
    ...(done < runs ? [`Only ${done} of ${runs} runs are done.`] : []),
    ...(results.annotationsChanged
      ? [
          ANNOTATIONS_CHANGED,
          'The errors of its best arm are left out, since they would not match its scores.',
        ]
      : []),
    ...leaks.map((leak) => leakText(leak, arms.length)),
    ...arms.flatMap((arm) =>
      arm.failures.map(({ seed, message }) => `"${arm.name}", seed ${seed}, failed: ${message}`),
    ),
  ];
  const body = [
    element('h1', name),
    element('p', [plan.description, designText(results)].filter(Boolean).join(' — ')),
    ...warnings.map((warning) => element('p', warning, 'warning')),
    `<ul>${findings.map((finding) => element('li', finding)).join('')}</ul>`,
    '<h2>Results</h2>',
    ...tables.map(tableHtml),
    ...figures.map(figureHtml),
    ...(errors
      ? [
          element('h2', `The errors of "${winner}", in its best run`),
          ...errors.tables.map(tableHtml),
          ...errors.figures.map(figureHtml),
        ]
      : []),
    ...(errors?.mistakes ? [tableHtml(mistakeTable(errors.mistakes))] : []),
    '<h2>Method</h2>',
    element('p', METHOD),
    element(
      'p',
      `Begun on ${createdAt.slice(0, 10)}. Seeds: ${plan.seeds.join(', ')}. Run with ${versions.join('; ') || 'nothing yet'}.`,
    ),
    ...[...new Set(arms.flatMap((arm) => arm.warnings))].map((warning) =>
      element('p', `In training: ${warning}`, 'note'),
    ),
    tableHtml(settingsTable(results)),
    tableHtml(seedTable(results)),
    `<details><summary>The plan, to run again</summary>${element('pre', JSON.stringify(plan, null, 2))}</details>`,
  ];
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
${element('title', name)}<style>${STYLE}</style></head>
<body>${body.join('\n')}</body></html>
`;
}
