// What a user does in the window, by the names that the user sees.
import { expect } from 'vitest';
import { expectAccessible } from './accessible.js';
import { PATIENCE_MS } from './window.js';

export const PASSPHRASE = 'four quiet wards';

export function eventually(read) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });
}

export function press(scope, name) {
  return scope.getByRole('button', { name, exact: true }).click();
}

export function goTo(page, screen) {
  return press(page.getByRole('navigation', { name: 'Screens' }), screen);
}

/** Fills a dialog's fields in order, by their labels, and presses its main button. */
export async function submitDialog(page, fields, verb) {
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog.getByLabel(label, { exact: true });
    await field.waitFor({ state: 'attached' });
    if (!(await field.isVisible())) await dialog.getByText('Advanced settings').click();
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT'))
      await field.selectOption({ label: value });
    else await field.fill(String(value));
  }
  await press(dialog, verb);
}

/** Opens a dialog, checks it with all that is folded away in it, and leaves it by Escape. */
export async function inspectDialog(page, button) {
  await press(page.getByRole('main'), button);
  const dialog = page.getByRole('dialog');
  await dialog.waitFor();
  await dialog.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
}

export async function createWorkspace(page) {
  await page.getByRole('button', { name: 'Create a workspace' }).click();
  await submitDialog(page, { Passphrase: PASSPHRASE, 'Passphrase again': PASSPHRASE }, 'Create workspace');
  await page.getByText('No records yet').waitFor();
}

/** Waits for something that a job brings about, and fails at once if the window shows an error instead. */
export async function waitFor(locator) {
  const alerts = locator.page().getByRole('alert');
  await locator.or(alerts).first().waitFor();
  expect(await alerts.allInnerTexts()).toEqual([]);
}

/** The named figures of a report or a details page. */
export function figuresIn(scope) {
  return scope
    .locator('dt')
    .evaluateAll((terms) =>
      Object.fromEntries(terms.map((term) => [term.textContent, term.nextElementSibling.textContent])),
    );
}

/** Waits for the report of the job just started, closes it, and returns its figures and its text. */
export async function readReport(page) {
  const dialog = page.getByRole('dialog');
  await waitFor(dialog.getByRole('button', { name: 'Done' }));
  const report = { figures: await figuresIn(dialog), text: await dialog.innerText() };
  await press(dialog, 'Done');
  return report;
}

export async function importFolder({ page, willPick }, folder, fields) {
  await goTo(page, 'Records');
  await page.getByRole('button', { name: /^Import( records)?…$/ }).click();
  await willPick(folder);
  await press(page, 'Choose a folder…');
  await page.getByText(folder).waitFor();
  await submitDialog(page, fields, 'Import');
  return readReport(page);
}

/** Trains on the Embeddings or Models screen, and waits for what was made to be shown. */
export async function train(page, screen, fields) {
  await goTo(page, screen);
  await page.getByRole('button', { name: /^Train an? / }).click();
  await submitDialog(page, fields, 'Train');
  await waitFor(page.getByRole('main').getByRole('heading', { name: fields.Name, exact: true }));
  return figuresIn(page.getByRole('main'));
}

/** Drags files in from the desktop. */
export async function dropFiles(page, files) {
  const debugging = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await debugging.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Each highlighted stretch of the note on screen, followed by the tags of the entities that end with it. */
export function highlights(page) {
  return page
    .getByRole('document', { name: 'Note text' })
    .locator('mark, [data-tag]')
    .evaluateAll((nodes) =>
      nodes.map((node) => (node.dataset.tag ? `<${node.dataset.tag}>` : node.textContent)),
    );
}

export async function openWorkspace(page, folder) {
  await page.getByRole('button', { name: 'Open a workspace' }).click();
  await submitDialog(page, { Folder: folder }, 'Open workspace');
}
