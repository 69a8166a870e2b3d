// Scores three cohorts on MTSamples, with a note as a patient, against the model-labelled verdicts in `mtsamples.tsv`.
// Takes the data folder and a scratch folder, whose run is used again.
//
// The table has every note that a broad search of words found, and any other is taken not to belong. A note belongs if
// it says that the patient has or had heart failure; that they have diabetes and take metformin, with no renal failure;
// or that their left ventricle's ejection fraction is or was under 40%, a range counting by its middle.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chartmark, has, scratch, unpacked } from '../commands.js';

const COHORTS = {
  'heart-failure': { all: [{ concept: 'heart failure' }] },
  'diabetes-on-metformin': {
    all: [{ concept: 'diabetes' }, { concept: 'metformin' }],
    none: [{ concept: 'renal failure' }],
  },
  'ejection-fraction': { all: [{ concept: 'ejection fraction', below: 40 }] },
};

const verdicts = readFileSync(join(import.meta.dirname, 'mtsamples.tsv'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));
const share = (part, whole) =>
  `${((100 * part.size) / whole.size).toFixed(1)} (${part.size} of ${whole.size})`;

if (!existsSync(join(scratch, 'workspace'))) chartmark('init');
if (!has('corpus', 'mtsamples')) chartmark('import --corpus mtsamples', unpacked('mtsamples', 'gz'));
chartmark('extract --corpus mtsamples');

for (const [name, groups] of Object.entries(COHORTS)) {
  const file = join(scratch, `${name}.json`);
  writeFileSync(file, JSON.stringify({ corpus: 'mtsamples', ...groups }));
  const found = new Set(chartmark('cohort run', file).result.patients.map((id) => basename(id)));
  const wanted = new Set(
    verdicts.filter(([own, , belongs]) => own === name && belongs === 'yes').map(([, id]) => id),
  );
  const right = found.intersection(wanted);
  console.log(`${name}: precision ${share(right, found)}, recall ${share(right, wanted)}`);
  for (const id of found.difference(wanted)) console.log(`  wrongly found: ${id}`);
  for (const id of wanted.difference(found)) console.log(`  missed: ${id}`);
}
