import { UserError } from '../../../contract/errors.ts';
import { formatOf, type Connection } from '../connection.ts';

export type Migration = (database: Connection) => void;

/** A migration that runs its steps, each SQL or a function, in order. */
export const steps =
  (...list: (string | Migration)[]): Migration =>
  (database) => {
    for (const step of list) {
      if (typeof step === 'string') database.exec(step);
      else step(database);
    }
  };

const orphansIn = (database: Connection): number =>
  database.prepare('SELECT count(*) FROM pragma_foreign_key_check').pluck().get() as number;

/**
 * Runs the migrations that the database lacks, all or none. Foreign keys are off meanwhile, or dropping a table
 * would delete the rows that refer to it. So nothing cascades in a migration.
 */
export function migrate(database: Connection, migrations: readonly Migration[]): void {
  const apply = database.transaction(() => {
    // Read under the lock: another process may have been first.
    const missing = migrations.slice(formatOf(database));
    if (missing.length === 0) return;
    // Earlier damage is for `check` to report, and must not shut people out of their workspace.
    const orphans = orphansIn(database);
    for (const migration of missing) migration(database);
    if (orphansIn(database) > orphans) {
      throw new UserError(
        'internal',
        'Upgrading this workspace would have lost some of its data, so nothing was changed. Open it with the Chartmark that last used it.',
      );
    }
    database.pragma(`user_version = ${migrations.length}`);
  });
  // SQLite ignores this setting inside a transaction.
  database.pragma('foreign_keys = OFF');
  try {
    apply.immediate();
  } finally {
    database.pragma('foreign_keys = ON');
  }
}

/**
 * Gives a table a new definition, which is all that follows its name in CREATE TABLE. It keeps its indexes, its triggers,
 * its next id, and the values of the columns that stay. See https://sqlite.org/lang_altertable.html#otheralter.
 */
export function rebuildTable(database: Connection, table: string, definition: string): void {
  const column = (query: string, name: string): unknown[] => database.prepare(query).pluck().all(name);
  const columnsOf = (name: string): unknown[] => column('SELECT name FROM pragma_table_info(?)', name);
  const attached = column(
    "SELECT sql FROM sqlite_schema WHERE tbl_name = ? AND type IN ('index', 'trigger') AND sql IS NOT NULL",
    table,
  );
  const [lastId] = column('SELECT seq FROM sqlite_sequence WHERE name = ?', table);

  database.exec(`CREATE TABLE rebuilt ${definition}`);
  const before = columnsOf(table);
  const kept = columnsOf('rebuilt')
    .filter((name) => before.includes(name))
    .map((name) => `"${String(name)}"`)
    .join(', ');
  database.exec(`INSERT INTO rebuilt (${kept}) SELECT ${kept} FROM ${table}; DROP TABLE ${table}`);
  // Otherwise the rename fails on any other table's trigger that names the one just dropped.
  database.pragma('legacy_alter_table = ON');
  try {
    database.exec(`ALTER TABLE rebuilt RENAME TO ${table}`);
  } finally {
    database.pragma('legacy_alter_table = OFF');
  }
  database.exec(attached.join(';'));
  if (lastId === undefined) return;
  database.prepare('DELETE FROM sqlite_sequence WHERE name = ?').run(table);
  database.prepare('INSERT INTO sqlite_sequence VALUES (?, CAST(? AS INTEGER))').run(table, lastId);
}
