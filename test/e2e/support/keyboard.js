// What a person does who has no mouse.
import { expect } from 'vitest';
import { eventually } from './steps.js';

const MOST_TABS = 60;

/** Runs in the page: the key that leads towards an element or, once it has the focus, whether that shows. */
function wayTo(element) {
  const focused = document.activeElement;
  if (element === focused) return getComputedStyle(element).outlineStyle === 'none' ? 'hidden' : 'shown';
  return focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
}

export async function tabTo(locator) {
  const element = await locator.elementHandle();
  let way = await element.evaluate(wayTo);
  for (let tabs = 0; way.endsWith('Tab') && tabs < MOST_TABS; tabs++) {
    await locator.page().keyboard.press(way);
    way = await element.evaluate(wayTo);
  }
  expect(way, `The focus on ${locator}`).toBe('shown');
}

export async function pressOn(locator, ...keys) {
  // A list ignores keys until its rows have come.
  if ((await locator.getAttribute('role')) === 'listbox') await locator.getByRole('option').first().waitFor();
  await tabTo(locator);
  for (const key of keys) await locator.page().keyboard.press(key);
}

export function activate(scope, name) {
  return pressOn(
    scope.getByRole('button', { name, exact: typeof name === 'string', disabled: false }),
    'Enter',
  );
}

/** Replaces a field's text. In a menu of choices, it chooses the one that starts with the text. */
export async function typeInto(scope, label, text) {
  const field = scope.getByLabel(label, { exact: true }).first();
  await tabTo(field);
  const { keyboard } = field.page();
  if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) return keyboard.type(text);
  await keyboard.press('ControlOrMeta+a');
  await keyboard.insertText(text);
}

export function untilFocused(locator) {
  return eventually(() => locator.evaluate((element) => element === document.activeElement)).toBe(true);
}

/** F6 goes from part to part of the window. */
export async function openScreen(page, screen) {
  const rail = page.getByRole('navigation', { name: 'Screens' });
  for (let parts = 0; parts < 3 && (await rail.locator(':focus').count()) === 0; parts++)
    await page.keyboard.press('F6');
  await activate(rail, screen);
}
