// The text of HTML, and of CDA's narrative, laid out as a reader would see it.
import { Parser } from 'htmlparser2';
import { MAX_HTML_DEPTH } from '../limits.ts';
import { counted, refuse } from '../wording.ts';
import type { XmlElement } from './xml.ts';

const named = (names: string): Set<string> => new Set(names.split(' '));
const PARAGRAPHS = named('p paragraph h1 h2 h3 h4 h5 h6 table section article blockquote pre hr');
const LINES = named(
  'div li item tr ul ol list dl dt dd caption header footer address form fieldset legend center',
);
const CELLS = named('td th');
const UNSEEN = named('head title script style template noscript del svg');

function isUnseen(name: string, { hidden, style = '', revised }: XmlElement['attributes']): boolean {
  return (
    UNSEEN.has(name) || hidden !== undefined || /display\s*:\s*none/i.test(style) || revised === 'delete'
  );
}

export class TextLayout {
  readonly #parts: string[] = [];
  /** What goes before the next words: line breaks, or else a tab or a space. */
  #breaks = 0;
  #gap = '';
  #unseenDepth = 0;
  #preformatted = 0;
  /** So that a cell's first paragraph stays on its row's line. */
  #startsCell = false;
  #isRaised = false;

  open(name: string, attributes: XmlElement['attributes']): void {
    if (this.#unseenDepth > 0 || isUnseen(name, attributes)) return void this.#unseenDepth++;
    if (name === 'br') this.#breaks++;
    else if (name === 'pre') this.#preformatted++;
    else if (name === 'sup') this.#isRaised = true;
    else if (CELLS.has(name)) {
      this.#gap = '\t';
      this.#startsCell = true;
    } else if (name === 'tr') this.#startsCell = false;
    this.#part(name);
  }

  close(name: string): void {
    if (this.#unseenDepth > 0) return void this.#unseenDepth--;
    if (name === 'pre') this.#preformatted--;
    else if (name === 'sup') this.#isRaised = false;
    else if (CELLS.has(name)) {
      if (!this.#startsCell) this.#breaks = 0;
      this.#startsCell = false;
    }
    this.#part(name);
  }

  write(text: string): void {
    if (this.#unseenDepth > 0) return;
    const spaced = this.#preformatted > 0 ? text.replace(/\r\n?/g, '\n') : text.replace(/[ \t\r\n\f]+/g, ' ');
    const words = this.#preformatted > 0 ? spaced : spaced.replace(/^ | $/g, '');
    if (words !== spaced && spaced.startsWith(' ')) this.#gap ||= ' ';
    if (words === '') return;
    const last = this.#parts.at(-1);
    const before = this.#breaks > 0 ? '\n'.repeat(this.#breaks) : this.#gap;
    // 10 to the power of 9 must not become 109.
    const isPower = this.#isRaised && before === '' && /\d$/.test(last ?? '') && /^[-−\d]/.test(words);
    this.#parts.push((last === undefined ? '' : before) + (isPower ? '^' : '') + words);
    this.#gap = words !== spaced && spaced.endsWith(' ') ? ' ' : '';
    this.#breaks = 0;
    this.#startsCell = false;
    this.#isRaised = false;
  }

  add(element: XmlElement): void {
    this.open(element.name, element.attributes);
    for (const child of element.children) {
      if (typeof child === 'string') this.write(child);
      else this.add(child);
    }
    this.close(element.name);
  }

  get text(): string {
    return this.#parts.join('');
  }

  #part(name: string): void {
    if (!this.#startsCell)
      this.#breaks = Math.max(this.#breaks, PARAGRAPHS.has(name) ? 2 : Number(LINES.has(name)));
  }
}

export function htmlText(html: string): string {
  const layout = new TextLayout();
  // The parser spends time on every open element at each tag.
  let depth = 0;
  new Parser({
    onopentag(name, attributes) {
      if (++depth > MAX_HTML_DEPTH)
        refuse(`Its HTML has more than the limit of ${counted(MAX_HTML_DEPTH, 'tag')} open at once.`);
      layout.open(name, attributes);
    },
    onclosetag(name) {
      depth--;
      layout.close(name);
    },
    ontext: (text) => layout.write(text),
  }).end(html);
  return layout.text;
}
