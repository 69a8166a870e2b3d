// How many of MTSamples' entities are linked to the built-in vocabulary, how many rightly, and what linking costs.
// Takes the data folder and a scratch folder, whose run is used again. With `sample`, it prints the links to be judged.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../../electron/engine/common/random.ts';
import { chartmark, furtherArguments, scratch, unpacked } from '../commands.js';
import { measure, measureCommand } from '../measure.js';

const SEED = 2027;
const SAMPLE = 300;
const REPEATS = 2;
const AROUND = 70;
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}% of ${whole}`;

/** Saving is timed by itself, with and without the link step, since whole runs differ by more than the step takes. */
function extract() {
  chartmark('init');
  chartmark('import --corpus mtsamples', unpacked('mtsamples', 'gz'));
  const { processorSeconds: whole } = measureCommand(scratch, [
    'extract',
    '--corpus',
    'mtsamples',
    '--threads',
    '1',
  ]);
  const save = (way) =>
    measure(process.execPath, [join(import.meta.dirname, 'save-again.js'), scratch, way]).processorSeconds;
  const rounds = Array.from({ length: REPEATS }, () => ['all', 'linked', 'bare'].map(save));
  const [all, linked, bare] = [0, 1, 2].map((way) => Math.min(...rounds.map((round) => round[way])));
  const before = whole - (all - bare);
  const added = (seconds) => `${seconds.toFixed(1)} s, or ${((100 * seconds) / before).toFixed(1)}%`;
  console.log(`Extraction takes ${before.toFixed(1)} s on the processor without linking and values.`);
  console.log(`Linking adds ${added(linked - bare)}. With values, it adds ${added(all - bare)}.`);
}

if (!existsSync(join(scratch, 'workspace'))) extract();
const out = join(scratch, 'linked.jsonl');
chartmark('export --corpus mtsamples --model starter --format jsonl --overwrite --out', out);
const notes = readFileSync(out, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const entitiesOf = (chosen) => chosen.flatMap((note) => note.entities.map((entity) => ({ note, ...entity })));
const isCounted = ({ label, isDrug }) => label === 'problem' || isDrug;

// The vocabulary was written without every fourth note. Two orders were used, so only what both leave out is unseen.
const everyFourth = (suffix) =>
  new Set(
    notes
      .map(({ id }) => id + suffix)
      .sort()
      .filter((_, at) => at % 4 === 3),
  );
const [byFile, byId] = [everyFourth('.txt'), everyFourth('')];
const heldOut = notes.filter(({ id }) => byFile.has(`${id}.txt`));
for (const [name, chosen] of [
  ['All', notes],
  ['Held out', heldOut],
  ['Held out in both orders', heldOut.filter(({ id }) => byId.has(id))],
]) {
  const [counted, others] = [true, false].map((is) =>
    entitiesOf(chosen).filter((entity) => Boolean(isCounted(entity)) === is),
  );
  const linked = (entities) => percent(entities.filter(({ concept }) => concept).length, entities.length);
  console.log(
    `${name}, ${chosen.length} notes. Problems and drugs linked: ${linked(counted)}. Other entities: ${linked(others)}.`,
  );
}

const codesOf = ({ concept, otherConcepts = [] }) =>
  [concept, ...otherConcepts].map(({ code }) => code).join('|');
const keyOf = (link) => [link.note.id, link.start, link.end, codesOf(link)].join('\t');
const links = entitiesOf(notes.toSorted((a, b) => (a.id < b.id ? -1 : 1))).filter(({ concept }) => concept);

if (furtherArguments.includes('sample'))
  for (const link of new Random(SEED).shuffled(links).slice(0, SAMPLE)) {
    const { note, start, end, label, text } = link;
    const points = [...note.text];
    const [before, after] = [
      points.slice(Math.max(0, start - AROUND), start),
      points.slice(end, end + AROUND),
    ];
    console.log(
      `${keyOf(link)}\t${label}\t${`${before.join('')}[${text}]${after.join('')}`.replace(/\s+/g, ' ')}`,
    );
  }
else {
  const present = new Map(links.map((link) => [keyOf(link), link]));
  const [, ...rows] = readFileSync(join(import.meta.dirname, 'verdicts.tsv'), 'utf8')
    .trim()
    .split('\n');
  const judged = rows
    .map((row) => row.split('\t'))
    .map((cells) => ({ link: present.get(cells.slice(0, 4).join('\t')), verdict: cells[4] }));
  const standing = judged.filter(({ link }) => link);
  for (const [name, own] of [
    ['All', standing],
    ['Problems and drugs', standing.filter(({ link }) => isCounted(link))],
  ]) {
    const count = (verdict) => own.filter((one) => one.verdict === verdict).length;
    console.log(
      `${name} of the model-labelled sample: ${percent(own.length - count('wrong'), own.length)} right, of which ${count('broader')} are broader than their words.`,
    );
  }
  console.log(`Judged links that are no longer made: ${judged.length - standing.length}.`);
}
