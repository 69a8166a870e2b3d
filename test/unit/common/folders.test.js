import { globSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../support/shared.js';

const MAX_LOOSE_FILES = 25;

test(`no folder of the source has more than ${MAX_LOOSE_FILES} loose files`, () => {
  const files = globSync('{electron,renderer,build}/**/*.{ts,js,svelte,css}', { cwd: projectRoot });
  const folders = Map.groupBy(files, (file) => dirname(file));
  expect(folders.size).toBeGreaterThan(1);
  const crowded = [...folders].filter(([, own]) => own.length > MAX_LOOSE_FILES);
  expect(crowded.map(([folder, own]) => `${folder}: ${own.length}`)).toEqual([]);
});
