import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';
import {
  auditActions,
  auditFilter,
  type AuditEntry,
  type AuditVerdict,
} from '../../../contract/safekeeping/audit.ts';
import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { csvLines, inert } from '../../formats/csv.ts';
import { writeWholeFile } from '../../formats/output/output.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { auditEntries, auditHashAt, verifyAudit, verifyChain } from '../../store/safekeeping/audit.ts';
import type { Workspace } from '../../store/workspace.ts';

const exportedEntry = z.object({
  number: z.number(),
  at: z.string(),
  who: z.string(),
  action: z.enum(auditActions),
  what: z.string(),
  record: z.string().nullable(),
  patient: z.string().nullable(),
  hash: z.string(),
  patients: z.array(z.string()).optional(),
  extract: z.boolean().optional(),
});
const COLUMNS = exportedEntry.keyof().exclude(['patients', 'extract']).options;
/** A spreadsheet's cell holds 32,767 characters. */
const CELL_CHARACTERS = 30_000;
const PIECE_BYTES = 2 ** 20;

/** A long list of patients goes on in further rows of the same entry. */
function csvRows(entry: AuditEntry): unknown[][] {
  const cells = [''];
  for (const patient of entry.patients ?? []) {
    const last = cells.length - 1;
    if (cells[last].length > CELL_CHARACTERS) cells.push(patient);
    else cells[last] += (cells[last] && '; ') + patient;
  }
  return cells.map((patients) => [...COLUMNS.map((name) => entry[name]), patients].map(inert));
}

export async function exportAudit(
  { workspace, monitor }: JobContext,
  request: RequestOf<'audit-export'>,
): Promise<JobResults['audit-export']> {
  const { format, out } = request;
  const filter = auditFilter.parse(request);
  const extract = Object.values(filter).some(Boolean) || undefined;
  const { problem, lastHash: lastOfAll } = verifyAudit(workspace);
  if (problem) monitor.warn(`The log has been tampered with or damaged. ${problem}`);
  let entries = 0;
  let lastHash = lastOfAll ?? '';

  async function* lines(): AsyncGenerator<string> {
    if (format === 'csv') yield csvLines([[...COLUMNS, 'patients']], { bom: true });
    for (const entry of auditEntries(workspace, filter)) {
      await monitor.progress('Writing', entries++, null);
      if (!extract) lastHash = entry.hash;
      yield format === 'csv' ? csvLines(csvRows(entry)) : `${JSON.stringify({ ...entry, extract })}\n`;
    }
  }

  await writeWholeFile({ ...request, format: `audit-${format}` }, lines());
  return { path: out, entries, lastHash };
}

/** In pieces, since years of lists of patients are more than a string can hold. */
function* linesIn(path: string): Generator<string> {
  using cleanUp = new DisposableStack();
  const file = cleanUp.adopt(openSync(path, 'r'), closeSync);
  const piece = Buffer.alloc(PIECE_BYTES);
  const decoder = new TextDecoder();
  let rest = '';
  for (let size; (size = readSync(file, piece)) > 0;) {
    const lines = decoder.decode(piece.subarray(0, size), { stream: true }).split(/[\r\n]+/);
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest;
}

function* entriesIn(path: string): Generator<AuditEntry> {
  const notALog = new UserError(
    'bad-input',
    `${path} is not an audit log in JSON Lines. A CSV export is for reading, and cannot be verified.`,
  );
  let count = 0;
  for (const line of linesIn(path).filter((line) => line.trim())) {
    if (++count === 1 && !line.trimStart().startsWith('{')) throw notALog;
    let entry;
    try {
      entry = exportedEntry.parse(JSON.parse(line));
    } catch {
      throw new UserError('damaged', `Entry ${count} of ${path} cannot be read.`);
    }
    if (entry.extract)
      throw new UserError(
        'bad-input',
        `${path} has only the entries that passed a filter. Only an export of the whole log can be verified.`,
      );
    yield entry;
  }
  if (count === 0) throw notALog;
}

export function verifyAuditFile(path: string): AuditVerdict {
  return verifyChain(entriesIn(path));
}

/** Whoever has the passphrase could rewrite the whole chain. Only an earlier export, kept elsewhere, shows that. */
export function verifyAgainst(workspace: Workspace, earlier?: string): AuditVerdict {
  const own = verifyAudit(workspace);
  if (own.problem || earlier === undefined) return own;
  const { entries, lastHash, problem } = verifyAuditFile(earlier);
  if (problem) return { ...own, problem: `In ${earlier}: ${problem}` };
  return auditHashAt(workspace, entries) === lastHash
    ? own
    : {
        ...own,
        problem: `The log does not begin with the ${entries} entries of ${earlier}. It has been rewritten, restored from an older backup, or is another workspace's.`,
      };
}
