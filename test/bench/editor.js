// Scrolls and edits a note of 100,000 characters with 2,000 spans in the real window, in an encrypted workspace.
// Needs a display (or xvfb-run), and the window and its Electron as `npm test` leaves them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { canSandbox } from '../../build/desktop.ts';
import { installedElectron } from '../../build/setup/electron.ts';
import { root } from '../../build/setup/step.ts';
import { testRuntime } from '../../build/setup/test-runtime.ts';
import { jobRequest } from '../../electron/contract/jobs.ts';
import { ensureLayer } from '../../electron/engine/store/layers.ts';
import { Workspace } from '../../electron/engine/store/workspace.ts';
import { performHere } from '../../electron/engine/workflows/jobs/perform.ts';
import { addSpans } from '../../electron/engine/workflows/pipeline/stored-notes.ts';

const SPANS = 2000;
const PASSPHRASE = 'invented notes only';
const SENTENCE = 'She had a fever again overnight and slept poorly. ';
const home = mkdtempSync(join(tmpdir(), 'chartmark-bench-'));

/** A span in every sentence, and a model's suggestion in every fourth. */
async function prepare(folder) {
  const sentences = Array.from({ length: SPANS }, (_, index) => index * SENTENCE.length);
  const text = sentences
    .map((_, index) => (index % 6 === 5 ? SENTENCE.replace(/ $/, '\n') : SENTENCE))
    .join('');
  const notes = join(home, 'notes');
  mkdirSync(notes);
  writeFileSync(join(notes, 'long.txt'), text);
  const lines = sentences.map(
    (at, index) => `T${index + 1}\t${index % 2 ? 'problem' : 'sign'} ${at + 10} ${at + 15}\tfever\n`,
  );
  writeFileSync(join(notes, 'long.ann'), lines.join(''));
  using workspace = Workspace.create(folder, PASSPHRASE);
  await performHere(workspace, jobRequest.parse({ kind: 'import', corpus: 'long', paths: [notes] }));
  const layerId = ensureLayer(workspace, { corpusId: 1, kind: 'run', name: 'invented', version: '' });
  const found = sentences
    .filter((_, index) => index % 4 === 0)
    .map((at) => ({ start: at + 36, end: at + 48, label: 'problem' }));
  workspace.write(() => addSpans(workspace, layerId, { id: 1, text }, found));
}

await prepare(join(home, 'workspace'));
const app = await _electron.launch({
  executablePath: installedElectron() ?? testRuntime.binary,
  args: [root, '--disable-gpu', ...(canSandbox ? [] : ['--no-sandbox'])],
  env: { ...process.env, CHARTMARK_HOME: home },
});
try {
  const page = await app.firstWindow();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('button', { name: 'Open a workspace' }).click();
  await page.getByLabel('Folder', { exact: true }).fill(join(home, 'workspace'));
  await page.getByLabel('Passphrase').fill(PASSPHRASE);
  await press('Open workspace');
  await press('Annotate');
  await press('Reopen');
  await page.getByText('500 suggestions').waitFor();

  const debugging = await page.context().newCDPSession(page);
  await debugging.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () =>
    1000 *
    (await debugging.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
      .value;

  /** `work` gives the milliseconds of each step. Processor time is that of the page's main thread. */
  async function measure(name, work) {
    const before = await busyMs();
    const times = (await work()).sort((a, b) => a - b);
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0).padStart(4);
    const busy = ((await busyMs()) - before) / times.length;
    console.log(
      `${name.padEnd(30)} median ${at(0.5)}  95% ${at(0.95)}  worst ${at(1)}  processor ${busy.toFixed(1)} ms`,
    );
  }

  /** From each key to the end of the frame that shows it. */
  const keys = (round, rounds) => async () => {
    const times = [];
    for (const key of Array(rounds).fill(round).flat()) {
      await page.evaluate(() => {
        globalThis.drawn = new Promise((resolve) => {
          const listening = new AbortController();
          const onKey = ({ key, timeStamp }) => {
            if (['Shift', 'Control'].includes(key)) return;
            listening.abort();
            globalThis.requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
          };
          globalThis.addEventListener('keydown', onKey, { capture: true, signal: listening.signal });
        });
      });
      await page.keyboard.press(key);
      times.push(await page.evaluate(() => globalThis.drawn));
    }
    return times;
  };

  await measure('Scrolling 100 px a frame', () =>
    page.getByRole('document', { name: 'Note text' }).evaluate(async (note) => {
      const times = [];
      for (let last = await new Promise(globalThis.requestAnimationFrame); times.length < 200;) {
        note.scrollBy(0, 100);
        const now = await new Promise(globalThis.requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    }),
  );
  await measure('Moving by word and line', keys(['ArrowRight', 'ArrowDown'], 25));
  await measure('Relabelling and moving an end', keys(['Space', 'p', 's', 'Shift+ArrowRight'], 15));
  await measure('Undoing', keys(['Control+z'], 30));
  await measure('Accepting all, and undoing it', keys(['Shift+Enter', 'Control+z'], 5));
  await page.getByText('Saved', { exact: true }).waitFor();
} finally {
  await app.close();
  rmSync(home, { recursive: true, force: true });
}
