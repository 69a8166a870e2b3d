import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileContent, firstBytes } from '../../../electron/engine/formats/containers/content.ts';
import { openZip } from '../../../electron/engine/formats/containers/zip.ts';
import { folderWith } from './support.js';

// A table's first rows are read several times over, and each reading is given up while the next begins.
test('readings of an entry can be given up while others go on', async () => {
  const bytes = Buffer.alloc(3_000_000, 'No cough. ');
  const folder = folderWith({ 'a.zip': zipSync({ long: bytes, empty: Buffer.alloc(0) }, { level: 0 }) });
  using archive = await openZip(fileContent(join(folder, 'a.zip')));
  const [long, empty] = archive.entries.values();
  const openings = await Promise.all(
    Array.from({ length: 20 }, (_, at) => firstBytes(long, 1 + 70_000 * at)),
  );
  expect(openings.every((opening) => opening.equals(bytes.subarray(0, opening.length)))).toBe(true);
  expect((await buffer(await long.open())).equals(bytes)).toBe(true);
  expect(await buffer(await empty.open())).toHaveLength(0);
});
