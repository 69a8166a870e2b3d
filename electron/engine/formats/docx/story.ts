// One flow of text in a Word document: the body, a footnote, a header or a text box.
import type { ReadEmbedded } from '../documents/embedded.ts';
import { elementAt, textIn, type XmlElement } from '../documents/xml.ts';
import { notUnderstood, type Removal } from '../layout/omissions.ts';
import { EMPTY_BOX, TICKED_BOX, withSymbols } from '../layout/symbols.ts';
import { MAX_DEPTH } from '../limits.ts';
import { equationText } from '../word/equations.ts';
import { Fields } from '../word/fields.ts';
import { dropOwnMark, hasWords, type Cell, type Item } from '../word/items.ts';
import { refuse } from '../wording.ts';
import { drawingItems } from './drawings.ts';
import { attribute, childrenOf, chosenForm, isOn, valueAt } from './elements.ts';
import { answerOf, formDataOf, type Stores } from './forms.ts';
import { insertedText } from './inserted.ts';
import type { Numbering } from './numbering.ts';
import { pathFrom, type Package, type Part } from './package.ts';
import { textItems } from './runs.ts';
import { isShaded, type RunStyle, type Styles, type Surroundings } from './styles.ts';
import { columnsIn, TableGrid } from './table.ts';

/** What all the stories of a document share. */
export interface Shared {
  files: Package;
  styles: Styles;
  numbering: Numbering;
  stores: Stores;
  symbolFonts: Set<string>;
  embedded: ReadEmbedded;
  noteItems(reference: XmlElement): Promise<Item[] | undefined>;
}

interface Context extends Surroundings {
  removed?: Removal;
  run?: RunStyle;
  /** What a content control shows in place of its first text. */
  answer?: { item: Item; isGiven: boolean };
}

const named = (names: string): Set<string> => new Set(names.split(' '));
const WRAPPERS = named(
  'ins moveTo conflictIns hyperlink smartTag customXml sdtContent dir bdo ruby rubyBase',
);
const FIELD_CODE = /^\s*(?:$|(?:PAGE|NUMPAGES|DATE|TIME|MERGEFIELD|SYMBOL|HYPERLINK|FORM[A-Z]+)\b)/;
const DELETIONS = named('del moveFrom conflictDel');
const DRAWINGS = named('drawing pict object contentPart control movie');
/** Properties, and the guide to a word's pronunciation. */
const isSetting = (name: string): boolean =>
  /Pr(?:Ex)?$|^(?:tblGrid|rt|fldData|ffData|background)$/.test(name);

export class Story {
  readonly #shared: Shared;
  readonly #part: Part;
  #items: Item[] = [];
  readonly #fields = new Fields((item) => this.#items.push(item));
  /** Whether the last paragraph has words and lost its end, so that the next goes on from it. */
  #isJoined = false;
  /** The footnote whose mark, typed by the author, is the next text. */
  #marked: Item[] | undefined;

  constructor(shared: Shared, part: Part) {
    this.#shared = shared;
    this.#part = part;
  }

  async read(element: XmlElement): Promise<Item[]> {
    await this.#readChildren(element, {});
    this.#fields.endUnclosed(true);
    return this.#items;
  }

  async #readChildren(parent: XmlElement | undefined, context: Context): Promise<void> {
    for (const child of parent?.children ?? []) {
      if (typeof child !== 'string') {
        if (!isSetting(child.name)) await this.#read(child, context);
      } else if (/[\p{L}\d]/u.test(child))
        this.#remark(notUnderstood('some of the text in this Word document'));
    }
  }

  async #read(element: XmlElement, context: Context): Promise<void> {
    const { name } = element;
    const { files, symbolFonts, embedded } = this.#shared;
    const style = context.run ?? { removed: context.removed };
    const { removed } = style;
    const text = textItems(element, style, symbolFonts);
    if (text) for (const item of text) this.#addText(item, context);
    else if (name === 'r')
      await this.#readChildren(element, { ...context, run: this.#styleOf(element, context) });
    else if (name === 'p') await this.#readParagraph(element, context);
    else if (name === 'tbl') await this.#readTable(element, context);
    else if (name === 'fldChar' || name === 'fldSimple' || /instrText$/i.test(name))
      await this.#readField(element, context);
    else if (name === 'footnoteReference' || name === 'endnoteReference') {
      const items = await this.#shared.noteItems(element);
      this.#fields.add(
        items
          ? { kind: 'footnote', items, removed }
          : { kind: 'left-out', noun: 'missing footnote', removed },
      );
      if (isOn(attribute(element, 'customMarkFollows') ?? '0')) this.#marked = items;
    } else if (name === 'commentReference') this.#items.push({ kind: 'comment' });
    else if (name === 'oMath' || name === 'oMathPara') this.#readEquation(element, context);
    else if (name === 'altChunk' || name === 'subDoc') {
      const path = pathFrom(this.#part, element, 'id');
      this.#fields.add({
        kind: 'document',
        key: path ?? element,
        read: () => insertedText(files, path, embedded),
        removed,
      });
    } else if (DRAWINGS.has(name)) {
      const itemsOf = (box: XmlElement): Promise<Item[]> => new Story(this.#shared, this.#part).read(box);
      for (const item of await drawingItems(element, { files, part: this.#part, itemsOf }))
        this.#fields.add({ ...item, removed: item.removed ?? removed });
    } else {
      const [content, inner] = this.#unwrap(element, context);
      const before = this.#items.length;
      await this.#readChildren(content, inner ?? context);
      if (inner?.answer && inner.answer !== context.answer && !inner.answer.isGiven)
        this.#fields.add({ ...inner.answer.item, removed });
      const what = 'a part of this Word document';
      if (!inner && hasWords(this.#items.slice(before))) this.#remark(notUnderstood(what, 'read'));
      else if (!inner && pathFrom(this.#part, element, 'id')) this.#remark(notUnderstood(what));
    }
  }

  /** The content of an element that only wraps some, and how to read it. There is no context for an unknown one. */
  #unwrap(element: XmlElement, context: Context): [XmlElement | undefined, Context?] {
    const { name } = element;
    if (name === 'AlternateContent') return [chosenForm(element), context];
    if (DELETIONS.has(name)) return [element, { ...context, removed: 'deleted' }];
    if (name !== 'sdt') return WRAPPERS.has(name) ? [element, context] : [element];
    const item = answerOf(element, this.#shared.stores);
    return [
      elementAt(element, 'sdtContent'),
      item ? { ...context, answer: { item, isGiven: false } } : context,
    ];
  }

  #styleOf(run: XmlElement | undefined, context: Context): RunStyle {
    // In an equation, a run has the equation's properties first.
    const properties = childrenOf(run).findLast(({ name }) => name === 'rPr');
    const style = this.#shared.styles.runStyle(properties, context);
    const isDeleted = childrenOf(properties).some(({ name }) => DELETIONS.has(name));
    return { ...style, removed: context.removed ?? (isDeleted ? 'deleted' : style.removed) };
  }

  #addText(item: Item, { answer }: Context): void {
    const fields = this.#fields;
    if (item.kind !== 'text') return fields.add(item);
    // Some programs leave out the mark before a field's text, and some write its code as text.
    if (fields.hasCode || !FIELD_CODE.test(item.text)) fields.startResult();
    const marked = this.#marked;
    this.#marked = undefined;
    if (marked && item.text.length <= 3) return void dropOwnMark(marked, item.text);
    if (!answer || (answer.item.kind === 'box' && answer.isGiven)) return fields.add(item);
    if (answer.isGiven || item.removed === 'deleted') return item.removed ? fields.add(item) : undefined;
    answer.isGiven = true;
    fields.add({ ...answer.item, removed: item.removed, position: item.position });
    if (answer.item.kind !== 'box') return;
    const shown = withSymbols(item.text, item.font).trim();
    if (shown.startsWith(answer.item.isTicked ? EMPTY_BOX : TICKED_BOX))
      this.#remark('A check box is drawn one way and stored the other. It is given as it is stored.');
    if (shown.length > 2) fields.add({ ...item, text: item.text.replace(/^\s*[☐☑☒]/, '') });
  }

  async #readParagraph(paragraph: XmlElement, outer: Context): Promise<void> {
    const properties = elementAt(paragraph, 'pPr');
    const context = {
      ...outer,
      paragraphStyle: valueAt(properties, 'pStyle'),
      isShaded: isShaded(properties),
      run: undefined,
    };
    const { removed } = this.#styleOf(properties, context);
    const isEndRemoved = removed === 'deleted' || removed === 'hidden';
    const [items, wasJoined] = [this.#items, this.#isJoined];
    // The label waits until the paragraph is known to be seen.
    const start = items.push({ kind: 'edge', next: 'space' }, { kind: 'label', text: '' }) - 2;
    await this.#readChildren(paragraph, context);
    this.#fields.endUnclosed();
    this.#marked = undefined;
    const isSeen = !isEndRemoved || hasWords(items.slice(start));
    const label = isSeen && !wasJoined ? this.#shared.numbering.next(properties) : undefined;
    if (label) items[start + 1] = label;
    const next = label?.kind === 'label' && label.text !== '' ? 'endLine' : 'endParagraph';
    if (isSeen && !wasJoined) items[start] = { kind: 'edge', next };
    this.#isJoined = isEndRemoved && (isSeen || wasJoined);
    items.push({ kind: 'edge', next: isEndRemoved ? 'space' : next });
  }

  async #readField(element: XmlElement, context: Context): Promise<void> {
    const fields = this.#fields;
    const { position, font, removed = context.removed } = context.run ?? {};
    const mark = attribute(element, 'fldCharType');
    const code = attribute(element, 'instr') ?? textIn(element);
    if (element.name !== 'fldSimple' && !mark) {
      if (fields.isInCode) fields.add({ kind: 'text', text: code, position, font, removed });
    } else if (mark === 'separate') fields.startResult();
    else if (mark === 'end') fields.end();
    else {
      if (fields.depth >= MAX_DEPTH)
        refuse(`Its fields are nested more than ${MAX_DEPTH} deep, which is the limit.`);
      const run = mark ? undefined : elementAt(element, 'r');
      const style = run ? this.#styleOf(run, context) : { position, font, removed };
      fields.start({ removed: style.removed }, formDataOf(elementAt(element, 'ffData')));
      if (mark) return;
      fields.add({ kind: 'text', text: code, ...style });
      if (childrenOf(element).length > 0) fields.startResult();
      await this.#readChildren(element, context);
      fields.end();
    }
  }

  #readEquation(equation: XmlElement, context: Context): void {
    const runText = (element: XmlElement): string | undefined => {
      const isDeleted = DELETIONS.has(element.name);
      if (element.name !== 'r' && !isDeleted) return undefined;
      const { removed, font } = this.#styleOf(element, context);
      const gone = isDeleted || elementAt(element, 'del') ? 'deleted' : removed;
      const text = textIn(element).replace(/^\s*\n\s*|\n\s*/g, '');
      if (gone) this.#fields.add({ kind: 'text', text, removed: gone });
      return gone ? '' : withSymbols(text, font);
    };
    const text = equationText(equation, { runText, setting: (element) => valueAt(element) });
    this.#fields.add({ kind: 'equation', text, removed: context.removed });
  }

  /** A table's rows or a row's cells, through whatever wraps them. */
  #partsOf(parent: XmlElement | undefined, name: string, context: Context): [XmlElement, Context][] {
    return childrenOf(parent).flatMap((child): [XmlElement, Context][] => {
      if (child.name === name) return [[child, context]];
      if (isSetting(child.name)) return [];
      const [content, inner] = this.#unwrap(child, context);
      const parts = this.#partsOf(content, name, inner ?? context);
      if (parts.length === 0 && content?.children.some((own) => typeof own === 'string' && /\S/.test(own)))
        this.#remark(notUnderstood('a part of a table in this Word document'));
      return parts;
    });
  }

  async #readTable(table: XmlElement, context: Context): Promise<void> {
    const [outer, grid, style] = [this.#items, new TableGrid(table), valueAt(table, 'tblPr', 'tblStyle')];
    const tableProperties = elementAt(table, 'tblPr');
    const given = this.#partsOf(table, 'tr', context);
    const rows: Cell[][] = [];
    for (const [row, rowContext] of given) {
      const properties = elementAt(row, 'trPr');
      const rowExceptions = elementAt(row, 'tblPrEx');
      const parts = this.#partsOf(row, 'tc', rowContext);
      const cells: Cell[] = [];
      let column = columnsIn(properties, 'gridBefore');
      for (const [cell, cellContext] of parts) {
        const own = elementAt(cell, 'tcPr');
        const regions = grid.regionsOf([rows.length, given.length], [cells.length, parts.length]);
        const isDeleted = elementAt(properties, 'del') ?? elementAt(own, 'cellDel');
        // Word shows only the top cell of those that are merged down a column.
        const isCovered = rows.length > 0 && elementAt(own, 'vMerge') && valueAt(own, 'vMerge') !== 'restart';
        const removed = (isDeleted && 'deleted') || (isCovered && 'hidden') || cellContext.removed;
        [this.#items, this.#isJoined] = [[], false];
        await this.#readChildren(cell, {
          ...cellContext,
          removed,
          table: this.#shared.styles.tableFormat(style, regions),
        });
        if ([own, rowExceptions, tableProperties].some(isShaded)) this.#items.push({ kind: 'backdrop' });
        const left = grid.edgeOf(column);
        column += columnsIn(own, 'gridSpan') || 1;
        cells.push({ left, right: grid.edgeOf(column), items: this.#items });
        this.#items = outer;
      }
      rows.push(cells);
    }
    this.#isJoined = false;
    const edge: Item = { kind: 'edge', next: 'endParagraph' };
    outer.push(edge, { kind: 'table', rows, grid: grid.edges }, edge);
  }

  #remark(line: string): void {
    this.#items.push({ kind: 'remark', line });
  }
}
