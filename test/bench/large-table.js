// Imports CSV files of growing size, for the rate and the peak memory.
// Takes the data folder, a scratch folder, then sizes in MB.
import { appendFileSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { furtherArguments, scratch, unpacked } from './commands.js';
import { measureCommand } from './measure.js';

const sizes = furtherArguments.length > 0 ? furtherArguments.map(Number) : [100, 1000];
const texts = globSync(join(unpacked('mtsamples', 'gz'), '**/*.txt'))
  .sort()
  .map((file) => readFileSync(file, 'utf8'));
const table = join(scratch, 'notes.csv');

for (const megabytes of sizes) {
  writeFileSync(table, 'ROW_ID,SUBJECT_ID,CHARTDATE,CATEGORY,TEXT\n');
  for (let id = 0; statSync(table).size < megabytes * 1e6;)
    appendFileSync(
      table,
      stringify(texts.map((text) => [++id, id % 5000, '2024-03-05', 'Report', `Note ${id}\n${text}`])),
    );
  const size = statSync(table).size / 1e6;
  measureCommand(scratch, ['init']);
  const {
    result,
    seconds,
    processorSeconds,
    megabytes: peak,
  } = measureCommand(scratch, ['import', '--corpus', 'notes', table]);
  console.log(
    `${size.toFixed(0)} MB, ${result.imported} notes: ${seconds.toFixed(0)} s, of which ${processorSeconds.toFixed(0)} s on the processor; ` +
      `${(size / seconds).toFixed(1)} MB/s, ${(result.imported / seconds).toFixed(0)} notes/s, peak ${peak.toFixed(0)} MB`,
  );
  for (const made of [table, join(scratch, 'workspace')]) rmSync(made, { recursive: true });
}
