// Parses HTML as a browser does, so that a tag that is left open strikes or hides the same words.
import type { Document } from 'domhandler';
import { Parser } from 'htmlparser2';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { MAX_HTML_DEPTH } from '../limits.ts';
import { counted, refuse } from '../wording.ts';

const MOST_TAGS = 1_000_000;
const MOST_ATTRIBUTES = 1000;
const DATA_ADDRESS =
  /\b(src|data)\s{0,9}=\s{0,9}(["']?)data:([\w/+.-]{0,99})(?:;[\w=.-]{1,99}){0,5}?;base64,([\w+/=%\s-]*)(?=["'>])/gi;
/** XHTML's `<s/>`. The elements that are always empty need no end tag, and `</br>` would be a second break. */
const SELF_CLOSED = /<(?!br\b)([a-z][\w:-]{0,40})((?:\s[^<>]*)?)\/>/gi;

export interface InlineFile {
  mediaType: string;
  base64: string;
}

export interface Page {
  document: Document;
  /** By the short address that stands in the document in place of each. */
  files: Map<string, InlineFile>;
}

const refusePast = (limit: number, noun: string, where: string): never =>
  refuse(`Its HTML has more than the limit of ${counted(limit, noun)}${where}.`);

/** The parser spends time on every earlier attribute of a tag, and on every open element. */
function checkLimits(html: string): void {
  let [attributes, depth, tags] = [0, 0, 0];
  new Parser({
    onopentagname() {
      attributes = 0;
      if (++depth > MAX_HTML_DEPTH) refusePast(MAX_HTML_DEPTH, 'tag', ' open at once');
      if (++tags > MOST_TAGS) refusePast(MOST_TAGS, 'tag', '');
    },
    onattribute: () =>
      ++attributes > MOST_ATTRIBUTES && refusePast(MOST_ATTRIBUTES, 'attribute', ' in a tag'),
    onclosetag: () => depth--,
  }).end(html);
}

/** LibreOffice writes a frame as a span with paragraphs in it, which would end the paragraph around it. A marquee does not. */
function withWholeFrames(html: string): string {
  const frame = /^<span id="[^"]*" dir="\w+" style="(?:float|position): /;
  const open: boolean[] = [];
  return html.replace(/<span\b[^<>]{0,300}|<\/span>/g, (tag) => {
    if (tag[1] !== '/') open.push(frame.test(tag));
    return (tag[1] === '/' ? open.pop() : open.at(-1)) ? tag.replace('span', 'marquee') : tag;
  });
}

export function parsePage(given: string): Page {
  const files = new Map<string, InlineFile>();
  // The parser would build each picture up a character at a time.
  let html = given
    .replace(DATA_ADDRESS, (_, name: string, quote: string, mediaType: string, base64: string) => {
      const address = `data:${files.size}`;
      files.set(address, { mediaType, base64 });
      return `${name}=${quote}${address}`;
    })
    .replace(SELF_CLOSED, '<$1$2></$1>');
  // Rows that were cut out of their table would run their cells together.
  if (/<t[rd][\s>]/i.test(html) && !/<table/i.test(html)) html = html.replace(/<t[rdh][\s>]/i, '<table>$&');
  if (/<span id="[^"<]{0,200}" dir=/.test(html)) html = withWholeFrames(html);
  checkLimits(html);
  let elements = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    createElement(...parts) {
      // An open tag such as `<font>` is made again in each paragraph.
      if (++elements > MOST_TAGS) refusePast(MOST_TAGS, 'tag', '');
      return adapter.createElement(...parts);
    },
  };
  return { document: parse(html, { treeAdapter }), files };
}
