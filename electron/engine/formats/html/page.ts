// Goes through a page's elements, and writes what a reader would see.
import { string as cssString } from 'css-tree';
import {
  isComment,
  isTag,
  isText,
  type AnyNode,
  type Comment,
  type Document,
  type Element,
} from 'domhandler';
import { symbolFontOf } from '../layout/symbols.ts';
import type { Margin, TextLayout } from '../layout/text-layout.ts';
import { MAX_SECONDS_FOR_A_DOCUMENT } from '../limits.ts';
import { refuse } from '../wording.ts';
import { fieldAnswerIn, textBoxesIn } from './conditional-comments.ts';
import { answerOf, ariaStateOf, isDrawnByLabel, type Answer } from './controls.ts';
import type { Declared } from './declarations.ts';
import { Flow } from './flow.ts';
import { commentPartOf, Footnotes } from './footnotes.ts';
import { ListLabels } from './lists.ts';
import { Looks, PAGE_LOOK, type Look } from './look.ts';
import { nounOf } from './outside-text.ts';
import { parsePage } from './parse.ts';
import { StyleSheets } from './style-sheets.ts';
import { named, parentOf, wordsIn } from './tree.ts';

/** These hold no words of the page, or only repeat them. */
const NOT_SHOWN = named(
  'title style noscript template xml datalist noembed noframes rt rp colgroup annotation annotation-xml',
);
const SCRIPTED =
  'It has a script that may write some of its words. Chartmark runs no scripts, so those were left out.';
const WRITES = /\bdocument\.write|\.(?:innerHTML|innerText|textContent)\s*\+?=/;
const CONTENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b(?:attr|url|counters?)\([^)]*\)/g;
const ROW_GROUPS = ['thead', 'tbody', 'tfoot'];

type Step = () => void;

/** LibreOffice names them in `title`, and Word in a style. */
function marginOf({ name, attribs }: Element, style: Declared): Margin | undefined {
  const said =
    name === 'div' ? (style['mso-element'] ?? attribs.title ?? attribs.type)?.toLowerCase() : undefined;
  return said === 'header' || said === 'footer' ? said : undefined;
}

/** A table's foot is shown last, wherever it is written. */
function shownOrder({ name, children }: Element): AnyNode[] {
  const rankOf = (node: AnyNode): number => (isTag(node) ? ROW_GROUPS.indexOf(node.name) : -1);
  const isGrouped = name === 'table' && !children.some((node) => isTag(node) && node.name === 'tr');
  return isGrouped ? children.toSorted((a, b) => rankOf(a) - rankOf(b)) : children;
}

/** A box that is taken out of the flow of text, from the middle of its words. */
function floatsInText(element: Element, style: Declared, { box }: Look): boolean {
  const isOut = /left|right/.test(style.float ?? '') || /absolute|fixed/.test(style.position ?? '');
  if (!isOut || (box !== 'block' && box !== 'paragraph')) return false;
  const { prev } = element;
  return prev !== null && (isText(prev) ? prev.data.trim() !== '' : parentOf(element)?.name === 'p');
}

class PageWriter {
  /** What is shown and is not text, each with the noun for it. */
  readonly others = new Map<Element, string>();
  readonly #layout: TextLayout;
  readonly #flow: Flow;
  readonly #sheets: StyleSheets;
  readonly #looks: Looks;
  readonly #footnotes: Footnotes;
  readonly #labels = new ListLabels();
  /** For each footnote whose marks have been met, how they were all removed, or null if one was seen. */
  readonly #marked = new Map<Element, Look['removed'] | null>();
  /** A stack of the work that is left. */
  readonly #steps: Step[] = [];
  /** Floating boxes, which wait for their paragraph's end. */
  readonly #floating: Step[] = [];
  #isFromLibreOffice = false;

  constructor(document: Document, layout: TextLayout, isWholePage: boolean) {
    this.#layout = layout;
    this.#flow = new Flow(layout);
    this.#sheets = new StyleSheets(document, layout.omissions);
    this.#looks = new Looks(this.#sheets, isWholePage);
    this.#footnotes = new Footnotes(document);
    this.#enterNext(document.children, PAGE_LOOK);
  }

  write(): void {
    const deadline = performance.now() + 1000 * MAX_SECONDS_FOR_A_DOCUMENT;
    for (let step; (step = this.#steps.pop()); step())
      if (performance.now() > deadline)
        refuse(`Its styles take more than the limit of ${MAX_SECONDS_FOR_A_DOCUMENT} seconds to work out.`);
  }

  readonly #placeFloating = (): void => {
    for (const step of this.#floating.splice(0).reverse()) this.#steps.push(step);
  };

  #enterNext(nodes: AnyNode[], look: Look): void {
    for (const node of nodes.toReversed())
      this.#steps.push(() => {
        if (isText(node)) this.#flow.write(node.data, look);
        else if (isComment(node)) this.#comment(node, look);
        else if (isTag(node)) this.#enter(node, look);
      });
  }

  #comment(node: Comment, look: Look): void {
    const comment = node.data;
    // LibreOffice writes a reviewer's comment as one of HTML's.
    if (this.#isFromLibreOffice && parentOf(node)?.name !== 'head' && !look.removed)
      this.#layout.omissions.leaveOut('comment');
    if (comment.startsWith('[CDATA[')) return this.#flow.write(comment.slice(7).replace(/\]\]$/, ''), look);
    if (!comment.startsWith('[if')) return;
    const answer = fieldAnswerIn(comment);
    if (answer) this.#answer(answer, { ...look, box: look.box === 'none' ? 'none' : 'inline' });
    for (const box of textBoxesIn(comment).reverse()) this.#enterNext(parsePage(box).document.children, look);
  }

  #enter(element: Element, parent: Look, hasWaited = false): void {
    const { name } = element;
    const { omissions } = this.#layout;
    if (name === 'meta' && /^(?:Libre|Open)Office/.test(element.attribs.content))
      this.#isFromLibreOffice = true;
    if (name === 'script') return void (WRITES.test(wordsIn(element)) && omissions.remark(SCRIPTED));
    const comment = commentPartOf(element);
    if (comment === 'comment') omissions.leaveOut('comment');
    if (comment || NOT_SHOWN.has(name) || this.#footnotes.linksBack.has(element)) return;

    const style = this.#sheets.declared(element);
    // A page that is hidden as a whole is shown by a script once it has loaded.
    if (name === 'html' || name === 'body') style.display = style.visibility = style.opacity = undefined;
    const isNote = this.#footnotes.notes.has(element);
    const look = this.#looks.of(element, style, isNote ? this.#aroundNote(element, parent) : parent);
    if (!hasWaited && floatsInText(element, style, look))
      return void this.#floating.push(() => this.#enter(element, parent, true));
    const note = this.#footnotes.marks.get(element);
    if (note) return this.#mark(note, look);
    const answer = answerOf(element);
    if (answer) return this.#answer(answer, isDrawnByLabel(element) ? parent : look);
    const noun = nounOf(element, style);
    if (noun && !look.removed) this.others.set(element, noun);
    if (noun !== undefined) return this.#flow.keepApart();
    if (style['mso-tab-count'] && !look.removed && wordsIn(element).trim() === '')
      return this.#layout.write('\t');

    if (look.box !== 'none') {
      if (isNote && !look.removed) this.#aside(() => this.#layout.startFootnote(element));
      const margin = marginOf(element, style);
      if (margin) this.#aside(() => this.#layout.startMargin(margin));
      this.#open(element, look);
      if (look.box !== 'inline' && look.box !== 'apart') this.#steps.push(this.#placeFloating);
      if (name === 'li' && !isNote && look.box === 'block') this.#label(element, look);
      this.#steps.push(() => this.#generated(element, 'after', look));
      this.#generated(element, 'before', look);
      this.#ariaBox(element, look);
    }
    if (name === 'mfrac') this.#fraction(element, look);
    else this.#enterNext(shownOrder(element), look);
  }

  /** A footnote goes with its mark: it is left out with that, and read though it is only shown when asked for. */
  #aroundNote(note: Element, parent: Look): Look {
    const removed = this.#marked.get(note);
    if (removed === undefined) return parent;
    return removed === 'hidden'
      ? { ...PAGE_LOOK, isCovered: true }
      : { ...PAGE_LOOK, strike: removed ?? undefined };
  }

  #mark(note: Element, { removed }: Look): void {
    if (!removed) this.#layout.footnoteMark(note);
    if (this.#marked.get(note) !== null) this.#marked.set(note, removed ?? null);
  }

  #aside(start: Step): void {
    start();
    this.#steps.push(() => this.#layout.endAside());
  }

  #open({ name, attribs }: Element, { box, removed }: Look): void {
    const layout = this.#layout;
    const around = (step: Step, end = step): void => {
      step();
      this.#steps.push(end);
    };
    if (name === 'br') return removed === 'deleted' ? layout.space() : layout.lineBreak();
    if (box === 'apart') around(() => this.#flow.keepApart());
    else if (box === 'block') around(() => layout.endLine());
    else if (box === 'paragraph') around(() => this.#flow.endParagraph());
    else if (box === 'row') this.#steps.push(() => layout.endRow());
    else if (box === 'table') {
      around(() => layout.endParagraph());
      around(
        () => layout.startTable(),
        () => layout.endTable(),
      );
    } else if (box === 'rows')
      // No cell spans rows beyond its own group.
      this.#steps.push(
        () => layout.startTable(),
        () => layout.endTable(),
      );
    else if (box === 'cell') {
      const [columns, rows] = [attribs.colspan, attribs.rowspan].map((count) => parseInt(count));
      layout.startCell({
        columns: columns > 0 ? columns : 1,
        rows: rows === 0 ? Infinity : rows > 0 ? rows : 1,
      });
      this.#steps.push(() => layout.endCell());
    }
  }

  #label(item: Element, { listStyle }: Look): void {
    this.#layout.listLabel(this.#labels.of(item, listStyle));
    this.#steps.push(() => this.#layout.listLabel(''));
  }

  #answer(answer: Answer, look: Look): void {
    if ('leftOut' in answer) return this.#layout.omissions.leaveOut(answer.leftOut);
    if ('isTicked' in answer) return this.#flow.checkBox(answer.isTicked, look);
    const setApart = (): void => (look.box === 'block' ? this.#layout.endLine() : this.#flow.keepApart());
    setApart();
    // A field is often moved a little, to line it up with its label.
    this.#flow.write(answer.words, { ...look, position: undefined });
    setApart();
  }

  #ariaBox(element: Element, look: Look): void {
    const state = ariaStateOf(element);
    if (state === 'mixed')
      this.#layout.omissions.remark('A check box that is only partly ticked is shown as empty.');
    if (state !== undefined) this.#flow.checkBox(state === 'true', look);
  }

  #fraction({ children }: Element, look: Look): void {
    const [above, ...below] = children.filter(isTag);
    this.#flow.keepApart();
    this.#enterNext(below, look);
    this.#steps.push(() => this.#flow.write('/', look));
    this.#enterNext(above ? [above] : [], look);
  }

  /** The words that a style sheet puts before or after an element. */
  #generated(element: Element, side: 'before' | 'after', around: Look): void {
    const style = this.#sheets.declared(element, side);
    if (!style.content || element.attribs['aria-checked']) return;
    const look = this.#looks.of(element, style, around);
    const parts = style.content.match(CONTENT) ?? [];
    const words = parts
      .map((part) =>
        /^["']/.test(part)
          ? cssString.decode(part)
          : part.startsWith('attr')
            ? (element.attribs[part.slice(5, -1).trim()] ?? '')
            : '',
      )
      .join('');
    if (look.removed) return;
    const counters = parts.filter((part) => part.startsWith('counter'));
    // Google Docs numbers its lists so, and gives each its start.
    const isItsNumber =
      element.name === 'li' &&
      side === 'before' &&
      counters.length === 1 &&
      counters[0].startsWith('counter(lst-ctn-');
    if (isItsNumber)
      this.#layout.listLabel(
        this.#labels.again(element, counters[0].split(',')[1] ?? 'decimal', words.trim()),
      );
    else if (counters.length > 0) this.#layout.omissions.leaveOut('automatic number');
    else if (/^\s*[☐☑☒]\s*$/.test(words)) this.#flow.checkBox(!words.includes('☐'), look);
    // Each font of icons has its own private codes.
    else if (/\p{Co}/u.test(words) && !symbolFontOf(look.font)) this.#layout.omissions.leaveOut('icon');
    else this.#flow.write(words, look);
  }
}

/** Gives what the page shows besides text, which the caller reads or reports. */
export function writePage(
  document: Document,
  layout: TextLayout,
  isWholePage: boolean,
): Map<Element, string> {
  const writer = new PageWriter(document, layout, isWholePage);
  writer.write();
  return writer.others;
}
