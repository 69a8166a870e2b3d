// What a person does in the annotation editor.
import { settle } from './settle.js';

export const noteIn = (page) => page.getByRole('document', { name: 'Note text' });

/** A point just inside the start or the end of some words, which must be on screen. */
export async function pointIn(page, words, side = 'start') {
  // Suggestions move the words as they arrive.
  await settle(page);
  return noteIn(page).evaluate(
    (note, { words, side }) => {
      const walker = document.createTreeWalker(note, NodeFilter.SHOW_TEXT);
      let left = note.textContent.indexOf(words) + (side === 'start' ? 0 : words.length - 1);
      while (walker.nextNode() && left >= walker.currentNode.length) left -= walker.currentNode.length;
      const range = new Range();
      range.setStart(walker.currentNode, left);
      range.setEnd(walker.currentNode, left + 1);
      const box = range.getBoundingClientRect();
      return [side === 'start' ? box.left + 1 : box.right - 1, box.top + box.height / 2];
    },
    { words, side },
  );
}

export async function clickOn(page, words, options) {
  await page.mouse.click(...(await pointIn(page, words)), options);
}

export async function dragBetween(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function dragOver(page, first, last = first) {
  await dragBetween(page, await pointIn(page, first), await pointIn(page, last, 'end'));
}

export async function holding(page, key, work) {
  await page.keyboard.down(key);
  await work();
  await page.keyboard.up(key);
}

export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function untilSaved(page) {
  return page.getByRole('note', { name: 'Saving' }).getByText('Saved', { exact: true }).waitFor();
}
