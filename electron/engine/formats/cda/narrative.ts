// The narrative of a CDA document's sections, turned into the HTML that it stands for and read as that.
import { Document, Element, Text, type ChildNode } from 'domhandler';
import type { Remark } from '../documents/embedded.ts';
import { elementsOf, type XmlElement } from '../documents/xml.ts';
import { writePage } from '../html/page.ts';
import { named } from '../html/tree.ts';
import type { Omissions } from '../layout/omissions.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { SECTION_NAMES } from '../reports/named-values.ts';

const RENAMED = new Map(
  Object.entries({
    text: 'div',
    title: 'div',
    paragraph: 'p',
    content: 'span',
    item: 'li',
    linkHtml: 'span',
  }),
);
/** Those that CDA shares with HTML, and those that senders borrow from it. */
const AS_IN_HTML = named(
  'br sub sup caption table thead tbody tfoot tr th td col colgroup p div span b i u em strong s strike del ins font ul ol li pre hr a img h1 h2 h3 h4 h5 h6',
);
/** A code that starts with x is a sender's own, and these say what they do. */
const STYLES: [RegExp, string][] = [
  [/\bx?_?(?:strike\w*|line_?-?through|struck\w*|deleted?)\b/i, 'text-decoration:line-through'],
  [/\bx?_?(?:hidden|hide|invisible)\b/i, 'display:none'],
  [/\bx_?sup(?:er(?:script)?)?\b/i, 'vertical-align:super'],
  [/\bx_?sub(?:script)?\b/i, 'vertical-align:sub'],
  [/\bx_?pre(?:formatted)?\b/i, 'white-space:pre'],
  [/\bxLabel\b/i, 'margin-right:1em'],
  [/\bLittleRoman\b/i, 'list-style:lower-roman'],
  [/\bBigRoman\b/i, 'list-style:upper-roman'],
  [/\bLittleAlpha\b/i, 'list-style:lower-alpha'],
  [/\bBigAlpha\b/i, 'list-style:upper-alpha'],
];

function withChildren<Parent extends Element | Document>(parent: Parent, children: ChildNode[]): Parent {
  parent.children = children;
  children.forEach((child, at) =>
    Object.assign(child, { parent, prev: children[at - 1] ?? null, next: children[at + 1] ?? null }),
  );
  return parent;
}

const html = (name: string, attributes: XmlElement['attributes'], children: ChildNode[] = []): Element =>
  withChildren(new Element(name, attributes as Record<string, string>), children);

const hasContent = (element: XmlElement): boolean =>
  element.name === 'renderMultiMedia' ||
  element.children.some((child) => (typeof child === 'string' ? child.trim() !== '' : hasContent(child)));

const referencesIn = ({ name, attributes, children }: XmlElement): string[] =>
  name === 'footnoteRef'
    ? [attributes.IDREF ?? '']
    : children.flatMap((child) =>
        typeof child === 'string' || child.name === 'entry' ? [] : referencesIn(child),
      );

class Narrative {
  /** They follow the sections, so that every mark comes before its note. */
  readonly footnotes: Element[] = [];
  readonly #omissions: Omissions;
  readonly #footnoteIds = new Set<string>();
  readonly #referred: Set<string>;

  constructor(body: XmlElement, omissions: Omissions) {
    this.#referred = new Set(referencesIn(body));
    this.#omissions = omissions;
  }

  get hasLostFootnotes(): boolean {
    return !this.#referred.isSubsetOf(this.#footnoteIds);
  }

  sectionsOf(parent: XmlElement): Element[] {
    const sections = elementsOf(parent, 'component').flatMap((component) => elementsOf(component, 'section'));
    return sections.map((section) => {
      const texts = elementsOf(section, 'text');
      if (
        !texts.some(hasContent) &&
        elementsOf(section, 'entry').length > 0 &&
        !section.attributes.nullFlavor
      )
        this.#omissions.remark('A section has coded entries and no narrative. Its entries were left out.');
      const own = [...elementsOf(section, 'title'), ...texts].map((part) => this.#element(part));
      const name = SECTION_NAMES.get(elementsOf(section, 'code')[0]?.attributes.code);
      if (name && texts.some(hasContent) && !elementsOf(section, 'title').some(hasContent))
        own.unshift(html('div', {}, [new Text(`${name}:`)]));
      return html('section', {}, [...own, ...this.sectionsOf(section)]);
    });
  }

  /** `isApart`: no words of its parent's stand beside it. */
  #element(element: XmlElement, isApart = false): Element {
    const { name } = element;
    const { ID, IDREF = '', styleCode = '', listType, revised, style = '' } = element.attributes;
    const hasWords =
      name !== 'text' ||
      element.children.some((child) =>
        typeof child === 'string' ? child.trim() !== '' : child.name === 'content',
      );
    const children = element.children.map((child) =>
      typeof child === 'string' ? new Text(child) : this.#element(child, !hasWords),
    );
    if (name === 'footnoteRef') return html('a', { role: 'doc-noteref', href: `#${IDREF}` });
    // One that follows no words is a remark on its section, unless a mark refers to it.
    if (name === 'footnote' && isApart && !(ID && this.#referred.has(ID))) return html('p', {}, children);
    if (name === 'footnote') {
      // No id of the document's own has a space in it.
      const id = ID && !this.#footnoteIds.has(ID) ? ID : ` ${this.footnotes.length}`;
      this.#footnoteIds.add(id);
      this.footnotes.push(html('aside', { id }, children));
      return isApart ? html('span', {}) : html('a', { role: 'doc-noteref', href: `#${id}` });
    }
    if (name === 'renderMultiMedia') return html('span', {}, [html('img', {}), ...children]);

    const own = name === 'list' ? (listType === 'ordered' ? 'ol' : 'ul') : RENAMED.get(name);
    if (!own && !AS_IN_HTML.has(name) && hasContent(element))
      this.#omissions.notUnderstood('an element of its narrative that is not part of CDA', 'read');
    const styles = STYLES.filter(([code]) => code.test(styleCode)).map(([, declaration]) => declaration);
    const attributes = { ...element.attributes, style: [style, ...styles].join(';') };
    const tag = own ?? (AS_IN_HTML.has(name) ? name : 'span');
    return html(
      tag,
      attributes,
      revised === 'delete' ? [html('del', { style: 'display:none' }, children)] : children,
    );
  }
}

export function narrativeText(body: XmlElement, remark: Remark): string {
  const layout = new TextLayout();
  const narrative = new Narrative(body, layout.omissions);
  const sections = narrative.sectionsOf(body);
  const document = withChildren(new Document([]), [...sections, ...narrative.footnotes]);
  for (const noun of writePage(document, layout, false).values()) layout.omissions.leaveOut(noun);
  if (narrative.hasLostFootnotes) layout.omissions.remark('It refers to a footnote that it does not hold.');
  return layout.finish(remark).text;
}
