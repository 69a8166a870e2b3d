// Kills the engine and all its processes in the middle of some work, and checks what is left.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { addLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { getJob, isUnderWay } from '../../../electron/engine/store/jobs.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { removeLeftovers } from '../../../electron/engine/workflows/safekeeping/leftovers.ts';
import { assertSound, filesWritten, jobsOf, run, writeNotes } from './activities.js';
import { startEngine, until } from './engine.js';

export const activities = ['import', 'annotation', 'training', 'extraction', 'backup', 'export'];
const NOTES_TO_TRAIN_ON = 30;
const ANNOTATING_MS = 500;

export class Trials {
  #undisturbed = new Map();

  static async prepare(scratch, { notes, epochs, passphrase }) {
    using base = Workspace.create(join(scratch, 'base'), passphrase ?? null);
    await run(base, { kind: 'import', corpus: 'many', paths: [writeNotes(join(scratch, 'many'), notes, 1)] });
    await run(base, {
      kind: 'import',
      corpus: 'few',
      paths: [writeNotes(join(scratch, 'few'), NOTES_TO_TRAIN_ON, 2)],
    });
    await run(base, {
      kind: 'embed-train',
      method: 'word2vec',
      name: 'v',
      corpora: ['few'],
      settings: { width: 8, minCount: 1 },
    });
    addLabel(base, 1, 'visit');
    const jobs = jobsOf({ incoming: writeNotes(join(scratch, 'incoming'), notes, 3), epochs, passphrase });
    return Object.assign(new Trials(), { scratch, base: base.access, jobs, notes, passphrase });
  }

  /** `moment` is a share of the time that the work takes. Returns whether the work was cut short. */
  async kill(activity, moment) {
    using copy = this.#copy();
    await using engine = startEngine(copy.folder);
    await engine.call('workspace.open', { path: copy.access.path, passphrase: this.passphrase });
    return await (activity === 'annotation'
      ? this.#duringAnnotation(engine, copy, moment)
      : this.#duringJob(engine, copy, this.jobs[activity], moment));
  }

  async #duringAnnotation(engine, { access }, moment) {
    const killed = setTimeout(moment * ANNOTATING_MS).then(() => engine[Symbol.asyncDispose]());
    const span = { start: 0, end: 5, label: 'visit' };
    let acknowledged = 0;
    try {
      for (; acknowledged < this.notes; acknowledged++)
        await engine.call('annotations.edit', { documentId: acknowledged + 1, add: [span] });
    } catch (error) {
      assert.equal(error.code, 'engine-stopped');
    }
    await killed;
    using workspace = new Workspace(access);
    await assertSound(workspace);
    for (let id = 1; id <= acknowledged; id++)
      assert(
        readAnnotations(workspace, id).spans.some(({ label }) => label === span.label),
        `Note ${id} lost its span.`,
      );
    return acknowledged < this.notes;
  }

  async #duringJob(engine, { folder, access }, job, moment) {
    const { milliseconds, outcome } = await this.#undisturbed.getOrInsertComputed(job, () =>
      this.#measure(job),
    );
    const request = { threads: 1, ...job.request(folder) };
    const { id } = await engine.call('jobs.start', { request });
    {
      // Closed before the kill, so that the next opening has to recover the write-ahead log.
      using watching = new Workspace(access);
      await until(() => getJob(watching, id).progress || !isUnderWay(getJob(watching, id)));
    }
    await setTimeout(moment * milliseconds);
    await engine[Symbol.asyncDispose]();

    using workspace = new Workspace(access);
    await assertSound(workspace);
    // Until the system has cleared a killed process away, its job seems to be running.
    await until(() => !isUnderWay(getJob(workspace, id)));
    const { status } = getJob(workspace, id);
    assert.match(status, /^(done|interrupted)$/);
    removeLeftovers(workspace);
    const written = filesWritten(folder);
    assert.deepEqual(written, job.writes && (status === 'done' || written.length > 0) ? ['file.out'] : []);
    if (status === 'interrupted' && written.length === 0)
      assert.equal((await run(workspace, request)).id, id);
    assert.deepEqual(await job.outcome(workspace, folder), outcome);
    await assertSound(workspace);
    return status === 'interrupted';
  }

  async #measure(job) {
    using copy = this.#copy();
    using workspace = new Workspace(copy.access);
    let began;
    await run(workspace, job.request(copy.folder), { onState: () => (began ??= performance.now()) });
    return { milliseconds: performance.now() - began, outcome: await job.outcome(workspace, copy.folder) };
  }

  #copy() {
    const folder = mkdtempSync(join(this.scratch, 'trial-'));
    const access = { ...this.base, path: join(folder, 'workspace') };
    cpSync(this.base.path, access.path, { recursive: true });
    return { folder, access, [Symbol.dispose]: () => rmSync(folder, { recursive: true }) };
  }
}
