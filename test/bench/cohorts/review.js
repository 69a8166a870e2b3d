// Times chart review on an encrypted workspace of invented notes, as the window asks for it. Every name in these notes is
// an entity, so the search for misses finds none, and reads as many notes as it ever does.
// Takes a scratch folder of its own, whose workspace is used again, and the number of notes: by default a million.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MISSES_AT_FIRST } from '../../../electron/contract/cohorts/review.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { startEngine } from '../scale/engine.js';
import { CORPUS, fill } from './fill.js';

const passphrase = 'public data only';
const name = 'Diabetes';
const cohort = {
  corpus: CORPUS,
  all: [{ concept: 'type 2 diabetes' }, { concept: 'metformin' }, { concept: 'heart failure' }],
  none: [{ concept: 'chronic kidney disease' }],
};

const [folder, notes = 1_000_000] = process.argv.slice(2);
if (!folder) throw new Error('Name a scratch folder.');
const path = resolve(folder, 'workspace');
if (!existsSync(path)) {
  using workspace = Workspace.create(path, passphrase);
  fill(workspace, Number(notes));
  workspace.sql("INSERT INTO text_search (text_search) VALUES ('rebuild')").run();
}

await using engine = startEngine(join(folder, 'home'));
async function time(what, call, input) {
  const { result, wall, processor } = await engine.timed(() =>
    engine.call(call, { name, run: '', ...input }),
  );
  console.log(`${what}: ${Math.round(wall)} ms, and ${Math.round(processor)} ms on the processor.`);
  return result;
}

await engine.call('workspace.open', { path, passphrase });
await engine.call('cohorts.save', { name, cohort, replace: true });
const { summary, queue } = await time('Opening the review', 'review.get');
for (const of of queue.slice(0, 2)) {
  const { allNotes } = await time('A chart', 'review.chart', { of });
  await time('A decision', 'review.decide', {
    notes: allNotes.map((own) => own.documentId),
    verdict: 'included',
  });
  await time('The precision after it', 'review.get');
}
await time('The search for misses, with few notes read', 'review.missed', { limit: 1 });
await time('The whole search', 'review.missed', { limit: MISSES_AT_FIRST });
console.log(
  `${summary.found} patients found. The engine's peak memory: ${Math.round(engine.peakMegabytes())} MB.`,
);
