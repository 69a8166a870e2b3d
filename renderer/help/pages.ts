// The manual, taken from docs/ when the window is built.
import { readPage, type Page } from './markdown.ts';
import { GUIDE } from './topics.ts';

const sources = import.meta.glob<string>('../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const images = import.meta.glob<string>('../../docs/images/*.png', { import: 'default', eager: true });

/** The user guide, then the rest by title. */
export const pages: Page[] = Object.entries(sources)
  .map(([path, markdown]) => readPage(path.replace(/^.*\/|\.md$/g, ''), markdown))
  .sort((a, b) => Number(b.name === GUIDE) - Number(a.name === GUIDE) || a.title.localeCompare(b.title));

/** Undefined for an image that is not part of the manual. */
export function imageAt(href: string): string | undefined {
  return images[`../../docs/${href}`];
}
