import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { audit, listAudit, verifyAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import {
  verifyAgainst,
  verifyAuditFile,
} from '../../../electron/engine/workflows/safekeeping/audit-files.ts';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';

function logged() {
  const workspace = newWorkspace();
  audit(workspace, { action: 'opened', what: 'By a command' }, '2024-03-30T23:59:59.000Z');
  audit(
    workspace,
    { action: 'viewed', what: 'A note', record: '=1+1', patient: 'é\ud800' },
    '2024-03-31T10:00:00.000Z',
  );
  audit(workspace, { action: 'deleted', what: 'The model m' }, '2024-04-01T00:00:00.000Z');
  return workspace;
}

function tamper(workspace, statement) {
  for (const name of ['audit_is_fixed', 'audit_is_kept']) workspace.sql(`DROP TRIGGER ${name}`).run();
  workspace.sql(statement).run();
}

async function exportLog(workspace, format) {
  const out = join(scratchFolder(), `log.${format}`);
  await run(workspace, { kind: 'audit-export', format, out });
  return out;
}

test.each([
  ["UPDATE audit SET who = 'another' WHERE number = 2", 'Entry 2 has been changed.'],
  ['DELETE FROM audit WHERE number = 1', 'Entry 1 is missing.'],
  ['DELETE FROM audit WHERE number = 3', 'Entry 3 is missing.'],
])('%s is refused and, if forced, found', (statement, problem) => {
  const workspace = logged();
  expect(() => workspace.sql(statement).run()).toThrow('never changes');
  expect(verifyAudit(workspace)).toMatchObject({ entries: 3, problem: null });
  tamper(workspace, statement);
  expect(verifyAudit(workspace).problem).toBe(problem);
  audit(workspace, { action: 'opened', what: 'Later' });
  expect(verifyAudit(workspace).problem).toBe(problem);
});

test('filters take whole days, and any letter case', () => {
  const workspace = logged();
  const numbers = (filter) =>
    listAudit(workspace, { ...filter, offset: 0, limit: 9 }).rows.map(({ number }) => number);
  expect(
    [
      {},
      { from: '2024-03-31', to: '2024-03-31' },
      { action: 'opened' },
      { search: 'MODEL' },
      { search: '%' },
    ].map(numbers),
  ).toEqual([[3, 2, 1], [2], [1], [3], []]);
});

test('an export follows the published recipe, is verified alone, and shows a log that was rewritten', async () => {
  const workspace = logged();
  const out = await exportLog(workspace, 'jsonl');
  const text = readFileSync(out, 'utf8');
  let previous = '';
  for (const { number, at, who, action, what, record, patient, hash: own } of parseLines(text)) {
    previous = hash('sha256', JSON.stringify([previous, number, at, who, action, what, record, patient]));
    expect(own).toBe(previous);
  }
  expect(verifyAuditFile(out)).toEqual({ entries: 4, lastHash: previous, problem: null });
  expect(verifyAgainst(workspace, out)).toMatchObject({ entries: 5, problem: null });
  const other = logged();
  await exportLog(other, 'jsonl');
  expect(verifyAgainst(other, out).problem).toContain('does not begin with the 4 entries');

  writeFileSync(out, `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`);
  expect(verifyAuditFile(out).lastHash).toBe(previous);
  writeFileSync(out, text.replace('The model m', 'The model n'));
  expect(verifyAuditFile(out).problem).toBe('Entry 3 has been changed.');
});

test('in CSV, an id stays text', async () => {
  const out = await exportLog(logged(), 'csv');
  expect(parse(readFileSync(out), { bom: true, columns: true })[1]).toMatchObject({
    action: 'viewed',
    record: "'=1+1",
  });
  expect(() => verifyAuditFile(out)).toThrow('cannot be verified');
});
