import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe } from 'vitest';

export const projectRoot = join(import.meta.dirname, '../..');

/** Public corpora and fixtures, kept beside the checkout because most may not be redistributed. */
export const sharedData = join(projectRoot, '../shared/data');

/** A suite that needs `sharedData`, and says so when it is skipped. */
export function describeWithSharedData(name, suite) {
  if (existsSync(sharedData)) return describe(name, suite);
  console.warn(`Skipped "${name}": ../shared/data is not there.`);
  return describe.skip(name, suite);
}

const scratchFolders = [];
afterAll(() => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), 'chartmark-test-')));
  return scratchFolders.at(-1);
}
