import type { Page, Section } from './markdown.ts';

const LEAD = 30;
const SNIPPET = 130;

export interface Hit {
  page: Page;
  section: Section;
  snippet: string;
}

/** Each word of a query, wherever a word starts with it. */
function patternsOf(query: string): string[] {
  const words = query.split(/\s+/).filter(Boolean);
  return words.map((word) => `(?<![\\p{L}\\p{N}])${word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}`);
}

/** Every second piece is a match. */
export function splitAtMatches(text: string, query: string): string[] {
  const patterns = patternsOf(query);
  return patterns.length > 0 ? text.split(new RegExp(`(${patterns.join('|')})`, 'iu')) : [text];
}

/** The sections that hold every word, those with the words in their heading first. */
export function search(pages: Page[], query: string): Hit[] {
  const words = patternsOf(query).map((pattern) => new RegExp(pattern, 'iu'));
  if (words.length === 0) return [];
  const inHeading = ({ section }: Hit): number => words.filter((word) => word.test(section.title)).length;
  return pages
    .flatMap((page) =>
      page.sections
        .filter(({ title, text }) => words.every((word) => word.test(title) || word.test(text)))
        .map((section) => {
          const { text } = section;
          const start = text.lastIndexOf(' ', text.search(words[0]) - LEAD) + 1;
          const [before, after] = [start > 0 ? '…' : '', start + SNIPPET < text.length ? '…' : ''];
          return { page, section, snippet: before + text.slice(start, start + SNIPPET) + after };
        }),
    )
    .sort((a, b) => inHeading(b) - inHeading(a));
}
