import { afterAll, expect, it } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { headingsOf } from '../../../electron/engine/store/documents.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { expectAccessible } from '../support/accessible.js';
import { clickOn, type, untilSaved } from '../support/annotating.js';
import { goTo, press, submitDialog, waitFor } from '../support/steps.js';
import { describeInElectron, launchElectron } from '../support/window.js';

describeInElectron('teaching', () => {
  let window;
  afterAll(() => window?.app.close());

  it('goes from labels through ten notes and an estimate to extraction', async () => {
    const notes = inventedNotes(12);
    const workspace = newWorkspace();
    const folder = writeFiles(Object.fromEntries(notes.map(({ id, text }) => [`${id}.txt`, text])));
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [folder] });
    const headings = headingsOf(workspace, 1).toArray();
    const work = () => headings.map(({ id }) => readAnnotations(workspace, id));
    window = await launchElectron();
    const { page } = window;
    const step = (name) => page.getByRole('tab', { name }).click();
    await page.getByRole('button', { name: 'Open a workspace' }).click();
    await expectAccessible(page);
    await submitDialog(page, { Folder: workspace.access.path }, 'Open workspace');
    await goTo(page, 'Teach');

    await press(page, 'Add problem');
    await press(page, 'Add treatment');
    await page.getByLabel('Name of treatment').waitFor();
    await expectAccessible(page);
    await step('Train');
    await page.getByText('Advanced settings').click();
    await page.getByLabel('Most epochs').fill('1');
    await press(page, 'Annotate more');
    await page.getByText('0 of 10 notes finished').waitFor();
    const title = page.getByRole('article', { name: 'Annotation editor' }).getByRole('heading');
    const untilLeft = (note) => title.getByText(note, { exact: true }).waitFor({ state: 'detached' });
    const skipped = await title.innerText();
    await press(page, 'Skip');
    await untilLeft(skipped);
    const first = await title.innerText();
    await press(page, 'Accept all');
    await type(page, 'Control+Enter');
    await page.getByText('1 of 10 notes finished').waitFor();
    // The count goes up before the next note opens.
    await untilLeft(first);
    await expectAccessible(page);

    // Eight more without the window, which has shown how.
    const open = await title.innerText();
    const others = headings.filter(
      ({ id, recordId }) => recordId !== open && !readAnnotations(workspace, id).finished,
    );
    for (const { id, recordId } of others.slice(0, 8))
      editAnnotations(workspace, id, {
        add: notes.find((note) => note.id === recordId).spans,
        finished: true,
      });
    await press(page, 'Accept all');
    await type(page, 'Control+Enter');
    await page.getByText('10 notes finished', { exact: true }).waitFor();

    // The tenth note sets off training, which leaves alone the work that goes on meanwhile.
    await untilLeft(open);
    await untilSaved(page);
    await clickOn(page, 'Visit');
    await type(page, 'p');
    await untilSaved(page);
    const before = work();
    expect(before.filter(({ spans, finished }) => spans.length > 0 && !finished)).toHaveLength(1);
    await waitFor(page.getByText('It has learned from 10 notes.'));

    await press(page, 'Train and estimate');
    const estimate = page.getByRole('region', { name: 'Estimate' });
    await waitFor(estimate);
    expect(await estimate.innerText()).toContain('treatment');
    await expectAccessible(page);
    await press(page, 'Use it to extract');
    await expectAccessible(page);
    await press(page, 'Keep and extract…');
    await press(page.getByRole('dialog'), 'Extract');
    await waitFor(page.getByText(/entities in 12 records/));
    await page.getByText('Extract from clinic with clinic-model').waitFor();
    await press(page, 'Show what it found');
    await page.getByRole('heading', { name: 'Entities', exact: true }).waitFor();
    expect([work(), window.errors]).toEqual([before, []]);
  });
});
