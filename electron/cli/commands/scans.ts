import { resolve } from 'node:path';
import type { Command } from 'commander';
import { aboutNote, audit } from '../../engine/store/safekeeping/audit.ts';
import { describeScan, type ScanDescription } from '../../engine/workflows/scans/describe-scan.ts';
import { versionNamed } from '../../engine/workflows/versions/choices.ts';
import { openWorkspace, runCommandIn } from '../access.ts';
import { requestOf, subcommand, type Options } from '../options.ts';
import { count, printResult, table } from '../terminal.ts';

function linesOf({ pages, doubtfulWords }: ScanDescription): string[] {
  const pageRows = pages.map(({ page, number, state }) => [page, number, state]);
  const wordRows = doubtfulWords.map(({ page, start, text, checked }) => [
    page ?? '',
    start,
    text,
    checked ? 'yes' : '',
  ]);
  return [
    `Scanned pages: ${pages.length}.`,
    ...(pages.length > 0 ? table([['Page', 'In its file', 'State'], ...pageRows]) : []),
    '',
    `Doubtful words left to check: ${doubtfulWords.filter(({ checked }) => !checked).length}.`,
    ...(wordRows.length > 0 ? table([['Page', 'Start', 'Read as', 'Checked'], ...wordRows]) : []),
  ];
}

async function showScan(options: Options, id: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const documentId = versionNamed(workspace, String(options.corpus), id);
  const scan = workspace.read(() => describeScan(workspace, documentId));
  audit(workspace, aboutNote(workspace, documentId, 'viewed', 'A note'));
  if (options.out === undefined) return printResult(options, scan, linesOf(scan));
  const request = requestOf('pages-export', { ...options, documentId, out: resolve(String(options.out)) });
  const { path, pages } = (await runCommandIn(workspace, request)).result;
  printResult(options, { ...scan, path }, [
    ...linesOf(scan),
    '',
    `Saved ${count(pages, 'page')} to ${path}.`,
  ]);
}

export function addScanCommand(record: Command): void {
  subcommand(record, 'scan', showScan)
    .description("list a note's scanned pages and doubtful words, or save them")
    .argument('<id>', 'the note')
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--out <folder>', 'save the pages there as image files, with a table of the doubtful words');
}
