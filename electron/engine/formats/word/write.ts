// Gives the text of a word processor's document, with that of the scans and documents inside it.
import { UserError } from '../../../contract/errors.ts';
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import type { Removal } from '../layout/omissions.ts';
import { UNKNOWN_SYMBOL } from '../layout/symbols.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { checkPageCount } from '../scans/scanned-text.ts';
import { refuse } from '../wording.ts';
import { columnsAt } from './columns.ts';
import { hasWords, isWords, type Item, type Picture } from './items.ts';

export interface WordDocument {
  items: Item[];
  pageWidth: number;
}

/** A picture that takes up this much of the page's width may be a pasted scan. */
const LEAST_SHARE_OF_PAGE = 0.5;
/** A picture that is thinner than this is a rule or a spacer. */
const LEAST_TWIPS = 60;
const WIDEST_SYMBOL = 400;
const SCAN_TYPES: [RegExp, string][] = [
  [/^89504e47/, 'image/png'],
  [/^ffd8ff/, 'image/jpeg'],
  [/^(?:49492a00|4d4d002a)/, 'image/tiff'],
];
const STRUCK_WITH_TEXT = new Set<Item['kind']>(['text', 'label', 'box', 'footnote', 'equation']);

/** A symbol may be drawn as a small picture or an object, and without it "50 μg" must not become "50 g". */
function standsInDose(items: Item[], at: number): boolean {
  const [before, item, after] = [items[at - 1], items[at], items[at + 1]];
  if (item.kind === 'picture' ? !(item.width! <= WIDEST_SYMBOL) : item.kind !== 'left-out') return false;
  return (
    before?.kind === 'text' &&
    /\d\s?$/.test(before.text) &&
    after?.kind === 'text' &&
    /^\s?[\p{L}\d]/u.test(after.text)
  );
}

const endsLine = (item: Item): boolean =>
  item.kind === 'edge' && item.next !== 'space' && item.next !== 'gap';

/** A label with no words after it, such as a row's number or a box to tick, is content in itself. */
function isAlone(items: Item[], at: number): boolean {
  const next = items.at(at + 1);
  return !next || endsLine(next);
}

function picturesIn(items: Item[]): Picture[] {
  return items.flatMap((item) => {
    if (item.kind === 'table') return item.rows.flat().flatMap((cell) => picturesIn(cell.items));
    return item.kind === 'text-box' ? picturesIn(item.items) : item.kind === 'picture' ? item : [];
  });
}

class Writer {
  readonly layout = new TextLayout();
  /** Why the first picture or document inside it could not be read. */
  failure: string | undefined;
  hasPictures = false;
  readonly #embedded: ReadEmbedded | undefined;
  readonly #leastScanWidth: number;
  readonly #written = new Set<unknown>();
  #pages = 0;
  #isInMargin = false;
  #isShaded = false;

  constructor({ items, pageWidth }: WordDocument, embedded?: ReadEmbedded) {
    this.#embedded = embedded;
    this.#leastScanWidth = hasWords(items) ? LEAST_SHARE_OF_PAGE * pageWidth : 0;
    const scans = picturesIn(items).filter(({ width = 0 }) => width >= this.#leastScanWidth);
    checkPageCount(new Set(scans.map(({ key }) => key)).size);
  }

  async write(items: Item[], allRemoved?: Removal): Promise<void> {
    const { layout } = this;
    // What is anchored inside a paragraph follows it, so that it cuts no sentence in two.
    const floating: [Item, Removal | undefined][] = [];
    let isInParagraph = false;
    const wasShaded = this.#isShaded;
    this.#isShaded ||= items.some(({ kind }) => kind === 'backdrop');
    for (const [at, item] of items.entries()) {
      isInParagraph ||= item.kind === 'label' ? item.text !== '' : item.kind === 'box' || isWords(item);
      if (item.kind === 'backdrop') continue;
      const own = item.removed === 'struck' && !STRUCK_WITH_TEXT.has(item.kind) ? undefined : item.removed;
      const removed = allRemoved ?? own;
      if (!removed && standsInDose(items, at)) layout.write(UNKNOWN_SYMBOL);
      if (item.kind === 'text' && (item.isTiny || (item.isWhite && !this.#isShaded)) && !removed)
        this.#writeUnseen(item.text);
      else if (item.kind === 'text') layout.write(item.text, { ...item, removed });
      else if (item.kind === 'label' && isAlone(items, at))
        layout.write(item.text.trim(), { font: item.font, removed });
      else if (item.kind === 'label') layout.listLabel(removed ? '' : item.text, item.font);
      else if (item.kind === 'edge') {
        if (item.next !== 'gap') layout.listLabel('');
        layout[item.next]();
        if (!endsLine(item)) continue;
        isInParagraph = false;
        for (const held of floating.splice(0)) await this.#writePart(...held);
      } else if (isInParagraph && (item.kind === 'text-box' || item.kind === 'picture'))
        floating.push([item, removed]);
      else await this.#writePart(item, removed);
    }
    layout.listLabel('');
    for (const held of floating) await this.#writePart(...held);
    this.#isShaded = wasShaded;
  }

  /** White or tiny text still takes up room, so its spaces stay and its neighbours are apart. */
  #writeUnseen(text: string): void {
    for (const [at, part] of text.split(/(\s+)/).entries()) {
      if (at % 2 === 1) this.layout.write(part);
      else if (part !== '') {
        this.layout.write(part, { removed: 'hidden' });
        this.layout.gap();
      }
    }
  }

  async #writePart(item: Item, removed: Removal | undefined): Promise<void> {
    const { layout } = this;
    if (item.kind === 'table') return this.#writeTable(item, removed);
    if (item.kind === 'text-box') {
      layout.endLine();
      // A shape may be filled, or lie over another.
      await this.write([{ kind: 'backdrop' }, ...item.items], removed);
      return layout.endLine();
    }
    if (item.kind === 'header' || item.kind === 'footer') {
      layout.startMargin(item.kind);
      this.#isInMargin = true;
      await this.write(item.items, removed);
      this.#isInMargin = false;
      return layout.endAside();
    }
    // Whatever else was removed is counted as a passage.
    if (removed) return item.kind === 'remark' ? undefined : layout.write('*', { removed });
    if (item.kind === 'box') layout.checkBox(item.isTicked);
    else if (item.kind === 'remark') layout.omissions.remark(item.line);
    else if (item.kind === 'comment') layout.omissions.leaveOut('comment');
    else if (item.kind === 'equation') {
      if (/^\d/.test(item.text)) layout.gap();
      layout.write(item.text);
      if (/\d$/.test(item.text)) layout.gap();
    } else if (item.kind === 'left-out') {
      layout.omissions.leaveOut(item.noun);
      layout.gap();
    } else if (item.kind === 'picture') await this.#writePicture(item);
    else if (item.kind === 'document') {
      if (this.#isNew(item.key)) await this.#embed('inserted document', item.read);
    } else if (item.kind === 'footnote') {
      layout.footnoteMark(item.items);
      if (!this.#isNew(item.items)) return;
      layout.startFootnote(item.items);
      await this.write(item.items);
      layout.endAside();
    }
  }

  async #writeTable({ rows, grid }: Item & { kind: 'table' }, removed: Removal | undefined): Promise<void> {
    const { layout } = this;
    const columns = columnsAt(rows, grid);
    layout.startTable();
    for (const cells of rows) {
      let filled = 0;
      for (const cell of cells) {
        const [first, end] = [columns.get(cell.left)!, columns.get(cell.right)!];
        if (first > filled) layout.startCell({ columns: first - filled });
        layout.startCell({ columns: end - first });
        filled = end;
        await this.write(cell.items, removed ?? cell.removed);
      }
      layout.endRow();
    }
    layout.endTable();
  }

  async #writePicture({ key, width, height, isCropped, bytes }: Picture): Promise<void> {
    if (Math.min(width || Infinity, height || Infinity) < LEAST_TWIPS || !this.#isNew(key)) return;
    this.hasPictures = true;
    const embedded = this.#embedded;
    const data = embedded && !this.#isInMargin && (width ?? 0) >= this.#leastScanWidth && (await bytes());
    const type = data && SCAN_TYPES.find(([start]) => start.test(data.toString('hex', 0, 4)))?.[1];
    if (!type) return this.layout.omissions.leaveOut('picture');
    if ((await this.#embed('picture', () => embedded(data, type))) && isCropped)
      this.layout.omissions.remark('A picture that the document crops was read whole.');
  }

  async #embed(noun: string, read: () => Promise<NoteText>): Promise<boolean> {
    try {
      const { text, pages } = await read();
      // A picture comes with its number, by which the report names it.
      const numbered = pages?.map((page) => ({
        ...page,
        number: (this.#pages = Math.max(this.#pages + 1, page.number)),
      }));
      this.layout.embed({ text, pages: numbered });
      return true;
    } catch (error) {
      if (!(error instanceof UserError && error.code === 'bad-input')) throw error;
      this.failure ??= error.message;
      this.layout.omissions.leaveOut(noun);
      this.layout.omissions.remark(`One ${noun} or more could not be read. ${error.message}`);
      return false;
    }
  }

  #isNew(key: unknown): boolean {
    return this.#written.size < this.#written.add(key).size;
  }
}

export async function documentText(
  document: WordDocument,
  remark: Remark,
  embedded?: ReadEmbedded,
): Promise<NoteText> {
  const writer = new Writer(document, embedded);
  await writer.write(document.items);
  const note = writer.layout.finish(remark);
  if (note.text.trim() === '' && !note.pages) {
    if (writer.failure) refuse(`It has no text of its own. ${writer.failure}`);
    if (writer.hasPictures) refuse('It has no text, and only pictures that Chartmark cannot read.');
  }
  return { ...note, text: note.text.toWellFormed() };
}
