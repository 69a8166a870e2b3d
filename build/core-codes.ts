// Writes the core vocabulary's standard codes. A concept gets a code only if a published list names it alike.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { coreFolder, coreVocabulary } from '../electron/engine/linking/vocabulary/core.ts';
import { athenaEntries, icdEntries, meshEntries } from './core-codes/lists.ts';
import { matchCodes } from './core-codes/match.ts';
import { NOT_EQUIVALENT } from './core-codes/not-equivalent.ts';

const { values } = parseArgs({
  options: {
    icd10cm: { type: 'string' },
    mesh: { type: 'string' },
    'mesh-tree': { type: 'string' },
    athena: { type: 'string', multiple: true },
  },
});
const { icd10cm, mesh, 'mesh-tree': tree, athena } = values;
if (!icd10cm || !mesh || !tree || !athena) {
  console.error(
    'Usage: node build/core-codes.ts --icd10cm TABULAR.xml --mesh HEADINGS.csv --mesh-tree TREE.tsv --athena CONCEPT.csv…',
  );
  process.exit(2);
}

const read = (path: string): string => readFileSync(path, 'utf8');
const entries = [
  ...icdEntries(read(icd10cm)),
  ...meshEntries(read(mesh), read(tree)),
  ...athena.map(read).flatMap(athenaEntries),
];
const { matches, undecided } = matchCodes(coreVocabulary(), entries, NOT_EQUIVALENT);

const rows = matches.map(({ concept, entry }) =>
  [concept.code, entry.system, entry.code, entry.title].join('\t'),
);
const header = 'code\tsystem\tstandard_code\tpublished_name';
writeFileSync(join(coreFolder, 'codes.tsv'), `${[header, ...rows.sort()].join('\n')}\n`);

for (const { concept, entry } of undecided)
  console.log(`Left out, as one of several: ${concept.code}, ${entry.system} ${entry.code}, ${entry.title}`);
for (const [system, found] of Map.groupBy(matches, ({ entry }) => entry.system))
  console.log(`${system}: ${found.length} concepts`);
