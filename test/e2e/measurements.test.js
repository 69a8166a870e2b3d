import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { resultsFile } from '../support/patient-results.js';
import { newWorkspace, run } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { settle } from './support/settle.js';
import { eventually, goTo, openWorkspace, press, waitFor } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('measurements', () => {
  let window, page;
  const trends = () => page.getByRole('region', { name: 'Measurements over time' });
  const note = () => page.getByRole('complementary', { name: 'Its place in the note' });

  beforeAll(async () => {
    const workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [resultsFile()] });
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, workspace.access.path);
    await goTo(page, 'Entities');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('are listed as written and in their usual units', async () => {
    await page.getByRole('tab', { name: 'Measurements' }).click();
    const row = page.getByRole('listbox', { name: 'Measurements' }).getByRole('option').nth(3);
    await eventually(() => row.innerText()).toMatch(/Hemoglobin A1c\s+64 mmol\/mol\s+8.01%/);
    await expectAccessible(page);
    await row.click();
    await eventually(() => note().innerText()).toContain('H&H');
  });

  it("are charted on the patient's page, where each opens its note", async () => {
    await page.getByRole('tab', { name: 'Patients' }).click();
    await waitFor(trends().getByRole('img', { name: 'Hemoglobin A1c over time. The latest is 7.1%' }));
    expect(await trends().innerText()).toContain('2 values are left out');
    await trends().getByText('Show the numbers').click();
    await expectAccessible(page);
    await press(trends(), 'a3');
    await eventually(() => note().innerText()).toContain('down from 8.0');
    await press(page, 'Close the record');

    await trends().getByRole('combobox').selectOption({ label: 'Hematocrit (1 value)' });
    const chart = trends().getByRole('img', { name: 'Hematocrit over time' });
    await waitFor(chart);
    await settle(page);
    // The lone point is the only thing on the canvas that is not grey.
    const position = await chart.locator('canvas').evaluate((canvas) => {
      const { width, height, clientWidth } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      const coloured = [...Array(width * height).keys()].filter(
        (at) => data[4 * at + 3] === 255 && data[4 * at + 1] - data[4 * at] > 60,
      );
      const mean = (of) =>
        ((coloured.reduce((sum, at) => sum + of(at), 0) / coloured.length) * clientWidth) / width;
      return { x: mean((at) => at % width), y: mean((at) => Math.floor(at / width)) };
    });
    await chart.click({ position });
    await eventually(() => note().innerText()).toContain('64 mmol/mol');
  });
});
