import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readAnnotations } from '../../electron/engine/store/annotation/annotations.ts';
import { listLabels } from '../../electron/engine/store/annotation/labels.ts';
import { isUnderWay, listJobs } from '../../electron/engine/store/jobs.ts';
import { countSkipped } from '../../electron/engine/store/teaching/note-queue.ts';
import { editAnnotations } from '../../electron/engine/workflows/annotation/edit.ts';
import { writeFiles } from '../support/notes.js';
import { scratchFolder } from '../support/shared.js';
import { newWorkspace, run } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { regularNotes } from './support/notes.js';
import { settle } from './support/settle.js';
import { eventually, goTo, openWorkspace, press, submitDialog } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

// Each test starts where the one before it ended.
describeInElectron('the window keeps a person’s work', () => {
  let window, page, dialog, workspace;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const title = () => page.getByRole('article', { name: 'Annotation editor' }).getByRole('heading');
  const finished = () => [7, 8, 9].map((id) => readAnnotations(workspace, id).finished);

  beforeAll(async () => {
    workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [regularNotes(6).folder] });
    const folder = writeFiles(
      Object.fromEntries([...'abcde'].map((name) => [`${name}.txt`, `Gout in bed ${name}.`])),
    );
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [folder] });
    await run(workspace, { kind: 'import', corpus: 'ward', paths: [writeFiles({ 'w.txt': 'Slept well.' })] });
    for (const id of [7, 8, 9])
      editAnnotations(workspace, id, { add: [{ start: 0, end: 4, label: 'problem' }] });
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
    await openWorkspace(page, workspace.access.path);
  }, 120_000);
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('takes a double click, or a second Ctrl+Enter, as one press', async () => {
    await page.getByRole('option', { name: /Gout in bed a/ }).click();
    await button('Annotate').dblclick();
    await button('Mark finished').dblclick({ delay: 100 });
    await title().getByText('b', { exact: true }).waitFor();
    expect(finished()).toEqual([true, false, false]);

    await button('Mark finished').waitFor();
    await page.getByRole('document', { name: 'Note text' }).evaluate((note) => {
      for (let presses = 0; presses < 2; presses++)
        note.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, bubbles: true }));
    });
    await title().getByText('c', { exact: true }).waitFor();
    expect(finished()).toEqual([true, true, false]);
  });

  it('does not rename a label on Escape, and does on Enter', async () => {
    const names = () => listLabels(workspace, 1).map(({ name }) => name);
    await press(page, 'Labels…');
    const field = dialog.getByLabel('Name of test');
    await field.fill('inves');
    await field.press('Escape');
    expect(await field.inputValue()).toBe('test');
    await field.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    await press(page, 'Labels…');
    await field.fill('investigation');
    await field.press('Enter');
    await eventually(names).toEqual(['problem', 'treatment', 'investigation']);
    await press(dialog, 'Done');
    await press(page, 'Stop annotating');
  });

  it('takes back a half-typed number on Escape', async () => {
    await goTo(page, 'Settings');
    const threads = page.getByLabel('Threads');
    await threads.pressSequentially('12');
    await threads.press('Escape');
    await threads.press('Tab');
    await goTo(page, 'Records');
    await goTo(page, 'Settings');
    await settle(page);
    expect(await threads.inputValue()).toBe('');
  });

  it('comes back to the same filters, search and note, and skips one note for a double click', async () => {
    await goTo(page, 'Records');
    await page.getByLabel('Search records').fill('gout');
    await page.getByText('5 matches').waitFor();
    await goTo(page, 'Entities');
    await page.getByLabel('Layer').selectOption({ label: 'Annotations' });
    await page.getByLabel('Filter by text').fill('fever');
    await page.getByText('1 of 20 entities').waitFor();
    await goTo(page, 'Teach');
    await press(page, 'Annotate notes');
    await button('Skip').dblclick({ delay: 200 });
    await title()
      .getByText(/^[de]$/)
      .waitFor();
    const open = await title().innerText();
    await goTo(page, 'Records');
    await page.getByText('5 matches').waitFor();
    await goTo(page, 'Teach');
    expect([await title().innerText(), countSkipped(workspace, 1)]).toEqual([open, 1]);
    await goTo(page, 'Entities');
    await page.getByText('1 of 20 entities').waitFor();

    await page.getByRole('option', { name: /fever/ }).click();
    await press(page, 'Open in Records');
    await page.getByRole('heading', { name: 'note-001' }).waitFor();
    expect(await page.getByLabel('Search records').inputValue()).toBe('');
  });

  it('keeps a plan through a change of its notes and through Escape, until Cancel', async () => {
    const parts = () =>
      dialog.getByRole('list', { name: "The plan's parts" }).locator('strong').allInnerTexts();
    await goTo(page, 'Experiments');
    await press(page, 'New experiment…');
    await dialog.getByRole('button', { name: 'Remove From the built-in model' }).dblclick();
    await press(dialog, 'Add an arm…');
    await submitDialog(page, { Name: 'mine' }, 'Add');
    await dialog.getByLabel('Name', { exact: true }).fill('trial');
    await dialog.getByLabel('Folds').fill('9');
    await dialog.getByLabel('Your own notes').selectOption({ label: 'ward' });
    await press(dialog, 'Add a grid…');
    await page.keyboard.press('Escape');
    await dialog
      .getByRole('alert')
      .getByText(/^9 folds need as many/)
      .waitFor();
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });

    await press(page, 'New experiment…');
    await eventually(parts).toEqual(['Built-in vectors', 'mine']);
    expect(await dialog.getByLabel('Name', { exact: true }).inputValue()).toBe('trial');
    await press(dialog, 'Cancel');
    await press(page, 'New experiment…');
    await eventually(parts).toEqual(['From the built-in model', 'Built-in vectors']);
    await press(dialog, 'Cancel');
  });

  it('says on every screen that a watched folder has gone, until it is back', async () => {
    const inbox = writeFiles({ 'x.txt': 'Eating well.' }, join(scratchFolder(), 'inbox'));
    await goTo(page, 'Workspace');
    await page.getByRole('tab', { name: 'Watched folders' }).click();
    await press(page, 'Watch a folder…');
    await window.willPick(inbox);
    await press(dialog, 'Choose a folder…');
    await dialog.getByText(inbox).waitFor();
    await submitDialog(page, { Corpus: 'ward' }, 'Watch');
    await page.getByText(/1 record imported/).waitFor();
    renameSync(inbox, `${inbox}-moved`);
    await press(page, 'Look now');
    await goTo(page, 'Records');
    const alert = page.getByRole('alert').getByText('No new notes are reaching “ward”');
    await alert.waitFor();
    await expectAccessible(page);
    renameSync(`${inbox}-moved`, inbox);
    await press(page, 'Show watched folders');
    await press(page, 'Look now');
    await goTo(page, 'Records');
    await settle(page);
    await alert.waitFor({ state: 'detached' });
  });

  it('asks before closing the workspace on rules that are not saved', async () => {
    await goTo(page, 'Rules');
    await page.getByLabel('Scope ends').fill('albeit');
    await page.getByText('Your changes are not saved yet.').waitFor();
    await goTo(page, 'Records');
    await eventually(() => listJobs(workspace).some(isUnderWay)).toBe(false);
    await page.getByRole('img', { name: /^(running|queued)$/ }).waitFor({ state: 'detached' });
    await press(page, 'Switch workspace');
    await press(dialog, 'Discard and close');
    await page.getByRole('button', { name: 'Try the samples' }).waitFor();
  });
});
