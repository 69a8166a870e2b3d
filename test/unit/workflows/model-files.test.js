import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { encodeBundle, readBundleFile } from '../../../electron/engine/common/bundle.ts';
import { findModel, listModels } from '../../../electron/engine/workflows/models/catalogue.ts';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { attempt, exported, newWorkspace, run, TINY } from '../../support/workspace.js';

const [home, away] = [newWorkspace(), newWorkspace()];
const notes = inventedNotes(20).map((note, index) => ({ ...note, id: `MRN-77${index}` }));
const file = join(scratchFolder(), 'm.chartmark');
let written;

beforeAll(async () => {
  const paths = [bratFolder(notes)];
  for (const workspace of [home, away]) await run(workspace, { kind: 'import', corpus: 'c', paths });
  const settings = { width: 16, minCount: 1 };
  await run(home, { kind: 'embed-train', name: 'v', method: 'fasttext', corpora: ['c'], settings });
  const choices = { recipe: 'stacked-crf', embedding: 'v', settings: { ...TINY, epochs: 10 } };
  await run(home, { kind: 'train', name: 'm', corpus: 'c', ...choices });
  written = await run(home, { kind: 'model-export', model: 'm', out: file });
});

test('an export warns of patient data, and holds no record’s id', () => {
  const bytes = readFileSync(file);
  expect(written).toMatchObject({ bytes: bytes.length, warnings: [expect.stringContaining('patient data')] });
  expect(JSON.stringify(findModel(home, 'm').load().meta)).toContain('MRN-77');
  expect(bytes.includes('MRN-77')).toBe(false);
});

test('an imported model finds the same entities, and still knows the notes that it learned from', async () => {
  await run(away, { kind: 'model-import', name: 'm', path: file });
  expect(listModels(away)[0]).toEqual(listModels(home)[0]);
  const found = [];
  for (const workspace of [home, away]) {
    expect((await run(workspace, { kind: 'extract', corpus: 'c', model: 'm' })).entities).toBeGreaterThan(0);
    found.push(await exported(workspace, { corpus: 'c', model: 'm' }));
  }
  expect(found[1]).toEqual(found[0]);
  const { warnings } = await run(away, { kind: 'evaluate', corpus: 'c', model: 'm' });
  expect(warnings).toEqual([expect.stringContaining('20 of these 20')]);
});

test('a cancelled export leaves the earlier file as it was', async () => {
  const out = join(scratchFolder(), 'm.chartmark');
  writeFileSync(out, 'earlier');
  const stop = new AbortController();
  const watcher = { signal: stop.signal, onState: () => setImmediate(() => stop.abort()) };
  const { status } = await attempt(
    home,
    { kind: 'model-export', model: 'starter', out, overwrite: true },
    watcher,
  );
  expect([status, readdirSync(dirname(out))]).toEqual(['cancelled', ['m.chartmark']]);
  expect(readFileSync(out, 'utf8')).toBe('earlier');
});

test.each([
  ['M', 'already exists'],
  ['Starter', 'is built in'],
])('the name %s is refused: it %s', async (name, cause) => {
  await expect(run(home, { kind: 'model-import', name, path: file })).rejects.toThrow(cause);
});

async function refusalOf(bytes) {
  const path = join(scratchFolder(), 'bad.chartmark');
  writeFileSync(path, bytes);
  const { error } = await attempt(away, { kind: 'model-import', name: 'bad', path });
  expect(listModels(away).map(({ name }) => name)).not.toContain('bad');
  return error.message;
}

/** The file with a change and a checksum that fits, as a faulty writer would leave it. */
function rewritten(change) {
  const bundle = readBundleFile(file);
  change(bundle);
  return Buffer.concat([...encodeBundle(bundle)]);
}

function withNumber(bytes, at, value) {
  bytes.writeUInt32LE(value, at);
  return bytes;
}

function withLongArray(bytes) {
  const header = JSON.stringify({ meta: {}, arrays: [{ name: 'a', type: 'Float32Array', length: 2 ** 50 }] });
  return Buffer.concat([withNumber(bytes, 12, header.length).subarray(0, 16), Buffer.from(header)]);
}

test.each([
  ['it is empty', () => ''],
  ['is not a Chartmark model', gzipSync],
  ['it is cut short', (bytes) => bytes.subarray(0, -100)],
  ['it is cut short', withLongArray],
  ['longer than its header says', (bytes) => Buffer.concat([bytes, bytes])],
  ['its checksum', (bytes) => bytes.with(-50, bytes.at(-50) ^ 1)],
  ['its header cannot be read', (bytes) => bytes.with(16, 0)],
  ['over the limit', (bytes) => withNumber(bytes, 12, 2 ** 32 - 1)],
  ['written by a newer Chartmark', (bytes) => withNumber(bytes, 8, 99)],
  ['network from a newer Chartmark', () => rewritten(({ meta }) => (meta.architecture = 'transformer.1'))],
  ['is not finite', () => rewritten(({ arrays }) => (arrays['weights/emission.bias'][1] = NaN))],
  ['is not finite', () => rewritten(({ arrays }) => (arrays['embedding.0/vectors/values'][1] = Infinity))],
  ['has the wrong size', () => rewritten(({ meta }) => (meta.summary.settings.units = 1024))],
  ['labels are missing or repeated', () => rewritten(({ meta }) => meta.summary.labels.fill('problem'))],
  ['wrong number of embeddings', () => rewritten(({ meta }) => (meta.join = 'mix'))],
])('a bad file is refused: %s', async (cause, spoil) => {
  expect(await refusalOf(spoil(readFileSync(file)))).toContain(cause);
});

test('each array is refused when it is too short', async () => {
  for (const [name, values] of Object.entries(readBundleFile(file).arrays)) {
    const bytes = rewritten(({ arrays }) => (arrays[name] = values.subarray(1)));
    expect(await refusalOf(bytes), name).toMatch(/wrong size|vectors are damaged/);
  }
});
