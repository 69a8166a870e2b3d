import axe from 'axe-core';
import { expect } from 'vitest';
import { settle } from './settle.js';

/** Runs in the page. A theme changes only colours, so the second needs only the rules on colour. */
async function violationsInBothThemes() {
  const { dataset } = document.documentElement;
  const shown = dataset.theme;
  const scope = [...document.querySelectorAll('[role=dialog], [role=menu]')].at(-1) ?? document;
  const found = [];
  for (const [theme, rules] of [
    ['light', {}],
    ['dark', { runOnly: ['color-contrast', 'link-in-text-block'] }],
  ]) {
    dataset.theme = theme;
    const options = { ...rules, preload: false, resultTypes: ['violations'] };
    for (const { id, impact, nodes } of (await window.axe.run(scope, options)).violations) {
      const [{ html, failureSummary }] = nodes;
      found.push(`${impact} ${id} in the ${theme} theme, ${nodes.length} like ${html}: ${failureSummary}`);
    }
  }
  dataset.theme = shown;
  return found;
}

/** Checks the dialog or menu that is on top, or else the whole window. A finding of any weight fails the test. */
export async function expectAccessible(page) {
  // The content security policy allows no script element of ours.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  await settle(page);
  expect.soft(await page.evaluate(violationsInBothThemes)).toEqual([]);
}
