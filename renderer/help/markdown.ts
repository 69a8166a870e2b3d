// A page of the manual as tokens, with its headings' anchors and its links worked out as GitHub does.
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
  const parted = (parts: { tokens: Token[] }[]): string =>
    parts.map(({ tokens }) => `${plainText(tokens)} `).join('');
  if (token.type === 'table') return parted([token.header, ...token.rows].flat());
  if (token.type === 'list') return parted(token.items);
  if ('tokens' in token && token.tokens) return plainText(token.tokens);
  return 'text' in token ? token.text : ' ';
}

export function readPage(name: string, markdown: string): Page {
  const parts: Pick<Section, 'depth' | 'heading' | 'body'>[] = [];
  for (const token of lexer(markdown) as MarkedToken[]) {
    if (token.type === 'heading') parts.push({ depth: token.depth, heading: token.tokens, body: [] });
    else if (parts.length > 0) parts[parts.length - 1].body.push(token);
    else throw new Error(`${name}.md does not start with a heading.`);
  }
  const uses = new Map<string, number>();
  const sections = parts.map((part) => {
    const title = plainText(part.heading);
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    const text = plainText(part.body).replace(/\s+/g, ' ').trim();
    return { ...part, title, text, anchor: earlier > 0 ? `${slug}-${earlier}` : slug };
  });
  return { name, title: sections[0].title, sections };
}

/** Null for anything but a page in the same folder. */
export function topicOf(href: string, from: string): Topic | null {
  const found = /^(?:(?:\.\/)?([\w-]+)\.md)?(?:#(.+))?$/.exec(href);
  return found && { page: found[1] ?? from, anchor: found[2] };
}
