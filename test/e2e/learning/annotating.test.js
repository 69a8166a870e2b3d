import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { spanText } from '../../../electron/engine/text/document.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { scratchFolder } from '../../support/shared.js';
import { run } from '../../support/workspace.js';
import { expectAccessible } from '../support/accessible.js';
import {
  clickOn,
  dragBetween,
  dragOver,
  holding,
  noteIn,
  pointIn,
  type,
  untilSaved,
} from '../support/annotating.js';
import { settle } from '../support/settle.js';
import { eventually, goTo, highlights, openWorkspace, press } from '../support/steps.js';
import { describeInElectron, launchElectron } from '../support/window.js';

const FIRST =
  'Feels 👩🏽‍⚕️😀 fine on aspirin 81mg.\r\nSevere chest\r\npain at rest.\r\n\r\nHeart is mildly enlarged.\r\nAspirin <b>stays</b>, as nonaspirin failed.\r\n';
const SECOND = `Takes warfarin for a clot, and heparin too. An ultrasound showed a rash.\n${'Nothing new today.\n'.repeat(200)}Has gout.\n`;

describeInElectron('annotating', () => {
  const notes = scratchFolder();
  let window, page, workspace;

  /** What is on the disk, read as a command would read it. */
  async function saved(id = 1) {
    await untilSaved(page);
    return readAnnotations(workspace, id).spans.map(
      (span) => `${span.label}: ${spanText(id === 1 ? FIRST : SECOND, span)}`,
    );
  }
  const selection = () => page.getByRole('status', { name: 'Selection' }).innerText();

  /** Stores a run over the second note, and ends a job as its extraction would. */
  async function arrive(name, found) {
    const layerId = ensureLayer(workspace, { corpusId: 1, kind: 'run', name, version: '' });
    const spans = Object.entries(found).map(([words, label]) => {
      const start = SECOND.indexOf(words);
      return { start, end: start + words.length, label, confidence: 0.8 };
    });
    workspace.write(() => addSpans(workspace, layerId, { id: 2, text: SECOND }, spans));
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [notes] });
  }

  async function launch() {
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, workspace.access.path);
    await press(page, 'Annotate');
    await untilSaved(page);
  }

  beforeAll(async () => {
    writeFileSync(join(notes, 'first.txt'), FIRST);
    writeFileSync(join(notes, 'second.txt'), SECOND);
    workspace = Workspace.create(scratchFolder(), null);
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [notes] });
    await launch();
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(async () => {
    await window?.app.close();
    workspace?.close();
  });

  it('defines labels, each with a key', async () => {
    await press(page, 'Add labels…');
    for (const name of ['drug', 'problem', 'site', 'DRUG']) {
      await page.getByLabel('New label').fill(name);
      await type(page, 'Enter');
    }
    expect(await page.getByRole('alert').innerText()).toContain('already a label "drug"');
    expect(await page.getByLabel('Key of problem').inputValue()).toBe('p');
    await page.getByLabel('Colour of drug').selectOption('Teal');
    await expectAccessible(page);
    await press(page, 'Done');
  });

  it('asks before finishing a note with nothing marked', async () => {
    await press(page, 'Mark finished');
    await expectAccessible(page);
    await press(page.getByRole('dialog', { name: 'Nothing is marked' }), 'Cancel');
    await untilSaved(page);
    expect(readAnnotations(workspace, 1).finished).toBe(false);
  });

  it('marks by mouse after an emoji and across a line break, snapping to words', async () => {
    await dragOver(page, 'spir');
    await type(page, 'd');
    await dragOver(page, 'hest', 'pai');
    await press(page.getByRole('group', { name: 'Mark as' }), 'problem 0');
    expect(await saved()).toEqual(['drug: aspirin', 'problem: chest\r\npain']);
    expect(await highlights(page)).toEqual([
      'aspirin',
      '<drug>',
      'chest\r\npain',
      '<problem>',
      'Aspirin',
      '<drug?>',
    ]);
    expect(await page.locator('mark').first().getAttribute('style')).toContain('--hue: 185');
  });

  it('adjusts, nests and joins by mouse', async () => {
    const handle = (side) =>
      page.locator(`[data-handle=${side}]`).evaluate((node) => node.getBoundingClientRect().toJSON());
    const start = await handle('start');
    await dragBetween(page, [start.x - 3, start.top - 4], await pointIn(page, 'Severe'));
    await holding(page, 'Shift', () => clickOn(page, 'at rest'));
    expect(await saved()).toContain('problem: Severe chest\r\npain at');
    const end = await handle('end');
    await dragBetween(page, [end.x + 1, end.bottom + 4], await pointIn(page, 'res', 'end'));
    await clickOn(page, 'chest', { clickCount: 2 });
    await type(page, 's');
    await clickOn(page, 'Heart');
    await holding(page, 'Control', () => dragOver(page, 'enlarged'));
    await type(page, 'p');
    expect(await saved()).toEqual([
      'drug: aspirin',
      'problem: Severe chest\r\npain at rest',
      'site: chest',
      'problem: Heart enlarged',
    ]);
  });

  it('undoes every step, and redoes', async () => {
    await type(page, ...Array(8).fill('Control+z'));
    expect(await saved()).toEqual([]);
    await type(page, 'Control+Shift+z');
    expect(await saved()).toEqual(['drug: aspirin']);
  });

  it('does all of it by keyboard', async () => {
    await type(page, '=', 'Home', 'ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight', 's');
    await type(page, 'Home', 'ArrowDown', 'ArrowRight', 'Shift+ArrowRight', 'd', 'p', 'Alt+ArrowLeft');
    await type(page, 'ArrowDown', 'ArrowDown', 'ArrowUp', '+', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'p');
    await type(page, 'Home', 'Space', '.', 'Shift+ArrowLeft', 'Alt+ArrowRight', '.');
    expect(await saved()).toEqual([
      'site: 😀 fin',
      'drug: aspirin',
      'problem: Severe chest\r\npain',
      'problem: Heart enlarged',
      'drug: Aspirin',
    ]);
    await type(page, 'Delete', '?');
    await page.getByRole('dialog', { name: 'Keys for annotating' }).waitFor();
    await expectAccessible(page);

    await type(page, 'Escape');
    expect(await saved()).toHaveLength(4);
  });

  it('shows an edit that cannot be saved on every screen, and saves it once it can', async () => {
    workspace
      .sql("CREATE TRIGGER refuse BEFORE INSERT ON spans BEGIN SELECT RAISE(ABORT, 'no room'); END")
      .run();
    await clickOn(page, '81');
    await type(page, 'd');
    await goTo(page, 'Models');
    expect(await page.getByRole('alert').innerText()).toContain('Not saved: 1 change');
    await goTo(page, 'Records');
    await eventually(() => highlights(page)).toContain('81');
    expect(await page.getByRole('note', { name: 'Saving' }).innerText()).toBe('Not saved');
    await expectAccessible(page);

    workspace.sql('DROP TRIGGER refuse').run();
    expect(await saved()).toContain('drug: 81');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('goes on to the next note, where a model’s spans are accepted, fixed and rejected', async () => {
    await arrive('one', {
      warfarin: 'drug',
      clot: 'problem',
      heparin: 'treatment',
      ultrasound: 'test',
      showed: 'problem',
      rash: 'site',
    });
    await eventually(() => page.getByLabel('Suggestions from').innerText()).toContain('one');
    await type(page, 'Control+Enter');
    await page.getByRole('heading', { name: 'second' }).waitFor();
    await page.getByText('4 suggestions').waitFor();
    await expectAccessible(page);

    await type(page, 'Space', 'Enter', 'Alt+ArrowLeft', 'Space', 'Delete', 'p');
    expect(await saved(2)).toEqual(['drug: warfarin', 'problem: a clot', 'problem: rash']);

    await press(page, '2 with other labels…');
    await page.getByRole('dialog').getByLabel('treatment').selectOption('Suggest as drug');
    await expectAccessible(page);
    await press(page, 'Apply');
    await press(page, 'Accept all');
    expect(await saved(2)).toEqual(['drug: warfarin', 'problem: a clot', 'drug: heparin', 'problem: rash']);
    await page.getByText('2 records, 1 annotated, 1 unfinished').waitFor();
  });

  it('is not disturbed by a new run, which does not bring back what was rejected', async () => {
    await type(page, 'End', 'ArrowLeft', 'ArrowLeft');
    await eventually(() => noteIn(page).textContent()).toContain('Has gout');
    const place = async () => [await selection(), await pointIn(page, 'gout'), await highlights(page)];
    await settle(page);
    const before = await place();
    await arrive('two', { showed: 'problem', gout: 'problem' });
    await page.getByRole('button', { name: 'Show newer suggestions' }).waitFor();
    expect(await place()).toEqual(before);

    await press(page, 'Show newer suggestions');
    await page.getByText('1 suggestion', { exact: true }).waitFor();
    await type(page, 'Control+Enter');

    await expectAccessible(page);
    await press(page, 'Accept and finish');
    expect(await saved(2)).toContain('problem: gout');
    await press(page, 'Reopen');
    await untilSaved(page);
  });

  it('has every edit after the app and its engine are killed', async () => {
    const engine = await window.app.evaluate(
      () => process._getActiveHandles().find((handle) => handle.spawnargs?.at(-1).endsWith('main.ts')).pid,
    );
    for (const id of [engine, window.app.process().pid]) process.kill(id, 'SIGKILL');
    await launch();
    await eventually(async () => (await highlights(page)).join('')).toBe(
      'aspirin<drug>81<drug>Severe chest\r\npain<problem>Heart<problem 1/2>enlarged<problem 2/2>Aspirin<drug>',
    );
    await page.getByText('Finished', { exact: true }).waitFor();
    await page.getByRole('option', { name: /^second unfinished/ }).click();
    await page.getByRole('button', { name: 'Restore 1 rejected' }).waitFor();
    await eventually(async () => (await highlights(page)).join('')).toBe(
      'warfarin<drug>a clot<problem>heparin<drug>rash<problem>',
    );
  });

  it('renames and merges labels, and warns before the work is deleted', async () => {
    await press(page, 'Labels…');
    await page.getByLabel('Name of problem').fill('finding');
    await type(page, 'Enter');
    await page.getByLabel('Name of finding').waitFor();
    await press(page, 'Merge drug');
    await expectAccessible(page);
    await press(page, 'Merge labels');
    await press(page, 'Done');
    await eventually(async () => (await highlights(page)).join('')).toBe(
      'warfarin<finding>a clot<finding>heparin<finding>rash<finding>',
    );

    await press(page, 'More for this corpus');
    await page.getByRole('menuitem', { name: 'Delete corpus…' }).click();
    expect(await page.getByRole('dialog').innerText()).toContain('2 records have been annotated by hand');
    await expectAccessible(page);
  });
});
