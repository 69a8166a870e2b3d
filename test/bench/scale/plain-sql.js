// Times plain SQLite beside the block index, on a workspace that `main.js` has filled. Takes its folder and number of notes.
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { calls } from '../../../electron/contract/calls.ts';
import { connect, uriOf } from '../../../electron/engine/store/connection.ts';
import { countEntities } from '../../../electron/engine/store/queries/entity-counts.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { plainCounts, plainPage } from './plain-sql-queries.js';
import { addEntities, buildSteps } from './plain-sql-schema.js';
import { queriesFor } from './queries.js';
import { PASSPHRASE } from './shared.js';

const notes = Number(process.argv[3] ?? 1_000_000);
const path = resolve(process.argv[2], String(notes));
const file = `${path}-plain.db`;
/** As `fill.js` saves them. */
const GROUP = 500;
const REPEATS = 3;

using workspace = unlockWorkspace(path, PASSPHRASE);
const { key } = workspace.access;
const layerId = workspace.sql("SELECT id FROM layers WHERE kind = 'run'").pluck().get();
const line = (name, ...cells) =>
  console.log(name.padEnd(44) + cells.map((cell) => cell.toLocaleString('en').padStart(12)).join(''));

/** In milliseconds of processor time. */
async function timed(work) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, time: Math.round((user + system) / 1000) };
}

async function medianOf(work) {
  const runs = [await timed(work)];
  // A slow call is slow every time.
  while (runs.length < REPEATS && runs[0].time < 5000) runs.push(await timed(work));
  return runs.toSorted((a, b) => a.time - b.time)[Math.floor(runs.length / 2)];
}

function attached(own, cacheKilobytes) {
  const database = connect(join(path, 'workspace.db'), key, { fileMustExist: false });
  database.prepare('ATTACH ? AS plain').run(uriOf(own, `cipher=chacha20&key=raw:${key}`));
  database.pragma(`plain.cache_size = -${cacheKilobytes}`);
  return database;
}

if (!existsSync(file)) {
  rmSync(`${file}.part`, { force: true });
  const building = attached(`${file}.part`, 1_500_000);
  building.exec('PRAGMA plain.journal_mode = MEMORY; PRAGMA plain.synchronous = OFF');
  for (const [name, sql] of buildSteps(layerId)) line(name, (await timed(() => building.exec(sql))).time);
  building.close();
  renameSync(`${file}.part`, file);
}
const indexBytes = workspace.sql('SELECT total(length(bytes)) FROM span_index').pluck().get();
line('', 'block index', 'plain SQL');
line('On disk, MB', Math.round(indexBytes / 1e6), Math.round(statSync(file).size / 1e6));

// The same cache as the product's.
const database = attached(file, 80_000);
for (const [group, queries] of Object.entries(queriesFor(notes, layerId))) {
  const compared = queries.filter(([, call]) => call === 'entities.list' || call === 'entities.counts');
  if (compared.length > 0) console.log(group);
  for (const [name, call, given] of compared) {
    const input = calls[call].input.parse(given);
    const isCount = call === 'entities.counts';
    const ours = await medianOf(() =>
      isCount ? countEntities(workspace, layerId, input.filter) : listEntities(workspace, input),
    );
    const plain = await medianOf(() => (isCount ? plainCounts : plainPage)(database, input));
    const places = (rows) => rows.map((row) => `${row.documentId ?? row.document_id} ${row.start}`).join();
    const agree = isCount
      ? ours.result.total === plain.result
      : places(ours.result.rows) === places(plain.result.slice(input.offset, input.offset + input.limit));
    line(`  ${name}`, ours.time, plain.time, agree ? '' : 'DIFFERENT');
  }
}

// One more group of notes. It is taken back, so the cost of a commit is left out.
database.exec('BEGIN');
const saving = await timed(() =>
  database.exec(addEntities(`layer_id = ${layerId} AND document_id <= ${GROUP}`, notes)),
);
database.exec('ROLLBACK');
line(`Added to saving ${GROUP} notes' entities`, '', saving.time);
database.close();
