import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe } from 'vitest';

export const projectRoot = join(import.meta.dirname, '../..');

/** Public corpora and fixtures, kept outside the checkout because most may not be redistributed. */
export const sharedData = resolve(projectRoot, process.env.CHARTMARK_TEST_DATA ?? '../shared/data');

/** A suite that needs `sharedData`, and says so when it is skipped. */
export function describeWithSharedData(name, suite) {
  if (existsSync(sharedData)) return describe(name, suite);
  console.warn(
    `Skipped "${name}": set CHARTMARK_TEST_DATA to the folder that docs/public-data.md describes.`,
  );
  return describe.skip(name, suite);
}

const scratchFolders = [];
afterAll(() => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), 'chartmark-test-')));
  return scratchFolders.at(-1);
}
