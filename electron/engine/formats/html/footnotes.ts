// The footnotes and comments of pages from Word, LibreOffice, Google Docs and Markdown, and those marked by their roles.
import type { Document, Element } from 'domhandler';
import { elementsIn, hasClass, named, parentOf } from './tree.ts';

const NOTE_NAME = /^(?:_?ftn|_edn|ftnt|fn[:-]?|(?:sd)?(?:foot|end)note[-_]?)\d+(?:sym)?$/i;
const LINK_BACK =
  /^#(?:_ftnref|body_ftn|_ednref|ftnt_ref|fnref[:-]?|(?:foot|end)note-ref-)\d|^#sd(?:foot|end)note\d+anc$/i;
const WRAPPER = /^(?:ftn|edn|sdfootnote|sdendnote)\d+$/;
const HOLDERS = named('p li div aside dd section');
/** How far above its anchor a note's element is looked for. */
const MOST_STEPS = 6;

const addressIn = ({ name, attribs: { href } }: Element): string | undefined =>
  name === 'a' && href?.startsWith('#') ? href.slice(1) : undefined;

function holderOf(anchor: Element): Element | undefined {
  const around = [anchor];
  while (around.length < MOST_STEPS && parentOf(around.at(-1)!)) around.push(parentOf(around.at(-1)!)!);
  if (HOLDERS.has(anchor.name)) return anchor;
  return (
    around.find(({ name, attribs }) => name === 'div' && WRAPPER.test(attribs.id)) ??
    around.find(({ name }) => HOLDERS.has(name))
  );
}

export class Footnotes {
  /** For each link that marks a note, the element that holds the note. */
  readonly marks = new Map<Element, Element>();
  readonly notes = new Set<Element>();
  /** The numbers and arrows that lead from a note back to its mark. */
  readonly linksBack = new Set<Element>();

  constructor(document: Document) {
    const anchors = new Map<string, Element>();
    const links: Element[] = [];
    for (const element of elementsIn(document)) {
      const { id, name, role, href, 'epub:type': type } = element.attribs;
      for (const own of [id, element.name === 'a' && name]) if (own) anchors.getOrInsert(own, element);
      const address = addressIn(element);
      if (address === undefined) continue;
      if (role === 'doc-backlink' || LINK_BACK.test(href)) this.linksBack.add(element);
      else if (role === 'doc-noteref' || type === 'noteref' || NOTE_NAME.test(address)) links.push(element);
    }
    const found = links.flatMap((link) => {
      const anchor = anchors.get(addressIn(link)!);
      const note = anchor && holderOf(anchor);
      return note ? { link, anchor, note } : [];
    });
    // Notes that share one element, with only line breaks between them, are read where they stand.
    for (const [note, own] of Map.groupBy(found, (one) => one.note))
      if (own.every(({ anchor, link }) => anchor === own[0].anchor && holderOf(link) !== note)) {
        this.notes.add(note);
        for (const { link } of own) this.marks.set(link, note);
      }
    if (this.notes.size === 0) this.linksBack.clear();
  }
}

/** A reviewer's comment, or the sign in the text that leads to one. */
export function commentPartOf(element: Element): 'comment' | 'sign' | undefined {
  const { name, attribs, firstChild } = element;
  if (name === 'a' && (hasClass(element, /^msocomanchor$/) || /^#cmnt\d/.test(attribs.href ?? '')))
    return 'sign';
  if (name === 'comment' || hasClass(element, /^msocomtxt$/)) return 'comment';
  const link = name === 'div' && firstChild && 'firstChild' in firstChild ? firstChild.firstChild : null;
  return link && 'attribs' in link && /^#cmnt_ref\d/.test(link.attribs.href ?? '') ? 'comment' : undefined;
}
