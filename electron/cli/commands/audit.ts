import { resolve } from 'node:path';
import type { Command } from 'commander';
import {
  auditActions,
  auditFilter,
  auditFormats,
  withoutListHash,
  type AuditEntry,
} from '../../contract/safekeeping/audit.ts';
import { listAudit } from '../../engine/store/safekeeping/audit.ts';
import { verifyAgainst, verifyAuditFile } from '../../engine/workflows/safekeeping/audit-files.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { checked, choice, positiveInteger, subcommand, type Options } from '../options.ts';
import { count, EXIT, printResult, table } from '../terminal.ts';

const entries = (amount: number): string => count(amount, 'entry', 'entries');

const PATIENTS_NAMED = 5;

function description({ what, record, patient, patients = [] }: AuditEntry): string {
  const several =
    patients.slice(0, PATIENTS_NAMED).join(', ') + (patients.length > PATIENTS_NAMED ? ', …' : '');
  return [withoutListHash(what), record && `note ${record}`, patient && `patient ${patient}`, several]
    .filter(Boolean)
    .join('; ');
}

async function list(options: Options): Promise<void> {
  const filter = checked(auditFilter, options);
  using workspace = await openWorkspace(options);
  const page = listAudit(workspace, { ...filter, offset: 0, limit: Number(options.limit) });
  const when = ({ at }: AuditEntry): string => at.slice(0, 19).replace('T', ' ');
  const rows = page.rows.map((own) => [own.number, when(own), own.who, own.action, description(own)]);
  printResult(options, page, [
    ...table([['Entry', 'When (UTC)', 'Who', 'Action', 'What'], ...rows]),
    page.total > rows.length && `These are the newest ${rows.length} of ${entries(page.total)}.`,
  ]);
}

async function exportLog(options: Options): Promise<void> {
  const result = await runCommand('audit-export', { ...options, out: resolve(String(options.out)) });
  printResult(options, result, [
    `Wrote ${entries(result.entries)} to ${result.path}. The last hash is ${result.lastHash}.`,
  ]);
}

async function verify(options: Options): Promise<void> {
  const { file, earlier } = options as { file?: string; earlier?: string };
  using workspace = file === undefined ? await openWorkspace(options) : null;
  const verdict = workspace ? verifyAgainst(workspace, earlier) : verifyAuditFile(file!);
  printResult(options, verdict, [
    verdict.problem ??
      `The chain of ${entries(verdict.entries)} is whole. The last hash is ${verdict.lastHash}.`,
  ]);
  if (verdict.problem) process.exitCode = EXIT.failed;
}

function addFilterOptions(command: Command): Command {
  return command
    .option(
      '--patient <id>',
      'only those in which exactly this patient was seen, changed, exported or deleted',
    )
    .addOption(choice('--action <action>', 'only these', auditActions))
    .option(
      '--search <text>',
      "only those with this in the account, the description, or a note's or patient's id",
    )
    .option('--from <day>', 'only from this day on, in UTC, as in 2024-03-31')
    .option('--to <day>', 'only up to this day');
}

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('read, export or verify the log of who did what');
  addFilterOptions(subcommand(audit, 'list', list))
    .description('list entries, newest first')
    .option('--limit <count>', 'at most this many', positiveInteger, 50);
  addFilterOptions(subcommand(audit, 'export', exportLog))
    .description('write the whole log, or the entries that pass a filter')
    .addOption(
      choice('--format <format>', 'csv to read, or jsonl to verify later', auditFormats).default('jsonl'),
    )
    .requiredOption('--out <file>', 'where to write it');
  subcommand(audit, 'verify', verify)
    .description('check that no entry has been changed or taken out')
    .option('--earlier <file>', 'and that the log still begins with this earlier export')
    .addOption(
      audit.createOption('--file <file>', 'check this export alone; needs no workspace').conflicts('earlier'),
    );
}
