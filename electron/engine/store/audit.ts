// Who did what, and when. Each entry's hash covers the one before, so none can be changed or taken out unnoticed.
import { hash } from 'node:crypto';
import { hostname, userInfo } from 'node:os';
import type { AuditAction, AuditEntry, AuditEvent, AuditFilter, AuditVerdict } from '../../contract/audit.ts';
import type { Page } from '../../contract/records.ts';
import type { Workspace } from './workspace.ts';

const PAGE_SIZE = 1000;
const COLUMNS = 'number, at, who, action, what, record, patient, hash';

function account(): string {
  try {
    return userInfo().username;
  } catch {
    // An account need not have a name, as in a container.
    return `user ${process.getuid?.()}`;
  }
}

/** docs/safekeeping.md gives this recipe to auditors, so it never changes. */
function chained(previous: string, entry: Omit<AuditEntry, 'hash'>): string {
  const { number, at, who, action, what, record, patient } = entry;
  return hash('sha256', JSON.stringify([previous, number, at, who, action, what, record, patient]));
}

/** The count survives the loss of the newest entries, and so gives that away. */
function countEver(workspace: Workspace): number {
  return workspace.sql<number>("SELECT seq FROM sqlite_sequence WHERE name = 'audit'").pluck().get() ?? 0;
}

export function audit(workspace: Workspace, event: AuditEvent, at = new Date().toISOString()): void {
  workspace.write(() => {
    const previous = workspace
      .sql<string>('SELECT hash FROM audit ORDER BY number DESC LIMIT 1')
      .pluck()
      .get();
    const entry = {
      ...{ number: countEver(workspace) + 1, at, who: `${account()}@${hostname()}`, action: event.action },
      // SQLite would store half of a surrogate pair as something else, and the hash would no longer match.
      what: event.what.toWellFormed(),
      record: event.record?.toWellFormed() ?? null,
      patient: event.patient?.toWellFormed() ?? null,
    };
    workspace
      .sql(`INSERT INTO audit (${COLUMNS}) VALUES (${COLUMNS.replace(/\w+/g, '@$&')})`)
      .run({ ...entry, hash: chained(previous ?? '', entry) });
  });
}

/** An event about one note, which must still be there. */
export function aboutNote(
  workspace: Workspace,
  documentId: number,
  action: AuditAction,
  what: string,
): AuditEvent {
  const note = workspace
    .sql<{ corpus: string; record: string; patient: string | null }>(
      'SELECT name AS corpus, record_id AS record, patient FROM documents d JOIN corpora c ON c.id = corpus_id WHERE d.id = ?',
    )
    .get(documentId);
  return {
    action,
    what: note ? `${what} in ${note.corpus}` : what,
    record: note?.record,
    patient: note?.patient,
  };
}

export function aboutLayer(workspace: Workspace, layerId: number, what: string): string {
  const corpus = workspace
    .sql<string>('SELECT c.name FROM layers l JOIN corpora c ON c.id = corpus_id WHERE l.id = ?')
    .pluck()
    .get(layerId);
  return corpus === undefined ? what : `${what} in ${corpus}`;
}

export function listAudit(
  workspace: Workspace,
  { action, search, from, to, offset, limit }: AuditFilter & { offset: number; limit: number },
): Page<AuditEntry> {
  const conditions = [
    action && 'action = @action',
    search?.trim() && "instr(lower(concat_ws(' ', who, what, record, patient)), lower(@search))",
    from && 'at >= @from',
    to && 'substr(at, 1, 10) <= @to',
  ].filter(Boolean);
  const where = conditions.length > 0 ? `WHERE ${conditions.join(' AND ')}` : '';
  const values = { action, search: search?.trim(), from, to, offset, limit };
  return {
    total: workspace.sql<number>(`SELECT count(*) FROM audit ${where}`).pluck().get(values)!,
    rows: workspace
      .sql<AuditEntry>(
        `SELECT ${COLUMNS} FROM audit ${where} ORDER BY number DESC LIMIT @limit OFFSET @offset`,
      )
      .all(values),
  };
}

/** Oldest first. Read in pages, so the caller may write meanwhile. */
export function* auditEntries(workspace: Workspace): Generator<AuditEntry> {
  const page = workspace.sql<AuditEntry>(
    `SELECT ${COLUMNS} FROM audit WHERE number > ? ORDER BY number LIMIT ${PAGE_SIZE}`,
  );
  for (let after: number | undefined = 0; after !== undefined;) {
    const entries: AuditEntry[] = page.all(after);
    yield* entries;
    after = entries.at(-1)?.number;
  }
}

export function auditHashAt(workspace: Workspace, number: number): string | undefined {
  return workspace.sql<string>('SELECT hash FROM audit WHERE number = ?').pluck().get(number);
}

/** Stops at the first fault, so `entries` counts the sound ones. */
export function verifyChain(entries: Iterable<AuditEntry>): AuditVerdict {
  const verdict: AuditVerdict = { entries: 0, lastHash: null, problem: null };
  for (const entry of entries) {
    const expected = verdict.entries + 1;
    if (entry.number !== expected) return { ...verdict, problem: `Entry ${expected} is missing.` };
    if (entry.hash !== chained(verdict.lastHash ?? '', entry))
      return { ...verdict, problem: `Entry ${expected} has been changed.` };
    Object.assign(verdict, { entries: expected, lastHash: entry.hash });
  }
  return verdict;
}

export function verifyAudit(workspace: Workspace): AuditVerdict {
  return workspace.read(() => {
    const verdict = verifyChain(auditEntries(workspace));
    const isCutShort = !verdict.problem && verdict.entries < countEver(workspace);
    return isCutShort ? { ...verdict, problem: `Entry ${verdict.entries + 1} is missing.` } : verdict;
  });
}
