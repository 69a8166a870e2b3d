// Scores learning from ten notes, and `starter` on clinic notes.
// Takes the data folder, a new scratch folder, and then any options for `train`.
import { copyFileSync, globSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Random } from '../../electron/engine/common/random.ts';
import { writeClinicNotes } from './clinic-notes.js';
import { chartmark, data, furtherArguments, scratch } from './commands.js';

const NOTES = 10;
const DRAWS = [1, 2, 3];

/** The test notes are in a corpus of their own, so that training cannot read them even without their labels. */
function score(name, trainFolder, testFolder) {
  chartmark(`import --corpus ${name}`, trainFolder);
  chartmark(`import --corpus ${name}-test`, testFolder);
  const { cost } = chartmark(`train --corpus ${name} --name ${name}`, ...furtherArguments);
  const { f1 } = chartmark(`evaluate --corpus ${name}-test --model ${name}`).result;
  console.log(`${name}: F1 ${f1.toFixed(2)}, ${cost.seconds} s, ${cost.megabytes} MB`);
  return f1;
}

function folderOf(name, texts) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const file of texts.flatMap((text) => [text, text.replace(/txt$/, 'ann')]))
    copyFileSync(file, join(folder, basename(file)));
  return folder;
}

const printMean = (name, scores) =>
  console.log(`${name}: mean F1 ${(scores.reduce((sum, f1) => sum + f1) / scores.length).toFixed(2)}`);

chartmark('init');
const task = join(data, 'tasks/medication');
printMean(
  'Case reports',
  DRAWS.map((draw) => score(`draw${draw}`, join(task, `draw${draw}`), join(task, 'test'))),
);

const clinic = writeClinicNotes(join(scratch, 'clinic'));
const texts = new Random(0).shuffled(globSync(join(clinic.medication, '*.txt')).sort());
printMean(
  'Clinic notes',
  DRAWS.map((draw) => {
    const drawn = texts.slice((draw - 1) * NOTES, draw * NOTES);
    const others = texts.filter((text) => !drawn.includes(text));
    return score(`clinic${draw}`, folderOf(`clinic${draw}`, drawn), folderOf(`clinic${draw}-test`, others));
  }),
);

chartmark('import --corpus clinic', clinic.concepts);
const { f1, overlap } = chartmark('evaluate --corpus clinic --model starter').result;
console.log(`starter on clinic notes: F1 ${f1.toFixed(2)}, overlap F1 ${overlap.f1.toFixed(2)}`);
