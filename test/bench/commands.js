// Runs the command line for the benchmarks, with the time and peak memory of each run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { measureCommand } from './measure.js';

if (process.argv.length < 4 || !existsSync(process.argv[2]))
  throw new Error('Name the data folder that docs/public-data.md describes, and then a scratch folder.');
export const data = resolve(process.argv[2]);
export const scratch = resolve(process.argv[3]);
export const furtherArguments = process.argv.slice(4);

/** `line` is split at its spaces; `paths` follow it whole. */
export function chartmark(line, ...paths) {
  const { result, seconds, megabytes } = measureCommand(scratch, [...line.split(' '), ...paths]);
  return { result, cost: { seconds: Math.round(seconds), megabytes: Math.round(megabytes) } };
}

export function report(line, ...paths) {
  const { result, cost } = chartmark(line, ...paths);
  const figures = Object.entries({ ...result, ...cost }).filter(([, value]) => typeof value === 'number');
  console.log(`${line}\n  ${figures.map(([name, value]) => `${name} ${+value.toFixed(2)}`).join(', ')}`);
  return result;
}

export const has = (kind, name) => chartmark(`${kind} list`).result.some((item) => item.name === name);

export function unpacked(name, extension) {
  const folder = join(scratch, name);
  if (mkdirSync(folder, { recursive: true }))
    execFileSync('tar', ['xf', join(data, `raw/${name}.tar.${extension}`), '-C', folder]);
  return folder;
}

/** An encrypted workspace with the corpora `mtsamples` and `concepts`. What is already there is kept. */
export function prepareWorkspace() {
  if (!existsSync(join(scratch, 'workspace'))) chartmark('init');
  if (!has('corpus', 'mtsamples')) report('import --corpus mtsamples', unpacked('mtsamples', 'gz'));
  if (has('corpus', 'concepts')) return;
  for (const split of ['train', 'dev', 'test'])
    chartmark(`import --corpus concepts --split ${split}`, join(data, 'tasks/concepts', split));
}
