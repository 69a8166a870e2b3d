// Who did what, and when. Each entry's hash covers the one before, so none can be changed or taken out unnoticed.
import { hash } from 'node:crypto';
import { hostname, userInfo } from 'node:os';
import {
  LIST_HASH,
  type AuditAction,
  type AuditEntry,
  type AuditEvent,
  type AuditFilter,
  type AuditVerdict,
} from '../../../contract/safekeeping/audit.ts';
import type { Page } from '../../../contract/records.ts';
import {
  entriesListingLike,
  entriesNaming,
  listHash,
  patientList,
  savePatientList,
} from './audit-patients.ts';
import { findPatient } from '../patients/patient-identities.ts';
import type { Workspace } from '../workspace.ts';

const PAGE_SIZE = 1000;
const CHANGES: AuditAction[] = ['imported', 'changed', 'deleted'];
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
function entryHash(previous: string, entry: Omit<AuditEntry, 'hash'>): string {
  const { number, at, who, action, what, record, patient } = entry;
  return hash('sha256', JSON.stringify([previous, number, at, who, action, what, record, patient]));
}

/** SQLite keeps this count when rows are deleted, so it reveals the loss of the newest entries. */
function entriesEverWritten(workspace: Workspace): number {
  return workspace.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'audit'") ?? 0;
}

export const whoIsThis = (): string => `${account()}@${hostname()}`;

/** Call inside the entry's transaction. */
function patientFields(
  workspace: Workspace,
  number: number,
  event: AuditEvent,
): Pick<AuditEntry, 'what' | 'patient'> {
  // SQLite would store half of a surrogate pair as something else, and the hash would no longer match.
  const what = event.what.toWellFormed();
  const named = new Set<string>();
  for (const patient of [event.patient, ...(event.patients ?? [])])
    if (patient) named.add(patient.toWellFormed());
  // The full stop keeps a typed name from being mistaken for a list's hash.
  if (named.size < 2)
    return { what: LIST_HASH.test(what) ? `${what}.` : what, patient: [...named][0] ?? null };
  const list = savePatientList(workspace, number, named);
  return { what: `${what} (${list.length} patients, list ${listHash(list)})`, patient: null };
}

export function audit(
  workspace: Workspace,
  event: AuditEvent,
  at = new Date().toISOString(),
  who = whoIsThis(),
): void {
  // Every change is saved with its audit entry, so this check refuses all changes to a read-only workspace.
  if (CHANGES.includes(event.action)) workspace.checkWritable();
  if (workspace.isReadOnly) return;
  workspace.write(() => {
    const previous = workspace.value<string>('SELECT hash FROM audit ORDER BY number DESC LIMIT 1');
    const number = entriesEverWritten(workspace) + 1;
    const entry = {
      number,
      at,
      who: who.toWellFormed(),
      action: event.action,
      record: event.record?.toWellFormed() ?? null,
      ...patientFields(workspace, number, event),
    };
    workspace
      .sql(`INSERT INTO audit (${COLUMNS}) VALUES (${COLUMNS.replace(/\w+/g, '@$&')})`)
      .run({ ...entry, hash: entryHash(previous ?? '', entry) });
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
      'SELECT name AS corpus, record_id AS record, patient FROM documents d JOIN corpora c ON c.id = home_id WHERE d.id = ?',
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
  const corpus = workspace.value<string>(
    'SELECT c.name FROM layers l JOIN corpora c ON c.id = corpus_id WHERE l.id = ?',
    layerId,
  );
  return corpus === undefined ? what : `${what} in ${corpus}`;
}

function selection(
  workspace: Workspace,
  { action, search, patient: typed, from, to }: AuditFilter,
): { where: string; values: object; patient?: string } {
  const patient = typed && findPatient(workspace, typed);
  const part = search?.trim();
  const among = (name: string): string => `number IN (SELECT value FROM json_each(@${name}))`;
  const conditions = [
    action && 'action = @action',
    part && `(instr(lower(concat_ws(' ', who, what, record, patient)), lower(@part)) OR ${among('listing')})`,
    patient && among('naming'),
    from && 'at >= @from',
    to && 'substr(at, 1, 10) <= @to',
  ].filter(Boolean);
  const listing = part && JSON.stringify(entriesListingLike(workspace, part));
  const naming = patient && JSON.stringify(entriesNaming(workspace, patient));
  return {
    where: conditions.join(' AND ') || 'true',
    values: { action, part, listing, naming, from, to },
    patient,
  };
}

/** An entry that is listed for one patient must not name any other. */
function withPatients(workspace: Workspace, entry: AuditEntry, only?: string, most?: number): AuditEntry {
  if (only) return { ...entry, patient: entry.patient ?? only };
  const patients = patientList(workspace, entry.number, most);
  return patients.length > 0 ? { ...entry, patients } : entry;
}

export function listAudit(
  workspace: Workspace,
  { offset, limit, ...filter }: AuditFilter & { offset: number; limit: number },
  mostPatients?: number,
): Page<AuditEntry> {
  const { where, values, patient } = selection(workspace, filter);
  return {
    total: workspace.value<number>(`SELECT count(*) FROM audit WHERE ${where}`, values)!,
    rows: workspace
      .sql<AuditEntry>(
        `SELECT ${COLUMNS} FROM audit WHERE ${where} ORDER BY number DESC LIMIT @limit OFFSET @offset`,
      )
      .all({ ...values, offset, limit })
      .map((entry) => withPatients(workspace, entry, patient, mostPatients)),
  };
}

/** Oldest first. Read in pages, so the caller may write meanwhile. */
export function* auditEntries(workspace: Workspace, filter: AuditFilter = {}): Generator<AuditEntry> {
  const { where, values, patient } = selection(workspace, filter);
  const page = workspace.sql<AuditEntry>(
    `SELECT ${COLUMNS} FROM audit WHERE number > @after AND ${where} ORDER BY number LIMIT ${PAGE_SIZE}`,
  );
  for (let after: number | undefined = 0; after !== undefined;) {
    const entries: AuditEntry[] = page.all({ ...values, after });
    for (const entry of entries) yield withPatients(workspace, entry, patient);
    after = entries.at(-1)?.number;
  }
}

export function auditHashAt(workspace: Workspace, number: number): string | undefined {
  return workspace.value<string>('SELECT hash FROM audit WHERE number = ?', number);
}

/** Stops at the first fault, so `entries` counts the sound ones. */
export function verifyChain(entries: Iterable<AuditEntry>): AuditVerdict {
  const verdict: AuditVerdict = { entries: 0, lastHash: null, problem: null };
  for (const entry of entries) {
    const expected = verdict.entries + 1;
    if (entry.number !== expected) return { ...verdict, problem: `Entry ${expected} is missing.` };
    if (entry.hash !== entryHash(verdict.lastHash ?? '', entry))
      return { ...verdict, problem: `Entry ${expected} has been changed.` };
    if (LIST_HASH.exec(entry.what)?.[1] !== (entry.patients && listHash(entry.patients)))
      return { ...verdict, problem: `The patients of entry ${expected} have been changed.` };
    Object.assign(verdict, { entries: expected, lastHash: entry.hash });
  }
  return verdict;
}

export function verifyAudit(workspace: Workspace): AuditVerdict {
  return workspace.read(() => {
    const verdict = verifyChain(auditEntries(workspace));
    const isCutShort = !verdict.problem && verdict.entries < entriesEverWritten(workspace);
    return isCutShort ? { ...verdict, problem: `Entry ${verdict.entries + 1} is missing.` } : verdict;
  });
}
