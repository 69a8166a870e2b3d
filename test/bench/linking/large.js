// Links MTSamples' entities against five million names, for the time and the peak memory.
// Takes the scratch folder of `../large-vocabulary.js`, the `linked.jsonl` that `mtsamples.js` leaves, and a number of notes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureCommand } from '../measure.js';

const [scratch, tagged, most = Infinity] = process.argv.slice(2);
const notes = join(scratch, 'notes.jsonl');
const corpus = `notes-${Date.now()}`;
writeFileSync(notes, readFileSync(tagged, 'utf8').split('\n').slice(0, Number(most)).join('\n'));
measureCommand(scratch, ['import', notes, '--corpus', corpus]);
const { result, processorSeconds, megabytes } = measureCommand(scratch, [
  'link',
  '--corpus',
  corpus,
  '--vocabulary',
  'large',
]);
console.log(
  `${result.entities} entities, ${result.linked} linked: ${processorSeconds.toFixed(1)} s on the processor; peak ${megabytes.toFixed(0)} MB`,
);
