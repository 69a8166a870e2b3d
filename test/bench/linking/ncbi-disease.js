// Links NCBI-disease's mentions to MEDIC, with the vocabulary alone and after learning from the other splits.
// Takes the data folder, a new scratch folder, and then `dev` (the default) or `test`.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chartmark, data, furtherArguments, scratch } from '../commands.js';

const [split = 'dev'] = furtherArguments;
const lessons = split === 'test' ? ['train', 'dev'] : ['train'];
const fileOf = (name) =>
  join(data, `labelled/ncbi-disease/pubtator/NCBI${name === 'dev' ? 'develop' : name}set_corpus.txt`);
const rowsOf = (file) =>
  readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .map((line) => line.split('\t'));

chartmark('init');
chartmark('vocabulary import --name medic', join(data, 'vocabularies/medic.tsv'));
for (const name of lessons) chartmark(`import --corpus ${name}`, fileOf(name));

// The mentions are imported without their codes, which only this script sees.
const rows = rowsOf(fileOf(split));
const uncoded = join(scratch, 'uncoded.pubtator');
writeFileSync(uncoded, rows.map((row) => row.slice(0, 5).join('\t')).join('\n'));
chartmark('import --corpus scored', uncoded);
const mentions = rows.filter((row) => row.length === 6);

for (const learn of ['', ` --learn ${lessons.join(' ')}`]) {
  chartmark(`link --corpus scored --vocabulary medic${learn}`);
  const out = join(scratch, 'linked.pubtator');
  chartmark('export --corpus scored --format pubtator --overwrite --out', out);
  const firstCodes = new Map(rowsOf(out).map((row) => [row.slice(0, 3).join(), row.at(5)?.split('|')[0]]));
  const found = mentions.map((row) => firstCodes.get(row.slice(0, 3).join()));
  const right = mentions.filter((row, at) =>
    row[5].trim().replaceAll('MESH:', '').split(/[|+]/).includes(found[at]),
  );
  const share = (count) => `${((100 * count) / mentions.length).toFixed(1)}%`;
  console.log(
    `${split}${learn}: ${share(right.length)} right and ${share(found.filter((code) => !code).length)} unlinked, of ${mentions.length} mentions`,
  );
}
