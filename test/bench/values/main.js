// Scores the values of tests against model-labelled mentions in MTSamples' held-out notes.
// Takes the data folder and a scratch folder. With `sample`, it prints the mentions to be labelled, and no answers.
import { cpSync, existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../../electron/engine/common/random.ts';
import { chartmark, furtherArguments, scratch, unpacked } from '../commands.js';

const SEED = 2027;
const OF_EACH_KIND = 150;
const AROUND = { before: 70, after: 110 };
const linesOf = (path) => readFileSync(path, 'utf8').trim().split(/\r?\n/);

/** Every fourth note, less those of which a line was seen while the rules were written. */
function tagHeldOut() {
  const [folder, chosen, out] = [
    unpacked('mtsamples', 'gz'),
    join(scratch, 'held-out'),
    join(scratch, 'values.jsonl'),
  ];
  const seen = new Set(linesOf(join(import.meta.dirname, 'seen-notes.txt')));
  const files = globSync('**/*.txt', { cwd: folder })
    .sort()
    .filter((file, at) => at % 4 === 3 && !seen.has(file.replace('\\', '/').replace(/\.txt$/, '')));
  for (const file of files) cpSync(join(folder, file), join(chosen, file));
  if (!existsSync(out)) chartmark('tag --model starter --out', out, chosen);
  return linesOf(out).map((line) => JSON.parse(line));
}

const wordsAround = ({ note, start, end }, before, after) =>
  [
    [start - before, start],
    [start, end],
    [end, end + after],
  ].map(([from, to]) => [...note.text].slice(Math.max(0, from), to).join(''));

/** Half have a digit in them, in the word before or in the four words after. */
function printSample(notes) {
  const mentions = notes.flatMap((note) =>
    note.entities
      .filter(({ label, isTerm }) => label === 'test' && !isTerm)
      .map(({ start, end }) => ({ note, start, end })),
  );
  const hasDigit = (mention) => {
    const [before, own, after] = wordsAround(mention, 20, 80).map((words) => words.trim().split(/\s+/));
    return /\d/.test([before.at(-1), ...own, ...after.slice(0, 4)].join(' '));
  };
  const random = new Random(SEED);
  for (const kind of [true, false])
    for (const mention of random
      .shuffled(mentions.filter((own) => hasDigit(own) === kind))
      .slice(0, OF_EACH_KIND)) {
      const [before, own, after] = wordsAround(mention, AROUND.before, AROUND.after);
      const shown = `${before}[[${own}]]${after}`.replace(/\s+/g, ' ');
      console.log([mention.note.id, mention.start, mention.end, shown].join('\t'));
    }
}

const labelOf = ({ comparator = '', number, high, unit }) =>
  `${comparator}${number}${high === undefined ? '' : `..${high}`}${unit ? ` ${unit}` : ''}`;

/** A value is right if its number, range, comparator and unit all are. */
function score(notes) {
  const sums = { right: 0, found: 0, wanted: 0 };
  const labels = linesOf(join(import.meta.dirname, 'held-out.tsv')).map((line) => line.split('\t'));
  for (const [id, start, end, label] of labels) {
    const { entities } = notes.find((note) => note.id === id);
    const found =
      entities.find((own) => own.start === Number(start) && own.end === Number(end))?.values?.map(labelOf) ??
      [];
    const wanted = label === '-' ? [] : label.split('; ');
    const open = [...wanted];
    sums.right += found.filter((own) => open.includes(own) && open.splice(open.indexOf(own), 1)).length;
    sums.found += found.length;
    sums.wanted += wanted.length;
    if (String(found) !== String(wanted))
      console.log(`${id} ${start}: wanted ${label}, found ${found.join('; ') || '-'}`);
  }
  const percent = (part, whole) => ((100 * part) / whole).toFixed(1);
  const { right, found, wanted } = sums;
  console.log(
    `${labels.length} mentions, ${wanted} values. Precision ${percent(right, found)}, recall ${percent(right, wanted)}, F1 ${percent(2 * right, found + wanted)}.`,
  );
}

(furtherArguments.includes('sample') ? printSample : score)(tagHeldOut());
