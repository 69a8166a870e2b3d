import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { PagePool } from '../../electron/engine/formats/scans/page-pool.ts';
import { unlockWorkspace } from '../../electron/engine/store/keys/unlock.ts';
import { filesHolding } from '../support/disk.js';
import { openEngine, until } from '../support/engine-jobs.js';
import { chartmark } from '../support/processes.js';
import { scratchFolder } from '../support/shared.js';
import { exported, newWorkspace, run } from '../support/workspace.js';
import { base64, hl7Of } from '../unit/formats/makers.js';
import { folderWith } from '../unit/formats/support.js';
import { faxOfLines, imageOf, pdfOf, pictureOf, tiffOf } from './support.js';

const sentence = (number) => `On day ${number} she still had a fever.`;
const numbers = Array.from({ length: 16 }, (_, at) => 20 + at);
let pages;
beforeAll(async () => {
  pages = [];
  for (const number of numbers)
    pages.push(await faxOfLines([sentence(number), 'She was seen on the ward by the night team.']));
});

/** Counts the pages that are sent for recognition, and the most that are there at once. */
function watchRecognition() {
  const counts = { pages: 0, now: 0, most: 0 };
  const { read } = PagePool.prototype;
  const spy = vi.spyOn(PagePool.prototype, 'read').mockImplementation(function (...given) {
    counts.pages++;
    counts.most = Math.max(counts.most, ++counts.now);
    return read.apply(this, given).finally(() => counts.now--);
  });
  return Object.assign(counts, { [Symbol.dispose]: () => spy.mockRestore() });
}

test.each([
  ['files of one page', (files) => Object.fromEntries(files.map((bytes, at) => [`${at}.png`, bytes]))],
  [
    'messages in one file',
    (files) => ({
      'all.hl7': files
        .map((bytes, at) => hl7Of('ORU^R01', `OBR|1||${at}`, `OBX|1|ED|||^IM^PNG^Base64^${base64(bytes)}`))
        .join(''),
    }),
  ],
])('%s are read side by side, each once and into its own note', async (_, arrange) => {
  const workspace = newWorkspace();
  const paths = [
    folderWith(arrange(await Promise.all(pages.slice(0, 4).map((page) => imageOf(page).png().toBuffer())))),
  ];
  using recognition = watchRecognition();
  expect(await run(workspace, { kind: 'import', corpus: 'c', paths })).toMatchObject({ imported: 4 });
  expect(await run(workspace, { kind: 'import', corpus: 'c', paths })).toMatchObject({ unchanged: 4 });
  expect(recognition).toMatchObject({ pages: 4 });
  expect(recognition.most).toBeGreaterThanOrEqual(Math.min(2, availableParallelism()));
  const notes = await exported(workspace, { corpus: 'c', allNotes: true });
  expect(notes.map(({ id, text }) => [id, text.split('\n')[0]])).toEqual(
    [0, 1, 2, 3].map((at) => [`${at}`, sentence(numbers[at])]),
  );
});

test('an import that is killed and then cancelled goes on from its last page', async () => {
  await using engine = await openEngine();
  using workspace = unlockWorkspace(engine.path);
  const stored = () => workspace.value('SELECT count(*) FROM scanned_pages');
  const request = { kind: 'import', corpus: 'c', paths: [folderWith({ 'fax.tif': await tiffOf(pages) })] };
  const id = await engine.start(request);
  await until(async () => (await engine.job(id)).progress?.stage === 'Reading scanned pages' && stored() > 0);
  process.kill(parseInt(workspace.value('SELECT owner FROM jobs WHERE id = ?', id)), 'SIGKILL');
  await engine.reaches(id, 'failed');

  await engine.call('jobs.resume', { id });
  await engine.call('jobs.cancel', { id });
  await engine.reaches(id, 'cancelled');
  const saved = stored();
  expect([saved < pages.length, await engine.call('corpora.list')]).toEqual([true, []]);

  using recognition = watchRecognition();
  await run(workspace, request);
  expect(recognition.pages).toBe(pages.length - saved);
  const [{ text }] = await exported(workspace, { corpus: 'c', allNotes: true });
  expect(text.match(/On day.*/g)).toEqual(numbers.map(sentence));
});

test("neither a scan's words nor its picture are readable on the disk", async () => {
  const disk = scratchFolder();
  const variables = {
    CHARTMARK_WORKSPACE: join(disk, 'workspace'),
    CHARTMARK_PASSPHRASE: 'a long passphrase',
    CHARTMARK_HOME: disk,
    TMPDIR: disk,
    HOME: disk,
  };
  const page = await faxOfLines(['He takes zanoperidone for a fever.']);
  const folder = folderWith({
    'a.tif': await tiffOf([page]),
    'b.pdf': pdfOf([{ picture: await pictureOf(page) }]),
  });
  for (const words of [['init'], ['import', folder, '--corpus', 'c'], ['extract', '--corpus', 'c']])
    expect(await chartmark(words, variables)).toMatchObject({ status: 0 });
  using workspace = unlockWorkspace(variables.CHARTMARK_WORKSPACE, variables.CHARTMARK_PASSPHRASE);
  expect(
    workspace.value(
      "SELECT count(*) FROM scanned_pages WHERE text LIKE '%zanoperidone%' AND length(image) > 0",
    ),
  ).toBe(2);
  expect(['zanoperidone', 'PNG\r\n', 'JFIF\0\x01'].flatMap((word) => filesHolding(disk, word))).toEqual([]);
});
