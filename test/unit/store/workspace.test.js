import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { migrations } from '../../../electron/engine/store/schema/migrations.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { attempt, newWorkspace, run } from '../../support/workspace.js';

const PASSPHRASE = "l'été à 20°";
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
const failing = (code) => expect.objectContaining({ code });

async function closedWorkspace(passphrase) {
  using workspace = Workspace.create(scratchFolder(), passphrase);
  await run(workspace, {
    kind: 'import',
    corpus: 'c',
    paths: [writeFiles({ 'a.txt': 'Zymurgitis noted.' })],
  });
  return workspace.access.path;
}

describe('encryption', () => {
  test.each([
    [PASSPHRASE, false],
    [null, true],
  ])('with the passphrase %j, a note is readable on disk: %s', async (passphrase, readable) => {
    const workspace = newWorkspace(passphrase);
    await run(workspace, {
      kind: 'import',
      corpus: 'c',
      paths: [writeFiles({ 'a.txt': 'Zymurgitis noted.' })],
    });
    expect(contents(workspace.access.path).some(([, bytes]) => /ymurgitis/.test(bytes))).toBe(readable);
  });

  test('a wrong or missing passphrase changes nothing, and the right one opens it however its accents are composed', async () => {
    const path = await closedWorkspace(PASSPHRASE);
    const before = contents(path);
    expect(() => unlockWorkspace(path, 'not the one')).toThrow(failing('wrong-passphrase'));
    expect(() => unlockWorkspace(path)).toThrow(failing('passphrase-needed'));
    expect(() => Workspace.create(path, PASSPHRASE)).toThrow(failing('already-exists'));
    expect(contents(path).filter(([name]) => !name.includes('failed-unlock'))).toEqual(before);
    using workspace = unlockWorkspace(path, PASSPHRASE.normalize('NFD'));
    expect(listCorpora(workspace)).toMatchObject([{ name: 'c', documents: 1 }]);
  });

  test('a damaged or missing key file is named', async () => {
    const path = await closedWorkspace(PASSPHRASE);
    writeFileSync(join(path, 'workspace.key'), '{');
    expect(() => unlockWorkspace(path, PASSPHRASE)).toThrow(/key file .* is damaged/);
    rmSync(join(path, 'workspace.key'));
    expect(() => unlockWorkspace(path, PASSPHRASE)).toThrow('workspace.key is missing');
  });

  test('a short passphrase leaves nothing behind', () => {
    const path = scratchFolder();
    expect(() => Workspace.create(path, 'short')).toThrow('at least 8 characters');
    expect(readdirSync(path)).toEqual([]);
  });
});

test('a newer format is refused, and left as it is', async () => {
  const path = await closedWorkspace(null);
  const workspace = unlockWorkspace(path);
  expect(workspace.formatVersion).toBe(migrations.length);
  workspace.sql(`PRAGMA user_version = ${migrations.length + 1}`).run();
  workspace.close();
  const before = contents(path);
  expect(() => unlockWorkspace(path)).toThrow(failing('newer-format'));
  expect(contents(path)).toEqual(before);
});

test('a full disk is named, damages nothing, and the import goes on when there is room', async () => {
  const workspace = newWorkspace();
  await run(workspace, { kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(2, 1))] });
  const request = { kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(150))] };
  const pages = workspace.sql('PRAGMA page_count').pluck().get();
  workspace.sql(`PRAGMA max_page_count = ${pages + 3}`).get();

  expect((await attempt(workspace, request)).error).toEqual({
    code: 'disk-full',
    message: expect.stringContaining('The disk is full'),
  });
  expect(workspace.problems()).toEqual([]);
  expect(listCorpora(workspace)).toMatchObject([{ documents: 2, annotated: 2 }]);

  workspace.sql('PRAGMA max_page_count = 1000000').get();
  expect(await run(workspace, request)).toMatchObject({ imported: 150 });
});

test('a stored text cannot be changed', async () => {
  using workspace = unlockWorkspace(await closedWorkspace(null));
  expect(() => workspace.sql("UPDATE texts SET text = ''").run()).toThrow('never changes');
});

test.each(['workspace.db', 'workspace.db-wal'])('an export may not overwrite %s', async (name) => {
  using workspace = unlockWorkspace(await closedWorkspace(null));
  const out = join(workspace.access.path, name);
  await expect(run(workspace, { kind: 'export', corpus: 'c', format: 'csv', out })).rejects.toThrow(
    'is part of a workspace',
  );
});
