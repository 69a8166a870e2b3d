// Kills while a workspace of the released format is migrated, and while its passphrase is changed afterwards.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdtempDisposableSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { auditHashAt } from '../../../electron/engine/store/safekeeping/audit.ts';
import { keyIdOfBackup, readBackupLabel } from '../../../electron/engine/store/safekeeping/backup-file.ts';
import { upgradeBackups } from '../../../electron/engine/store/safekeeping/backup-records.ts';
import { connect, formatOf } from '../../../electron/engine/store/connection.ts';
import { hashOf } from '../../../electron/engine/store/documents.ts';
import { migrations } from '../../../electron/engine/store/schema/migrations.ts';
import { idOfKey } from '../../../electron/engine/store/keys/key-wrapping.ts';
import { unlockWorkspace, openUnlocked, gainAccess } from '../../../electron/engine/store/keys/unlock.ts';
import { opensDatabase } from '../../../electron/engine/store/keys/current-key-file.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { renewRecoveryKey } from '../../../electron/engine/workflows/safekeeping/secrets.ts';
import { FIXTURE_PASSPHRASE as passphrase } from '../../fixtures/passphrase.js';
import { inventedNotes } from '../../support/invented-notes.js';
import { root } from '../measure.js';
import { assertSound, recordsOf } from './activities.js';
import { startEngine, until } from './engine.js';

export const releasedActivities = ['migration', 'passphrase'];
const RELEASED_FORMAT = 5;
const NEW_PASSPHRASE = 'another invented one';
const NOTES_PER_PATIENT = 3;

/** Annotated notes, written as that format had them. */
function addNotes({ path, key }, count) {
  const database = connect(join(path, 'workspace.db'), key);
  const add = (sql, ...values) => database.prepare(`INSERT INTO ${sql}`).run(values).lastInsertRowid;
  const layer = database.prepare("SELECT id FROM layers WHERE kind != 'run'").pluck().get();
  database.transaction(() => {
    for (const [index, { id, text, spans }] of inventedNotes(count, 4).entries()) {
      const note = add(
        "documents (corpus_id, given_id, record_id, patient, source, length, text_hash) VALUES (1, ?, ?, ?, 'notes.jsonl', ?, ?)",
        ...[id, id, `p${Math.floor(index / NOTES_PER_PATIENT)}`, text.length, hashOf(text)],
      );
      add('texts VALUES (?, ?)', note, text);
      add('covered (layer_id, document_id) VALUES (?, ?)', layer, note);
      for (const { start, end, label } of spans)
        add(
          'spans (layer_id, document_id, start, end, label, mention) VALUES (?, ?, ?, ?, ?, ?)',
          ...[layer, note, start, end, label, text.slice(start, end).toLowerCase()],
        );
    }
  })();
  const entries = database.prepare('SELECT count(*) FROM audit').pluck().get();
  database.close();
  return entries;
}

function accessBy(path, secret) {
  try {
    return gainAccess(path, secret);
  } catch (error) {
    assert.equal(error.code, 'wrong-passphrase');
    return null;
  }
}

const namesIn = (path) => readdirSync(path, { recursive: true });

export class ReleasedTrials {
  #milliseconds = new Map();
  #changes = 0;

  static async prepare(scratch, { notes }) {
    const [released, migrated] = ['released', 'migrated'].map((name) => join(scratch, name));
    for (const name of ['workspace.db', 'workspace.key'])
      cpSync(join(root, `test/fixtures/format-${RELEASED_FORMAT}`, name), join(released, name));
    const access = gainAccess(released, passphrase);
    const entries = addNotes(access, notes);
    cpSync(released, migrated, { recursive: true });
    using workspace = openUnlocked({ ...access, path: migrated });
    const { recoveryKey } = (await renewRecoveryKey(workspace, { passphrase }, silentMonitor)).outcome;
    const trials = Object.assign(new ReleasedTrials(), {
      scratch,
      released,
      migrated,
      key: access.key,
      recoveryKey,
      entries,
    });
    trials.expected = await trials.#contentsOf(workspace);
    return trials;
  }

  /** `moment` is a share of the time from the work's first write to its end. Returns how far it had come. */
  async kill(activity, moment) {
    const trial = (wait) => (activity === 'migration' ? this.#migration(wait) : this.#passphrase(wait));
    if (!this.#milliseconds.has(activity)) {
      await trial(async (ended) => {
        const began = performance.now();
        await ended;
        this.#milliseconds.set(activity, performance.now() - began);
      });
    }
    return await trial(() => setTimeout(moment * this.#milliseconds.get(activity)));
  }

  async #contentsOf(workspace) {
    await assertSound(workspace);
    return {
      annotations: await recordsOf(workspace, { corpus: 'c' }),
      found: await recordsOf(workspace, { corpus: 'c', model: 'm' }),
      auditHash: auditHashAt(workspace, this.entries),
    };
  }

  #copy(folder) {
    const copy = mkdtempDisposableSync(join(this.scratch, 'trial-'));
    const path = join(copy.path, 'workspace');
    cpSync(folder, path, { recursive: true });
    return { folder: copy.path, path, [Symbol.dispose]: copy.remove };
  }

  /** Returns whether the call had been answered. */
  async #killDuring(engine, calling, firstWritten, wait) {
    let isAnswered = false;
    const ended = calling.then(
      () => (isAnswered = true),
      (error) => assert.equal(error.code, 'engine-stopped', error.message),
    );
    await until(() => isAnswered || existsSync(firstWritten));
    await wait(ended);
    await engine[Symbol.asyncDispose]();
    await ended;
    return isAnswered;
  }

  async #migration(wait) {
    using copy = this.#copy(this.released);
    const { folder, path } = copy;
    await using engine = startEngine(folder);
    const opening = engine.call('workspace.open', { path, passphrase });
    const isAnswered = await this.#killDuring(engine, opening, join(path, 'backups'), wait);

    const wasBackedUp = namesIn(path).some((name) => name.endsWith('.chartmark-backup'));
    const database = connect(join(path, 'workspace.db'), this.key, { readonly: true });
    const format = formatOf(database);
    database.close();
    assert(
      [isAnswered ? null : RELEASED_FORMAT, migrations.length].includes(format),
      `It has format ${format}.`,
    );

    using workspace = unlockWorkspace(path, passphrase);
    assert.deepEqual(await this.#contentsOf(workspace), this.expected);
    const [backup, ...others] = upgradeBackups(workspace);
    assert.deepEqual([readBackupLabel(backup).format, others], [RELEASED_FORMAT, []]);
    await this.#assertRestores(backup, folder, passphrase);
    assert.deepEqual(
      namesIn(path).filter((name) => name.includes('.partial')),
      [],
    );
    if (format === RELEASED_FORMAT) return wasBackedUp ? 'before the commit' : 'during the backup';
    return isAnswered ? 'after the end' : 'after the commit';
  }

  async #passphrase(wait) {
    using copy = this.#copy(this.migrated);
    const { folder, path } = copy;
    // Every other time a second process outlives the kill, and then the write-ahead log is not recovered.
    using others = new DisposableStack();
    if (this.#changes++ % 2) others.use(new Workspace({ path, key: this.key }));
    await using engine = startEngine(folder);
    await engine.call('workspace.open', { path, passphrase });
    const changing = engine.call('workspace.changePassphrase', { passphrase, newPassphrase: NEW_PASSPHRASE });
    const isAnswered = await this.#killDuring(engine, changing, join(path, 'workspace.key.next'), wait);

    const [byOld, byNew] = [passphrase, NEW_PASSPHRASE].map((secret) => accessBy(path, secret));
    assert(Boolean(byOld) !== Boolean(byNew), 'Exactly one passphrase must open it.');
    assert(byNew || !isAnswered, 'A change that was acknowledged is lost.');
    assert.equal(opensDatabase({ path, key: this.key }), !byNew);
    using workspace = unlockWorkspace(path, this.recoveryKey);
    assert.equal(workspace.access.key, (byNew ?? byOld).key);
    assert.deepEqual(await this.#contentsOf(workspace), this.expected);
    assert.deepEqual(
      namesIn(path).filter((name) => name.includes('.next')),
      [],
    );
    const [backup] = upgradeBackups(workspace);
    assert.equal(keyIdOfBackup(backup), byNew ? idOfKey(byNew.key) : undefined);
    await this.#assertRestores(backup, folder, byNew ? NEW_PASSPHRASE : passphrase);
    if (byOld) return 'before the commit';
    return isAnswered ? 'after the end' : 'after the commit';
  }

  async #assertRestores(backup, folder, secret) {
    using restored = await restore(
      { backup, path: join(folder, 'restored'), passphrase: secret },
      silentMonitor,
    );
    assert.equal(await recordsOf(restored, { corpus: 'c' }), this.expected.annotations);
  }
}
