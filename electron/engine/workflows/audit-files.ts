import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { auditActions, type AuditVerdict } from '../../contract/audit.ts';
import { UserError } from '../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../contract/jobs.ts';
import { csvLines, inert } from '../formats/csv.ts';
import { decode } from '../formats/decode.ts';
import { explainWriteFailure, writeWholeFile } from '../formats/output.ts';
import type { JobContext } from '../jobs/run-job.ts';
import { auditEntries, auditHashAt, verifyAudit, verifyChain } from '../store/audit.ts';
import type { Workspace } from '../store/workspace.ts';

const exportedEntry = z.object({
  number: z.number(),
  at: z.string(),
  who: z.string(),
  action: z.enum(auditActions),
  what: z.string(),
  record: z.string().nullable(),
  patient: z.string().nullable(),
  hash: z.string(),
});
const COLUMNS = exportedEntry.keyof().options;

export async function exportAudit(
  { workspace, monitor }: JobContext,
  { format, out }: RequestOf<'audit-export'>,
): Promise<JobResults['audit-export']> {
  const { problem } = verifyAudit(workspace);
  if (problem) monitor.warn(`The log has been tampered with or damaged. ${problem}`);
  let [entries, lastHash] = [0, ''];

  async function* lines(): AsyncGenerator<string> {
    if (format === 'csv') yield csvLines([COLUMNS], { bom: true });
    for (const entry of auditEntries(workspace)) {
      await monitor.progress('Writing', entries++, null);
      lastHash = entry.hash;
      yield format === 'csv'
        ? csvLines([COLUMNS.map((name) => inert(entry[name]))])
        : `${JSON.stringify(entry)}\n`;
    }
  }

  await writeWholeFile(out, lines()).catch((error) => Promise.reject(explainWriteFailure(error, out)));
  return { path: out, entries, lastHash };
}

export function verifyAuditFile(path: string): AuditVerdict {
  const lines = decode(readFileSync(path), 'utf-8')
    .text.split(/[\r\n]+/)
    .filter((line) => line.trim());
  if (!lines[0]?.trimStart().startsWith('{'))
    throw new UserError(
      'bad-input',
      `${path} is not an audit log in JSON Lines. A CSV export is for reading, and cannot be verified.`,
    );
  return verifyChain(
    lines.values().map((line, index) => {
      try {
        return exportedEntry.parse(JSON.parse(line));
      } catch {
        throw new UserError('damaged', `Entry ${index + 1} of ${path} cannot be read.`);
      }
    }),
  );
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
