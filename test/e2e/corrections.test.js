import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { releasedWorkspace } from '../support/released-workspace.js';
import { expectAccessible } from './support/accessible.js';
import { eventually, highlights, openWorkspace, press, waitFor } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('a workspace of the first release', () => {
  let window, page;

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, releasedWorkspace());
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  const lastTag = async () => (await highlights(page)).at(-1);
  const layers = () => page.getByLabel('Layer').locator('option').allInnerTexts();

  it('shows that a drug is stopped, and lets its status and time be corrected', async () => {
    await eventually(lastTag).toBe('<treatment · stopped>');
    await press(page, 'Previous entity');
    await page.getByLabel('Status of this entity').selectOption({ label: 'Held' });
    await page.getByLabel('Time of this entity').selectOption({ label: 'Historical' });
    await eventually(lastTag).toBe('<treatment · held · historical>');
    await expectAccessible(page);
    await press(page, 'Undo time correction');
    await eventually(lastTag).toBe('<treatment · held>');
  });

  it('names the earlier run, extracts again with the corrections, and deletes that run', async () => {
    expect(await layers()).toEqual([expect.stringMatching(/^Found by the earlier starter, of .*2020$/)]);
    await press(page, 'Extract again');
    await waitFor(page.getByRole('button', { name: 'Show entities' }));
    await eventually(() => page.getByLabel('Layer').locator('option:checked').innerText()).toBe(
      'Found by starter',
    );
    await eventually(lastTag).toBe('<treatment · held>');

    await page.getByLabel('Layer').selectOption({ index: 1 });
    await press(page, 'Delete this run…');
    await press(page.getByRole('dialog'), 'Delete');
    await eventually(layers).toEqual(['Found by starter']);
  });
});
