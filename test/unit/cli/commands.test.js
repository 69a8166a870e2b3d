import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/command.js';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { chartmark } from '../../support/processes.js';
import { scratchFolder } from '../../support/shared.js';
import { parseLines } from '../../support/workspace.js';

test('the main job, in an encrypted workspace', async () => {
  const variables = {
    CHARTMARK_WORKSPACE: join(scratchFolder(), 'study'),
    CHARTMARK_PASSPHRASE: 'a long passphrase',
  };
  const json = async (line, ...paths) => {
    // Only a process of its own shows how the environment is read, and that the network is blocked.
    const run = /^(init|train|doctor|model list)/.test(line) ? chartmark : runCommand;
    const { status, stdout, stderr } = await run(
      [...line.split(' '), ...paths, '--json', '--threads', '1'],
      variables,
    );
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const out = join(scratchFolder(), 'entities.jsonl');
  const speed = { device: expect.stringMatching(/^(cpu|wasm)$/), tokensPerSecond: expect.any(Number) };
  const [held] = inventedNotes(1, 5);

  await json('init');
  expect(await json('import --corpus c --split train', bratFolder(inventedNotes(45)))).toMatchObject({
    imported: 45,
    skipped: [],
  });
  await json('import --corpus c --split TEST', bratFolder([held]));
  expect(
    await json('embed train --method word2vec --corpus c --name v --width 16 --min-count 1'),
  ).toMatchObject({ ...speed, width: 16 });
  const sizes = '--depth 1 --units 12 --epochs 8 --learning-rate 0.03 --batch-size 16 --outer-dropout 0';
  expect(await json(`train --corpus c --name m --recipe stacked-crf --embedding v ${sizes}`)).toMatchObject({
    ...speed,
    epochs: 8,
  });
  expect(await json('extract --corpus c --model m --split test')).toMatchObject({ ...speed, documents: 1 });
  expect(await json('evaluate --corpus c --model m')).toMatchObject({ precision: 100, recall: 100, f1: 100 });
  await json('export --corpus c --model m --split test --format jsonl --out', out);
  expect(parseLines(readFileSync(out, 'utf8'))).toMatchObject([
    { id: held.id, text: held.text, entities: held.spans },
  ]);
  expect(await json('tag --model m', bratFolder([held]))).toMatchObject([{ entities: held.spans }]);
  const file = join(scratchFolder(), 'copy.chartmark');
  expect((await json('model export m --out', file)).warnings).toEqual([
    expect.stringContaining('patient data'),
  ]);
  expect(await json('tag --model', file, bratFolder([held]))).toMatchObject([{ entities: held.spans }]);
  expect(await json('model import', file)).toMatchObject({ name: 'copy' });
  await json('model delete copy --yes');
  expect(await json('doctor')).toMatchObject({
    networkBlocked: true,
    workspace: { encrypted: true, documents: 46, problems: [] },
  });

  const passphraseFile = join(writeFiles({ key: '\uFEFFa long passphrase\r\n' }), 'key');
  variables.CHARTMARK_PASSPHRASE = 'another passphrase';
  expect((await json('model list --passphrase-file', passphraseFile)).map(({ name }) => name)).toEqual([
    'm',
    'starter',
    'starter-medication',
  ]);
  expect(await chartmark(['model', 'list'], variables)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Wrong passphrase'),
  });
});

test('tag needs no workspace, counts code points, gives a line to every note, and exits with 3 after a skipped file', async () => {
  const folder = writeFiles({
    'a.txt': '🤒 She has fever and takes aspirin.',
    'empty.txt': '',
    'scan.pdf': '%PDF-1.4',
  });
  const { status, stdout, stderr } = await chartmark(['tag', folder]);
  expect([status, stderr]).toEqual([3, expect.stringContaining('scan.pdf')]);
  const [note, empty] = parseLines(stdout);
  expect(note.entities).toContainEqual({
    start: 10,
    end: 15,
    text: 'fever',
    label: 'problem',
    confidence: expect.any(Number),
    assertion: 'present',
    assertedBy: 'rules',
    concept: expect.objectContaining({ vocabulary: 'core', code: 'fever', score: 1 }),
    linkedBy: 'linker',
  });
  expect(empty).toEqual({ id: 'empty', text: '', entities: [], annotated: true });
});

test.each([
  ['train --corpus c', 2, '--name'],
  ['train --corpus c --name m --epochs 0', 2, '--epochs'],
  ['extract --corpus c --shard 3/2', 2, 'I/N'],
  ['extract --corpus c', 2, '--workspace'],
  ['tag nowhere', 1, 'nowhere does not exist'],
])('%s exits with %i, naming %s', async (line, status, cause) => {
  expect(await runCommand(line.split(' '))).toEqual({
    status,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('wrong usage is a JSON value too, when one was asked for', async () => {
  const { status, stdout } = await chartmark('doctor --threads none --json'.split(' '));
  expect([status, JSON.parse(stdout)]).toEqual([
    2,
    { error: { code: 'usage', message: expect.stringContaining('--threads') } },
  ]);
});
