import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect, formatOf } from '../../../electron/engine/store/connection.ts';
import { migrate, rebuildTable, steps } from '../../../electron/engine/store/schema/migrate.ts';
import { migrations } from '../../../electron/engine/store/schema/migrations.ts';
import { releasedWorkspace } from '../../support/released-workspace.js';

function filled() {
  const database = connect(join(releasedWorkspace(3), 'workspace.db'), null);
  onTestFinished(() => database.close());
  migrate(database, migrations);
  return database;
}
const value = (database, query) => database.prepare(query).pluck().get();
const contents = (database) =>
  database
    .prepare('SELECT type, name FROM sqlite_schema ORDER BY name')
    .all()
    .map(({ type, name }) => [
      name,
      type === 'table' && database.prepare(`SELECT * FROM ${name} ORDER BY 1`).all(),
    ]);
const definitionOf = (database, table) =>
  value(database, `SELECT sql FROM sqlite_schema WHERE name = '${table}'`).replace(/^[^(]*/, '');

test.each(['corpora', 'layers', 'documents', 'covered', 'spans', 'note_index'])(
  'rebuilding %s keeps every row, index and trigger',
  (table) => {
    const database = filled();
    const before = contents(database);
    migrate(database, [...migrations, (old) => rebuildTable(old, table, definitionOf(old, table))]);
    expect(formatOf(database)).toBe(migrations.length + 1);
    expect(value(database, 'SELECT count(*) FROM spans')).toBe(9);
    expect(contents(database)).toEqual(before);
    database.exec('DELETE FROM corpora');
    expect(value(database, 'SELECT count(*) FROM spans')).toBe(0);
  },
);

test('a rebuilt table takes its new definition, and gives no id a second time', () => {
  const database = filled();
  database.exec(
    "INSERT INTO layers (id, kind, name, version) VALUES (8, 'run', 'gone', ''); DELETE FROM layers WHERE id = 8",
  );
  const wider = definitionOf(database, 'layers').replace("'run',", "'run', 'new',");
  migrate(database, [...migrations, (old) => rebuildTable(old, 'layers', wider)]);
  expect(
    value(
      database,
      "INSERT INTO layers (corpus_id, kind, name, version) VALUES (1, 'new', '', '') RETURNING id",
    ),
  ).toBe(9);
});

test.each([
  ['leaves rows without their owner', 'DELETE FROM layers', 'nothing was changed'],
  ['fails half way', 'DELETE FROM spans; DELETE FROM nowhere', 'no such table'],
])('a migration that %s changes nothing', (_, sql, message) => {
  const database = filled();
  const before = contents(database);
  expect(() => migrate(database, [...migrations, steps('CREATE TABLE extra (a)'), steps(sql)])).toThrow(
    message,
  );
  expect(contents(database)).toEqual(before);
  expect(formatOf(database)).toBe(migrations.length);
  expect(value(database, 'PRAGMA foreign_keys')).toBe(1);
});

test('a row that had lost its owner before does not stop an upgrade', () => {
  const database = filled();
  database.exec('PRAGMA foreign_keys = OFF; INSERT INTO skipped VALUES (99)');
  migrate(database, [...migrations, steps('CREATE TABLE extra (a)')]);
  expect(formatOf(database)).toBe(migrations.length + 1);
});
