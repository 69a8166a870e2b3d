// What is called done is on the disk, and what is not done leaves nothing.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { offlineNodeFlags } from '../../electron/contract/offline-node.ts';
import { inventedNotes, writeFiles } from '../support/notes.js';
import { projectRoot, scratchFolder } from '../support/shared.js';

/** Writes one note, and then waits if it is told to. */
const SCRIPT = `
  import { writeDocuments } from './electron/engine/formats/write.ts';
  const [format, out, waits] = process.argv.slice(1);
  async function* documents() {
    yield { id: 'n', patient: 'A', text: 'Well.', spans: [] };
    if (waits) await new Promise((resolve) => setTimeout(resolve, 100_000, process.send('waiting')));
  }
  process.on('message', () => process.exit(1)).channel?.unref();
  await writeDocuments(format, documents(), out);`;
const writing = (...words) => [...offlineNodeFlags, '--input-type=module', '-e', SCRIPT, ...words];

let notes;
beforeAll(() => {
  const texts = inventedNotes(50).map(({ text }) => text);
  const lines = Array.from({ length: 20_000 }, (_, id) => JSON.stringify({ id, text: texts[id % 50] }));
  notes = writeFiles({ 'notes.jsonl': lines.join('\n') });
});

it.each([
  ['omop', 'SIGHUP'],
  ['brat', 'SIGTERM'],
  ['omop', 'exit'],
])('%s leaves nothing after %s', async (format, ending) => {
  const folder = scratchFolder();
  const child = spawn(process.execPath, writing(format, join(folder, 'out'), 'waits'), {
    cwd: projectRoot,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  await once(child, 'message');
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/\.partial$/)]);
  if (ending === 'exit') child.send('exit');
  else child.kill(ending);
  expect(await once(child, 'exit')).toEqual(ending === 'exit' ? [1, null] : [null, ending]);
  expect(readdirSync(folder)).toEqual([]);
});

it('a command leaves nothing after a hang-up', async () => {
  const folder = scratchFolder();
  const words = ['electron/cli/main.ts', 'tag', notes, '--threads', '1', '--out', join(folder, 'out.jsonl')];
  const child = spawn(process.execPath, [...offlineNodeFlags, ...words], {
    cwd: projectRoot,
    stdio: 'ignore',
  });
  await vi.waitUntil(() => readdirSync(folder).length > 0, { timeout: 100_000 });
  child.kill('SIGHUP');
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect(readdirSync(folder)).toEqual([]);
});

const canTrace = spawnSync('strace', ['-V']).status === 0 || process.env.CI;
it.runIf(canTrace).each(['jsonl', 'omop'])('%s is written straight to the disk', (format) => {
  const [folder, log] = [scratchFolder(), join(scratchFolder(), 'trace')];
  const tracing = ['-f', '-e', 'trace=openat,/^rename', '-o', log, process.execPath];
  spawnSync('strace', [...tracing, ...writing(format, join(folder, 'out'))], { cwd: projectRoot });
  expect(globSync('**', { cwd: folder })).toContain('out');
  const calls = readFileSync(log, 'utf8')
    .split('\n')
    .filter((line) => line.includes(folder) && /O_WRONLY|rename/.test(line))
    .map((line) => (/ rename/.test(line) ? 'rename' : /O_SYNC.*0600/.test(line) ? 'sync' : line));
  expect(calls.join(' ')).toMatch(/^(sync )+rename sync$/);
});
