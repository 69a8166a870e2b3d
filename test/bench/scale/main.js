// Fills workspaces and times the window's calls on them. Takes a folder, then numbers of notes.
// A workspace that the folder already has is kept, and only the calls are timed again.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startEngine } from './engine.js';
import { queriesFor } from './queries.js';
import { CORPUS, PASSPHRASE } from './shared.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' } },
});
if (positionals.length === 0)
  throw new Error('Name a folder for the workspaces. A million notes need 11 GB.');
const folder = resolve(positionals[0]);
const sizes = positionals.length > 1 ? positionals.slice(1).map(Number) : [100_000, 1_000_000];
const REPEATS = 3;

const whole = (number) => Math.round(number).toLocaleString('en');
const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const line = (name, ...cells) =>
  console.log(name.padEnd(42) + cells.map((cell) => cell.padStart(12)).join(''));

function fill(path, notes) {
  const wasBegun = existsSync(path);
  mkdirSync(folder, { recursive: true });
  line(`${whole(notes)} notes`, 'clock, s', 'processor', 'peak MB');
  for (const step of ['notes', 'spans']) {
    const record = `${path}-${step}.json`;
    if (!existsSync(record)) {
      if (step === 'spans' && wasBegun)
        throw new Error(`${path} was not filled to its end. Delete it and its .json file.`);
      const words = [join(import.meta.dirname, 'fill.js'), step, path, String(notes)];
      writeFileSync(record, execFileSync(process.execPath, words, { stdio: ['ignore', 'pipe', 'inherit'] }));
    }
    const { wall, processor, megabytes } = JSON.parse(readFileSync(record, 'utf8'));
    line(`Saving the ${step}`, whole(wall), whole(processor), whole(megabytes));
  }
  console.log(`On disk: ${whole(statSync(join(path, 'workspace.db')).size / 1e6)} MB`);
}

/** From the passphrase to the first page of records. */
async function open(engine, path) {
  await engine.call('workspace.open', { path, passphrase: PASSPHRASE });
  const lists = ['corpora', 'models', 'embeddings', 'experiments', 'jobs'].map((own) =>
    engine.call(`${own}.list`),
  );
  const [[corpus]] = await Promise.all(lists);
  const { rows } = await engine.call('documents.list', { corpus: CORPUS });
  await engine.call('documents.get', { id: rows[0].id });
  return corpus.layers.find(({ kind }) => kind === 'run').id;
}

/** A correction leaves its block's index out of date for that note. */
async function pageAfterCorrection(engine, layerId) {
  const [{ documentId, start, end }] = (await engine.call('entities.list', { layerId })).rows;
  const correction = { documentId, pieces: [[start, end]] };
  for (const assertion of ['conditional', null])
    await engine.call('entities.assert', { ...correction, assertion });
  return engine.timed(() => engine.call('entities.list', { layerId }));
}

function report(name, runs) {
  const { total, atLeast } = runs[0].result;
  const [clock, processor] = ['wall', 'processor'].map((own) => whole(median(runs.map((run) => run[own]))));
  line(
    name,
    clock,
    processor,
    whole(runs[0].wall),
    total === undefined ? '' : whole(total) + (atLeast ? '+' : ''),
  );
}

async function measure(path, notes) {
  const home = join(folder, 'home');
  await using engine = startEngine(home);
  line('', 'clock, ms', 'processor', 'first time', 'found');
  report('Starting the engine', [await engine.timed(() => engine.call('workspace.status'))]);
  const opening = await engine.timed(() => open(engine, path));
  report('Opening', [opening]);
  for (const [group, queries] of Object.entries(queriesFor(notes, opening.result))) {
    if (!group.includes(values.only)) continue;
    console.log(group);
    for (const [name, call, input] of queries) {
      const runs = [];
      while (runs.length < REPEATS) runs.push(await engine.timed(() => engine.call(call, input)));
      report(`  ${name}`, runs);
    }
  }
  report('The first page after a correction', [await pageAfterCorrection(engine, opening.result)]);
  console.log(`The engine's peak memory: ${whole(engine.peakMegabytes())} MB`);
  rmSync(home, { recursive: true, force: true });
}

for (const notes of sizes) {
  const path = join(folder, String(notes));
  fill(path, notes);
  await measure(path, notes);
}
