// Walks the groups of an RTF document, and gathers what its author saw.
import { notUnderstood } from '../layout/omissions.ts';
import { symbolFontOf, UNKNOWN_SYMBOL, withSymbols } from '../layout/symbols.ts';
import type { TextStyle } from '../layout/text-layout.ts';
import {
  dropOwnMark,
  isWords,
  LETTER_WIDTH,
  mayHideSymbols,
  UNKNOWN_FONT,
  type Item,
} from '../word/items.ts';
import type { WordDocument } from '../word/write.ts';
import { CHARACTERS, PARAGRAPH_ENDS, SEEN_GROUPS, UNSEEN_GROUPS } from './destinations.ts';
import { Flow } from './flow.ts';
import { applyCharacterWord, styleOf, type CharacterFormat, type ParagraphFormat } from './format.ts';
import { Header, SYMBOL_CHARSET } from './header.ts';
import {
  contentOf,
  equationItems,
  formDataOf,
  isColoured,
  objectItems,
  pictureOf,
  shapeItems,
  type GroupReader,
} from './objects.ts';
import { oldNumberingOf, type OldNumbering } from './old-lists.ts';
import {
  destinationOf,
  END,
  groupsIn,
  isControl,
  settingsIn,
  UNICODE,
  type Control,
  type Group,
} from './parse.ts';

interface State {
  header: Header;
  flow: Flow;
  direct: CharacterFormat;
  /** Writers should repeat a style's formatting in the text, but not all do. */
  paragraphStyle?: CharacterFormat;
  characterStyle?: CharacterFormat;
  paragraph: ParagraphFormat;
  /** How many characters follow each `\u`, for readers that do not know it. */
  fallback: number;
  isAfterEnd?: boolean;
}

const CODE_PAGES = new Map([
  ['mac', 10000],
  ['pc', 437],
  ['pca', 850],
]);
const LONGEST_OWN_MARK = 3;

const formatOf = (state: State): CharacterFormat => ({
  ...state.paragraphStyle,
  ...state.characterStyle,
  ...state.direct,
});

const isWhiteOnWhite = (format: CharacterFormat, { header, paragraph }: State): boolean =>
  header.isWhite(format.cf) &&
  !format.chshdng &&
  !paragraph.shading &&
  ![format.cb, format.chcbpat, format.highlight || undefined, paragraph.cbpat].some((place) =>
    header.isColoured(place),
  );

/** Two letters together, in something that is not a run of hex digits. */
const holdsWords = (group: Group): boolean =>
  group.some((node) => {
    if (Array.isArray(node)) return !UNSEEN_GROUPS.has(destinationOf(node) ?? '') && holdsWords(node);
    if (isControl(node)) return node.word === 'u' || node.word === UNICODE;
    return /[a-z\xC0-\xFF]{2}/i.test(node) && /[^\s\da-f]/i.test(node);
  });

export class RtfReader {
  readonly #settings = new Map<string, number>();
  readonly #margins: [word: string, Item][] = [];
  readonly #remarks = new Set<string>();
  #footnotes = 0;
  #hasBackground = false;

  read(root: Group): WordDocument {
    const flow = new Flow();
    this.#walk(root, { header: new Header(), flow, direct: {}, paragraph: { depth: 0 }, fallback: 1 }, true);
    const items = flow.finish();
    // Those of the first page and of left pages stay in the file when they are switched off.
    for (const [word, margin] of this.#margins) {
      const needed = { f: 'titlepg', l: 'facingp' }[word.slice('header'.length)];
      items.push(needed && !this.#settings.get(needed) ? { ...margin, removed: 'hidden' } : margin);
    }
    for (const line of this.#remarks) items.push({ kind: 'remark', line });
    if (this.#hasBackground) items.push({ kind: 'backdrop' });
    const sides = ['paperw', 'paperh'].map((side) => this.#settings.get(side) || LETTER_WIDTH);
    return { items, pageWidth: Math.min(...sides) };
  }

  #walk(group: Group, outer: State, isRoot = false): void {
    const state = { ...outer, direct: { ...outer.direct } };
    let [toSkip, maySkip] = [0, false];
    for (const [at, node] of group.entries()) {
      const skipped = toSkip;
      toSkip = 0;
      // Its numbering belongs to the paragraph around it.
      if (Array.isArray(node) && destinationOf(node) === 'pn')
        state.paragraph = { ...state.paragraph, numbering: this.#numberingOf(node, state) };
      else if (Array.isArray(node)) this.#walk(node, state);
      else if (typeof node === 'string') {
        const { header } = state;
        this.#addText(header.decode(node.slice(skipped), header.font(formatOf(state).font)), state);
      } else if (node.word === UNICODE) this.#addText(node.data!.slice(skipped), state);
      else if (node.word === 'u') {
        this.#addText(String.fromCharCode((node.param ?? 0) & 0xffff), state);
        toSkip = state.fallback;
      } else if (node.word === '*') maySkip = true;
      else {
        // A destination takes the rest of its group, but never the rest of the document.
        if (!isRoot && this.#readDestination(node.word, () => group.slice(at + 1), state)) return;
        if (!isRoot && maySkip && !SEEN_GROUPS.has(node.word)) {
          if (holdsWords(group.slice(at + 1)))
            this.#remarks.add(notUnderstood('a part of this RTF document that holds words'));
          return;
        }
        maySkip = false;
        this.#apply(node, state);
      }
    }
  }

  #apply(control: Control, state: State): void {
    const { word, param } = control;
    const { header, flow, paragraph } = state;
    if (applyCharacterWord(state.direct, control) || flow.applyTableWord(control, paragraph.depth)) return;
    if (CHARACTERS.has(word)) this.#addText(CHARACTERS.get(word)!, state);
    else if (PARAGRAPH_ENDS.has(word)) this.#endParagraph(state);
    else if (word === 'plain')
      Object.assign(state, { direct: {}, paragraphStyle: undefined, characterStyle: undefined });
    else if (word === 'pard') Object.assign(state, { paragraph: { depth: 0 }, paragraphStyle: undefined });
    else if (word === 's') state.paragraphStyle = header.style(word, param);
    else if (word === 'cs') state.characterStyle = header.style(word, param);
    else if (word === 'intbl') state.paragraph = { ...paragraph, depth: Math.max(1, paragraph.depth) };
    else if (word === 'itap') state.paragraph = { ...paragraph, depth: Math.max(0, param ?? 1) };
    else if (word === 'ls') state.paragraph = { ...paragraph, list: param };
    else if (word === 'ilvl') state.paragraph = { ...paragraph, level: param };
    else if (word === 'cbpat' || word === 'shading') state.paragraph = { ...paragraph, [word]: param };
    else if (/^(?:cl|tr)(?:cbpat|shdng)/.test(word)) {
      if (word.includes('shdng') ? param : header.isColoured(param))
        flow.shade(word.startsWith('cl') ? 'cell' : 'row');
    } else if (word === 'uc') state.fallback = Math.max(0, param ?? 0);
    else if (word === 'deff') header.defaultFont = param ?? 0;
    else if (word === 'ansicpg' || CODE_PAGES.has(word))
      header.codePage = CODE_PAGES.get(word) ?? (param || header.codePage);
    else if (word === 'chftn') flow.paragraph.push({ kind: 'text', text: '' });
    else if (word === END) state.isAfterEnd = true;
    else if (word === 'rtf') {
      // Some systems put whole documents inside or after each other, and each has its own fonts.
      if (flow.hasStarted && state.isAfterEnd) flow.endParagraph(0);
      Object.assign(state, { header: new Header(), direct: {}, fallback: 1, isAfterEnd: false });
    } else if (/^(?:titlepg|facingp|paper[wh])$/.test(word)) this.#settings.set(word, param ?? 1);
  }

  /** False for a word that starts no destination. */
  #readDestination(word: string, rest: () => Group, state: State): boolean {
    const { header, flow } = state;
    const add = (items: Item[]): void => {
      const { removed } = styleOf(formatOf(state));
      for (const item of items) this.#add({ ...item, removed: item.removed ?? removed }, state);
    };
    if (word === 'fonttbl') header.readFonts(rest());
    else if (word === 'colortbl') header.readColours(rest());
    else if (word === 'background') this.#hasBackground ||= isColoured(rest());
    else if (word === 'stylesheet') header.readStyles(rest());
    else if (word === 'listtable' || word === 'listoverridetable')
      header.readLists(rest(), (text, font) =>
        this.#readerIn({ ...state, direct: { font } }, true).textOf(contentOf(text)),
      );
    else if (word === 'listtext' || word === 'pntext') {
      const label = this.#readerIn(state, true).textOf(rest());
      this.#startParagraph(state, { kind: 'label', text: label });
    } else if (word === 'field') this.#readField(rest(), state);
    else if (word === 'footnote') this.#readFootnote(rest(), state);
    else if (word === 'upr') this.#walk(groupsIn(rest(), 'ud')[0] ?? rest(), state);
    else if (word === 'pict') add([pictureOf(rest())]);
    else if (word === 'shp' || word === 'shpgrp') add(shapeItems(rest(), this.#readerIn(state)));
    else if (word === 'object') add(objectItems(rest(), this.#readerIn(state)));
    else if (word === 'mmath' || word === 'moMath' || word === 'moMathPara')
      add(equationItems(rest(), this.#readerIn(state)));
    else if (word === 'dptxbxtext') add([{ kind: 'text-box', items: this.#readerIn(state).itemsOf(rest()) }]);
    else if (word === 'NeXTGraphic') add([{ kind: 'left-out', noun: 'picture' }]);
    else if (word === 'annotation') flow.paragraph.push({ kind: 'comment' });
    else if (/^(?:header|footer)[lrf]?$/.test(word)) {
      const kind = word.startsWith('header') ? 'header' : 'footer';
      this.#margins.push([word, { kind, items: this.#readerIn(state).itemsOf(rest()) }]);
    } else return UNSEEN_GROUPS.has(word);
    return true;
  }

  #numberingOf(group: Group, state: State): OldNumbering {
    return oldNumberingOf(group, (text, font) =>
      this.#readerIn({ ...state, direct: { font } })
        .textOf(contentOf(text))
        .replaceAll(UNKNOWN_SYMBOL, '•'),
    );
  }

  /** Another flow starts in the font of its place and, only if it `inherits`, with the rest of the formatting. */
  #readerIn(state: State, inherits = false): GroupReader {
    const { header, fallback } = state;
    const direct = inherits ? formatOf(state) : { font: formatOf(state).font };
    const itemsOf = (group: Group): Item[] => {
      const flow = new Flow();
      this.#walk(group, { header, flow, direct, paragraph: { depth: 0 }, fallback });
      return flow.finish();
    };
    const textOf = (group: Group): string =>
      itemsOf(group)
        .map((item) => (item.kind === 'text' && !item.removed ? withSymbols(item.text, item.font) : ''))
        .join('');
    return { itemsOf, textOf };
  }

  #readField(field: Group, state: State): void {
    const { fields } = state.flow;
    const code = groupsIn(field, 'fldinst').at(0);
    this.#startParagraph(state);
    fields.start(styleOf(formatOf(state)), formDataOf(field, this.#readerIn(state)));
    // Formatting may come before the code, and holds for the result too.
    this.#walk(
      [...field.slice(0, Math.max(0, field.findIndex(Array.isArray))).filter(isControl), contentOf(code)],
      state,
    );
    if (groupsIn(field, 'fldrslt').length > 0 || holdsWords(field)) fields.startResult();
    this.#walk(field, state);
    fields.end();
  }

  #readFootnote(note: Group, state: State): void {
    const { paragraph } = state.flow;
    const items = this.#readerIn(state).itemsOf(note);
    const before = paragraph.at(-1);
    const number = String(++this.#footnotes);
    // A mark that the author typed is ordinary raised text before the footnote.
    if (
      before?.kind === 'text' &&
      before.position === 'raised' &&
      before.text.length <= LONGEST_OWN_MARK &&
      !settingsIn(note).has('chftn')
    ) {
      const isMark = dropOwnMark(items, before.text) || before.text === number || !/\d/.test(before.text);
      if (isMark) paragraph.pop();
    }
    this.#add({ kind: 'footnote', items, removed: styleOf(formatOf(state)).removed }, state);
  }

  #addText(text: string, state: State): void {
    if (text === '') return;
    const format = formatOf(state);
    const { name, charset } = state.header.font(format.font);
    const style: TextStyle = { ...styleOf(format), font: name.trim() };
    const item: Item = {
      kind: 'text',
      text,
      ...style,
      isWhite: isWhiteOnWhite(format, state),
      isTiny: format.isTiny,
    };
    const isCode = state.flow.fields.isInCode;
    this.#add(item, state);
    if (isCode || !isWords(item)) return;
    if (charset === SYMBOL_CHARSET && !symbolFontOf(name) && mayHideSymbols(text, name.trim()))
      this.#add(UNKNOWN_FONT, state);
    if (state.isAfterEnd)
      this.#remarks.add(
        'Its RTF goes on after the brace that ends it. The text after that brace was read too.',
      );
  }

  #add(item: Item, state: State): void {
    if (item.removed !== 'deleted' && item.removed !== 'hidden') this.#startParagraph(state);
    state.flow.fields.add(item);
  }

  /** Most writers give a list's label as text. It is worked out for those that do not. */
  #startParagraph({ flow, header, paragraph: { list, level = 0, numbering } }: State, given?: Item): void {
    const old = flow.hasStarted ? undefined : flow.oldLists.next(numbering);
    const label = given ?? (flow.hasStarted || !list ? old : header.nextLabel(list, level));
    if (label) flow.paragraph.push(label);
    flow.hasStarted = true;
  }

  #endParagraph(state: State): void {
    const { flow, paragraph } = state;
    const { removed } = styleOf(formatOf(state));
    if (flow.fields.isInCode) return;
    if (removed === 'deleted' || removed === 'hidden') flow.paragraph.push({ kind: 'edge', next: 'space' });
    else flow.endParagraph(paragraph.depth);
  }
}
