// Times a cohort of five criteria on an encrypted workspace of invented notes, as the window and the command run it.
// Takes a scratch folder, whose workspace is used again, and the number of notes: by default a million, which needs 20 GB.
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { measureCommand } from '../measure.js';
import { startEngine } from '../scale/engine.js';
import { CORPUS, fill } from './fill.js';

const PASSPHRASE = 'public data only';
const cohort = {
  corpus: CORPUS,
  all: [
    { concept: 'type 2 diabetes', minNotes: 2 },
    { concept: 'metformin', within: { days: 365, after: { concept: 'diabetes' } } },
    { concept: 'HbA1c', above: 9 },
    { concept: 'cardiovascular disease', from: '2016-01-01' },
  ],
  none: [{ concept: 'chronic kidney disease' }],
};
/** With one disease in place of a family of several hundred, whose mentions lie all over a block's index. */
const narrower = { ...cohort, all: cohort.all.with(3, { concept: 'hypertension', from: '2016-01-01' }) };

if (!process.argv[2]) throw new Error('Name a scratch folder.');
const scratch = resolve(process.argv[2]);
const path = join(scratch, 'workspace');
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;

if (!existsSync(path)) {
  using workspace = Workspace.create(path, PASSPHRASE);
  fill(workspace, Number(process.argv[3] ?? 1_000_000));
  const { user, system } = process.cpuUsage();
  console.log(`Filled in ${seconds((user + system) / 1000)} on the processor.`);
}

{
  await using engine = startEngine(join(scratch, 'home'));
  await engine.call('workspace.open', { path, passphrase: PASSPHRASE });
  const [{ documents }] = await engine.call('corpora.list', {});
  for (const which of ['first', 'second', 'third']) {
    const { result, wall, processor } = await engine.timed(() => engine.call('cohorts.run', { cohort }));
    if (which === 'first')
      console.log(
        `${documents} notes. Patients at each step: ${result.attrition.map(({ patients }) => patients).join(', ')}.`,
      );
    console.log(`The window's ${which} run: ${seconds(wall)}, and ${seconds(processor)} on the processor.`);
  }
  for (let run = 0; run < 3; run++) {
    const { wall } = await engine.timed(() => engine.call('cohorts.run', { cohort: narrower }));
    console.log(`With hypertension in place of cardiovascular disease: ${seconds(wall)}.`);
  }
  console.log(`The engine's peak memory: ${Math.round(engine.peakMegabytes())} MB.`);
}

const file = join(scratch, 'cohort.json');
writeFileSync(file, JSON.stringify(cohort));
for (const words of [
  ['cohort', 'list'],
  ['cohort', 'run', file],
]) {
  const cost = measureCommand(scratch, words);
  console.log(
    `The whole command "${words.slice(0, 2).join(' ')}": ${seconds(1000 * cost.seconds)}, and ${seconds(1000 * cost.processorSeconds)} on the processor.`,
  );
}
