import { join } from 'node:path';
import { expect, it } from 'vitest';
import { namesOf, readers, writers } from '../../../electron/engine/formats/formats.ts';
import { runCommand } from '../../support/command.js';
import { startEngine } from '../../support/processes.js';
import { newWorkspace } from '../../support/workspace.js';
import { folderWith } from './support.js';

it('gives each format a name of its own, and a way to be read or written', () => {
  for (const formats of [readers, writers]) expect(new Set(namesOf(formats)).size).toBe(formats.length);
  expect(readers.filter((own) => !(own.recognise ?? own.recogniseBinary ?? own.guess))).toEqual([]);
  expect(writers.filter((own) => !(own.chunks ?? own.files))).toEqual([]);
});

it('lists the formats for the window, and refuses any other before a job starts', async () => {
  const workspace = newWorkspace();
  await using engine = startEngine();
  await engine.call('workspace.open', { path: workspace.access.path });
  const { imports, exports } = await engine.call('formats.list');
  expect(imports).toContainEqual({ name: 'table', label: 'Table' });
  expect(namesOf(exports)).toEqual(namesOf(writers));
  expect(exports.find(({ name }) => name === 'omop')).toMatchObject({
    isFolder: true,
    crosswalkColumn: 'person_id',
  });

  const folder = folderWith({ 'a.txt': 'Well.' });
  const request = { paths: [folder], corpus: 'c', model: 'starter', out: join(folder, 'out'), format: 'pdf' };
  for (const kind of ['import', 'export', 'tag'])
    await expect(engine.call('jobs.start', { request: { ...request, kind } })).rejects.toThrow(
      `The format must be one of: ${namesOf(kind === 'import' ? imports : exports).join(', ')}.`,
    );
  expect(await engine.call('jobs.list')).toEqual([]);
});

it('names the formats when a command is given another', async () => {
  const { status, stderr } = await runCommand(['tag', 'notes', '--format', 'pdf']);
  expect(status).toBe(2);
  expect(stderr).toContain(namesOf(writers).join(', '));
});
