import { stemmer } from 'stemmer';
import type { Page, Section } from './markdown.ts';

const LEAD = 30;
const SNIPPET = 130;
/** A word, or a name such as `--no-encryption` or `workspace.key`. */
const WORD = /(?:--)?[\p{L}\p{N}]+(?:[-_.'’][\p{L}\p{N}]+)*/gu;
/** The words of a question that say nothing about its subject. */
const STOP_WORD =
  /^(?:an?|the|i|i['’]\w+|my|we|our|it|is|are|have|do|does|can|how|what|where|why|to|of|in|on|for|from)$/;
/** People seldom search in the manual's own words. Each word here also finds the others of its group. */
const SYNONYMS =
  `forget forgot forgotten remember lose lost; passphrase password passcode; delete erase remove;
  note record document; drug medication medicine meds; excel spreadsheet xlsx; keyboard shortcut hotkey;
  network internet offline; speed slow fast; damage corrupt; upgrade update; negate negation absent;
  colour color; licence license; score accuracy; crash freeze froze; remove uninstall;
  scan fax ocr; doubtful misread uncertain; vocabulary ontology terminology codeset; cohort phenotype population;
  criterion criteria eligibility inclusion; review abstraction adjudicate; value vitals laboratory`
    .split(';')
    .map((group) => group.trim().split(' ').map(stemmer));

/** For each word of a query, a pattern for the words that start with it, with its stem or with a synonym's. */
function patternsOf(query: string): string[] {
  const words: string[] = query.toLowerCase().match(WORD) ?? [];
  const keywords = words.filter((word) => !STOP_WORD.test(word));
  return (keywords.length > 0 ? keywords : words).map((word) => {
    const stem = stemmer(word);
    const stems = [stem, ...SYNONYMS.filter((group) => group.includes(stem)).flat()];
    // The stem of "copy" is "copi".
    const starts = stems.map((start) => start.replace(/(?<=..)i$/, '[iy]'));
    return `(?<![\\p{L}\\p{N}])(?:${word}|${starts.join('|')})\\p{L}*`;
  });
}

/** Every second piece is a match. */
export function splitAtMatches(text: string, query: string): string[] {
  const patterns = patternsOf(query);
  return patterns.length > 0 ? text.split(new RegExp(`(${patterns.join('|')})`, 'iu')) : [text];
}

/** The sections that have the most of the query's words, those with the words in their heading first. */
export function search(pages: Page[], query: string): { page: Page; section: Section; snippet: string }[] {
  const words = patternsOf(query).map((pattern) => new RegExp(pattern, 'iu'));
  const wordsIn = (text: string): RegExp[] => words.filter((word) => word.test(text));
  const hits = pages.flatMap((page) =>
    page.sections.map((section) => ({ page, section, found: wordsIn(`${section.title} ${section.text}`) })),
  );
  const most = Math.max(1, ...hits.map(({ found }) => found.length));
  return hits
    .filter(({ found }) => found.length === most)
    .sort((a, b) => wordsIn(b.section.title).length - wordsIn(a.section.title).length)
    .map(({ page, section, found }) => ({ page, section, snippet: snippetOf(section.text, found[0]) }));
}

function snippetOf(text: string, word: RegExp): string {
  const start = text.lastIndexOf(' ', text.search(word) - LEAD) + 1;
  const end = start + SNIPPET;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}
