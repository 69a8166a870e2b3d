// A workspace that the first release left: its starter's run, a correction, and rules that knew no status.
import { join } from 'node:path';
import Database from 'better-sqlite3-multiple-ciphers';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../electron/engine/clinical/built-in-rules.ts';
import { hashOf } from '../../electron/engine/store/documents.ts';
import { migrate } from '../../electron/engine/store/schema/migrate.ts';
import { migrations } from '../../electron/engine/store/schema/migrations.ts';
import { scratchFolder } from './shared.js';

const RELEASED_FORMAT = 5;
export const MADE_AT = '2020-02-03T04:05:06.000Z';
export const HEADS = fromBrackets(
  'She takes [[aspirin|treatment]] for [[pain]] in the chest. Stop [[naproxen|treatment]].',
);
const { text } = HEADS;

/** An empty, unencrypted database in the folder, as the version that wrote that format made it. */
export function databaseOfFormat(folder, format) {
  const database = new Database(join(folder, 'workspace.db'));
  migrate(database, migrations.slice(0, format));
  return database;
}

/** Every note has the same text. "Pain" was corrected in the first, under the site's own rules. */
export function releasedWorkspace(notes = 2) {
  const folder = scratchFolder();
  const database = databaseOfFormat(folder, RELEASED_FORMAT);
  database.exec(`BEGIN;
    INSERT INTO corpora VALUES (1, 'c');
    INSERT INTO layers VALUES (1, 1, 'run', 'starter', '${MADE_AT}');`);
  const add = (sql, ...values) => database.prepare(`INSERT INTO ${sql}`).run(values);
  add('rules VALUES (7, ?)', JSON.stringify({ ...builtInRules, status: undefined, time: undefined }));
  for (let id = 1; id <= notes; id++) {
    add(
      "documents (id, corpus_id, given_id, record_id, source, length, text_hash) VALUES (?, 1, ?, ?, 's', ?, ?)",
      id,
      `n${id}`,
      `n${id}`,
      text.length,
      hashOf(text),
    );
    add('texts VALUES (?, ?)', id, text);
    add('covered VALUES (1, ?, 7)', id);
    for (const { start, end, label } of HEADS.spans) {
      add(
        "spans (layer_id, document_id, start, end, label, mention, assertion, asserted_by) VALUES (1, ?, ?, ?, ?, ?, 'present', 'rules')",
        id,
        start,
        end,
        label,
        text.slice(start, end),
      );
    }
  }
  const { start, end } = HEADS.spans[1];
  add("given_assertions VALUES (1, ?, 'person', 'possible')", JSON.stringify([[start, end]]));
  database.exec('COMMIT').close();
  return folder;
}
