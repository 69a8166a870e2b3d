import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { offlineNodeFlags } from '../../../../electron/contract/offline-node.ts';
import { cancelled } from '../../../../electron/engine/jobs/tracker.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { openOnnxTagger } from '../../../../electron/engine/taggers/onnx/onnx-tagger.ts';
import { savedTaggerOf } from '../../../../electron/engine/taggers/onnx/saved-tagger.ts';
import { shareOut } from '../../../../electron/engine/taggers/onnx/sharing.ts';
import { Workers } from '../../../../electron/engine/taggers/onnx/workers.ts';
import { DocumentTagger } from '../../../../electron/engine/taggers/document-tagger.ts';
import { inventedNotes, writeFiles } from '../../../support/notes.js';
import { chartmark } from '../../../support/processes.js';
import { projectRoot, scratchFolder } from '../../../support/shared.js';
import { carryOn, decisiveBundle, elmo, SENTENCES, words } from './support.js';

const HERE = { precision: 'int8', threads: 1, characters: 0 };
const ON_WORKERS = { precision: 'int8', threads: 2, characters: 1e12 };
const notes = [
  ...inventedNotes(30),
  { id: 'empty', text: '' },
  { id: 'long', text: ' fever on'.repeat(300) },
];

beforeAll(() => useDevice({ threads: 1 }));

/** Pools are made small, so that there are many and some end inside a note. */
async function tagged(saved, job, documents, report = carryOn) {
  await using tagger = await openOnnxTagger(saved, job);
  const small = { poolTokens: 150, poolsAtOnce: tagger.poolsAtOnce, tag: tagger.tag.bind(tagger) };
  return (await Array.fromAsync(new DocumentTagger(small, report).tag(documents))).flat();
}

const approximately = ({ spans, ...note }) => ({
  ...note,
  spans: spans.map((span) => ({ ...span, confidence: expect.closeTo(span.confidence, 4) })),
});

describe.each([
  ['word vectors', () => [words()]],
  ['ELMo', () => [elmo()]],
])('over %s', (_, parts) => {
  let saved, expected;
  beforeAll(async () => {
    saved = await savedTaggerOf(await decisiveBundle(parts(), { depth: 2 }), 'The model');
    expected = await tagged(saved, HERE, notes);
    expect(expected.flatMap(({ spans }) => spans).length).toBeGreaterThan(notes.length);
  });

  test("a note's entities are the same alone and among others", async () => {
    for (const index of [0, 17, notes.length - 1])
      expect(await tagged(saved, HERE, [notes[index]])).toEqual([approximately(expected[index])]);
    expect(await tagged(saved, HERE, notes.toReversed())).toEqual(expected.toReversed().map(approximately));
  });

  test('workers find the same entities, keep the order and count every character', async () => {
    let counted;
    expect(await tagged(saved, ON_WORKERS, notes, async (done) => (counted = done))).toEqual(expected);
    expect(counted).toBe(notes.reduce((sum, { text }) => sum + text.length, 0));
  });
});

describe('stopping', () => {
  let saved;
  beforeAll(async () => (saved = await savedTaggerOf(await decisiveBundle([words()]), 'The model')));

  test.each([
    ['this thread', HERE],
    ['workers', ON_WORKERS],
  ])('a cancellation on %s ends the reading too', async (_, job) => {
    const unread = notes.values();
    const report = (done) => (done > 0 ? Promise.reject(cancelled()) : carryOn());
    await expect(tagged(saved, job, unread, report)).rejects.toMatchObject({ code: 'cancelled' });
    expect(unread.next().done).toBe(false);
  });

  test('closing refuses the pools that workers still have', async () => {
    const tagger = await openOnnxTagger(saved, ON_WORKERS);
    expect(tagger.poolsAtOnce).toBe(4);
    const refused = expect(tagger.tag(SENTENCES, carryOn)).rejects.toThrow('stopped');
    await tagger[Symbol.asyncDispose]();
    await refused;
  });

  test("a worker's failure reaches whoever waits for it", async () => {
    const workers = new Workers({ model: Uint8Array.of(1, 2, 3) }, 2, 1);
    const table = { values: new Float32Array(1), width: 1 };
    const pool = { table, tokens: Int32Array.of(0, 0, 1), lengths: Int32Array.of(1) };
    await expect(workers.tag(pool, carryOn)).rejects.toThrow('model');
    await workers.close();
  });

  test('a reader that leaves while workers are tagging does not crash the command', async () => {
    const folder = writeFiles(
      Object.fromEntries(inventedNotes(60).map(({ id, text }) => [`${id}.txt`, `${text}\n`.repeat(60)])),
    );
    const command = [join(projectRoot, 'electron/cli/main.ts'), 'tag', folder, '--threads', '2'];
    const child = spawn(process.execPath, [...offlineNodeFlags, ...command]);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

// Versions of ONNX Runtime that upload telemetry first write a device id there.
test('tagging writes nothing in the home folder', async () => {
  const home = scratchFolder();
  const variables = { HOME: home, XDG_CACHE_HOME: home, ORT_DISABLE_TELEMETRY: undefined };
  const { stdout } = await chartmark(['tag', writeFiles({ 'note.txt': 'She has a fever.' })], variables);
  expect(JSON.parse(stdout).entities).not.toEqual([]);
  expect(readdirSync(home)).toEqual([]);
});

describe('sharing', () => {
  const stacked = { weights: 4e6, bytes: 4e6 };

  test('one note starts no worker, and a corpus starts one a core', () => {
    expect(shareOut(3000, stacked, 8).workers).toBe(0);
    expect(shareOut(1e8, stacked, 4)).toMatchObject({ workers: 4, threadsEach: 1 });
  });

  test('where memory limits the workers, each takes several cores', () => {
    expect(shareOut(1e8, { weights: 6e7, bytes: 6e7 }, 8)).toMatchObject({ workers: 2, threadsEach: 4 });
    expect(shareOut(1e8, { weights: 2e8, bytes: 2e8 }, 8)).toMatchObject({ workers: 0, threadsEach: 8 });
  });
});
