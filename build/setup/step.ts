import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

export interface Step {
  /** Finishes the sentence "Setting up: …". */
  doing: string;
  /** Globs below the project's root. The step runs again when any of these files changes. */
  inputs: string[];
  /** Where the step is recorded as done: beside what it makes, so that deleting one deletes both. */
  stamp: string;
  run(): void | Promise<void>;
}

function fingerprint(globs: string[]): string {
  const hash = createHash('sha256');
  for (const name of globSync(globs, { cwd: root }).sort()) {
    const file = join(root, name);
    if (statSync(file).isFile()) hash.update(name).update(readFileSync(file));
  }
  return hash.digest('hex');
}

export async function runIfStale(step: Step): Promise<void> {
  const stamp = join(root, step.stamp);
  const current = fingerprint(step.inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  console.error(`Setting up: ${step.doing}.`);
  await step.run();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}
