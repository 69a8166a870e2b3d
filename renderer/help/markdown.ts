// A page of the manual as tokens, with its headings' anchors and its links worked out as GitHub does.
import GithubSlugger from 'github-slugger';
import { lexer, type MarkedToken, type Token } from 'marked';

/** A page's file name without its ending, and a heading's anchor in it. */
export interface Topic {
  page: string;
  anchor?: string;
}

/** A heading, and all that stands between it and the next. */
export interface Section {
  anchor: string;
  title: string;
  depth: number;
  heading: Token[];
  body: Token[];
  text: string;
}

export interface Page {
  name: string;
  title: string;
  sections: Section[];
}

/** What a reader sees of some tokens. */
export function plainText(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(textOf).join('');
}

function textOf(token: MarkedToken): string {
  const joined = (parts: { tokens: Token[] }[]): string =>
    parts.map(({ tokens }) => `${plainText(tokens)} `).join('');
  if (token.type === 'table') return joined([token.header, ...token.rows].flat());
  if (token.type === 'list') return joined(token.items);
  if ('tokens' in token && token.tokens) return plainText(token.tokens);
  return 'text' in token ? token.text : ' ';
}

export function readPage(name: string, markdown: string): Page {
  const sections: Section[] = [];
  const slugger = new GithubSlugger();
  for (const token of lexer(markdown) as MarkedToken[]) {
    if (token.type === 'heading') {
      const { depth, tokens: heading } = token;
      const title = plainText(heading);
      sections.push({ anchor: slugger.slug(title), title, depth, heading, body: [], text: '' });
    } else if (sections.length > 0) sections[sections.length - 1].body.push(token);
    else throw new Error(`${name}.md does not start with a heading.`);
  }
  for (const section of sections) section.text = plainText(section.body).replace(/\s+/g, ' ').trim();
  return { name, title: sections[0].title, sections };
}

/** Null for anything but a page in the same folder. */
export function topicOf(href: string, from: string): Topic | null {
  const found = /^(?:(?:\.\/)?([\w-]+)\.md)?(?:#(.+))?$/.exec(href);
  return found && { page: found[1] ?? from, anchor: found[2] };
}
