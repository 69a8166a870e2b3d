// Imports a generated vocabulary into an encrypted workspace, for the time and the peak memory.
// Takes a scratch folder, then the number of names (5,000,000 by default), then `athena`, `umls` or `list`.
// The workspace stays in the scratch folder, with the vocabulary `large`, so that linking can be measured on it.
import { closeSync, mkdirSync, openSync, rmSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../electron/engine/common/random.ts';
import { DATABASE_FILE } from '../../electron/engine/store/workspace-files.ts';
import { measureCommand } from './measure.js';

const [scratch, size = '5000000', format = 'athena'] = process.argv.slice(2);
const NAMES_FOR_A_CONCEPT = 2.5;
const WORDS = 400_000;
const names = Number(size);
const concepts = Math.round(names / NAMES_FOR_A_CONCEPT);
const random = new Random(17);

const COMMON =
  'of left right acute chronic disease pain oral tablet injection fracture heart failure type diabetes blood serum with lung renal';
const SYLLABLES = [...'bcdfghklmnprstvz'].flatMap((first) => [...'aeiou'].map((second) => first + second));
const pick = (items) => items[random.below(items.length)];
const words = [
  ...COMMON.split(' '),
  ...Array.from({ length: WORDS }, () =>
    Array.from({ length: pick([3, 4, 5]) }, () => pick(SYLLABLES)).join(''),
  ),
];
/** Two to eight words, whose frequencies follow Zipf's law. */
const newName = () =>
  Array.from(
    { length: pick([2, 3, 4, 4, 5, 6, 8]) },
    () => words[Math.floor(words.length ** random.uniform()) - 1],
  ).join(' ');
/** Ids in no order are the worst case for the indexes. */
const scattered = (at) => 1 + ((at * 7_368_787) % 49_979_687);
const earlier = (at) => random.below(at);
const cui = (at) => `C${String(at).padStart(7, '0')}`;

const folder = join(scratch, 'files');
let bytes = 0;
function write(name, header, count, row) {
  const file = openSync(join(folder, name), 'w');
  if (header) writeSync(file, `${header.replaceAll(' ', '\t')}\n`);
  for (let start = 0; start < count; start += 10_000) {
    const rows = Array.from({ length: Math.min(10_000, count - start) }, (_, at) => row(start + at));
    bytes += writeSync(file, `${rows.join('\n')}\n`);
  }
  closeSync(file);
}

const VALID = '19700101\t20991231\t';
const GENERATORS = {
  athena() {
    write(
      'CONCEPT.csv',
      'concept_id concept_name domain_id vocabulary_id concept_class_id standard_concept concept_code valid_start_date valid_end_date invalid_reason',
      concepts,
      (at) =>
        `${scattered(at)}\t${newName()}\tCondition\tSNOMED\tDisorder\tS\t${scattered(at + concepts)}003\t${VALID}`,
    );
    write(
      'CONCEPT_SYNONYM.csv',
      'concept_id concept_synonym_name language_concept_id',
      names - concepts,
      () => `${scattered(earlier(concepts))}\t${newName()}\t4180186`,
    );
    write(
      'CONCEPT_RELATIONSHIP.csv',
      'concept_id_1 concept_id_2 relationship_id valid_start_date valid_end_date invalid_reason',
      concepts,
      (at) => {
        const [child, parent] = [scattered(at), scattered(earlier(at))];
        return `${child}\t${parent}\tIs a\t${VALID}\n${parent}\t${child}\tSubsumes\t${VALID}\n${child}\t${child}\tMaps to\t${VALID}`;
      },
    );
  },
  umls() {
    write('MRCONSO.RRF', '', names, (at) => {
      const concept = Math.floor(at / NAMES_FOR_A_CONCEPT);
      return `${cui(concept)}|ENG|P|L${at}|PF|S${at}|Y|A${at}||||SNOMEDCT_US|PT|${scattered(concept)}003|${newName()}|9|N|256|`;
    });
    write('MRSTY.RRF', '', concepts, (at) => `${cui(at)}|T047|B2.2.1.2.1|Disease or Syndrome|AT${at}|256|`);
    write(
      'MRREL.RRF',
      '',
      concepts,
      (at) =>
        `${cui(at)}||SCUI|PAR|${cui(earlier(at))}||SCUI|inverse_isa|R${at}||SNOMEDCT_US|SNOMEDCT_US|||N||`,
    );
  },
  list: () =>
    write('terms.tsv', 'code term', names, (at) => `T${Math.floor(at / NAMES_FOR_A_CONCEPT)}\t${newName()}`),
};

for (const made of [folder, join(scratch, 'workspace')]) rmSync(made, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
GENERATORS[format]();
measureCommand(scratch, ['init']);
const cost = ({ seconds, processorSeconds, megabytes }) =>
  `${seconds.toFixed(1)} s, of which ${processorSeconds.toFixed(1)} s on the processor; peak ${megabytes.toFixed(0)} MB`;

const imported = measureCommand(scratch, ['vocabulary', 'import', folder, '--name', 'large']);
const stored = statSync(join(scratch, 'workspace', DATABASE_FILE)).size;
console.log(
  `${format}: ${imported.result.names} names of ${imported.result.concepts} concepts, ${(bytes / 1e6).toFixed(0)} MB of files`,
);
console.log(`Import: ${cost(imported)}; the workspace is ${(stored / 1e6).toFixed(0)} MB`);
for (const typed of ['left', 'acute heart failure', 'dia fra'])
  console.log(
    `Search for "${typed}", with start-up: ${cost(measureCommand(scratch, ['vocabulary', 'search', 'large', typed]))}`,
  );
rmSync(folder, { recursive: true });
