// What an RTF document defines before its text: fonts, styles and lists.
import iconv from 'iconv-lite';
import { privateUse, symbolFontOf } from '../layout/symbols.ts';
import { isNearlyWhite, type Item } from '../word/items.ts';
import { LEVELS, ListCounter, type Level } from '../word/lists.ts';
import { refuse } from '../wording.ts';
import { applyCharacterWord, type CharacterFormat } from './format.ts';
import { groupsIn, isControl, settingsIn, type Group } from './parse.ts';

export interface Font {
  name: string;
  charset?: number;
  codePage?: number;
}

export const SYMBOL_CHARSET = 2;
/** Code pages by a font's `\fcharset`. */
const CODE_PAGES: Partial<Record<number, number>> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
  254: 437,
  255: 850,
};
const ENCODINGS: Partial<Record<number, string>> = { 10000: 'macintosh', 65001: 'utf8' };
/** A font's name is looked at for every run of text, and no real one is longer. */
const LONGEST_FONT_NAME = 200;
/** Styles may be based on each other in a cycle. */
const LONGEST_CHAIN = 30;
/** By `\levelnfc`. */
const NUMBER_FORMATS: Partial<Record<number, string>> = {
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  5: 'ordinal',
  22: 'decimalZero',
  23: 'bullet',
  255: 'none',
};

export class Header {
  codePage = 1252;
  defaultFont = 0;
  readonly #fonts = new Map<number, Font>();
  /** Undefined is the automatic colour, which is black for text and none behind it. */
  #colours: (number[] | undefined)[] = [];
  readonly #styles = new Map<string, { format: CharacterFormat; base?: number }>();
  readonly #lists = new Map<number | undefined, { levels: Level[]; counter: ListCounter }>();
  readonly #listIds = new Map<number | undefined, number | undefined>();

  font(number = this.defaultFont): Font {
    return this.#fonts.get(number) ?? { name: '' };
  }

  decode(bytes: string, { name, charset = 0, codePage }: Font): string {
    if (!/[\x80-\xFF]/.test(bytes)) return bytes;
    if (symbolFontOf(name)) return bytes.replace(/[\x80-\xFF]/g, (byte) => privateUse(byte.charCodeAt(0)));
    const page = codePage || CODE_PAGES[charset] || this.codePage;
    const encoding = ENCODINGS[page] ?? `cp${page}`;
    if (!iconv.encodingExists(encoding))
      refuse(`Its code page, ${page}, is not one that Chartmark can read.`);
    return iconv.decode(Buffer.from(bytes, 'latin1'), encoding);
  }

  /** Each font may have a group of its own, or they may all be in one. */
  readFonts(table: Group, font: Font = { name: '' }): void {
    let isNamed = false;
    for (const node of table) {
      if (Array.isArray(node)) this.readFonts(node);
      else if (isControl(node)) {
        if (node.word === 'f') this.#fonts.set(node.param ?? 0, (font = { name: '' }));
        else if (node.word === 'fcharset') font.charset = node.param;
        else if (node.word === 'cpg') font.codePage = node.param;
        isNamed &&= node.word !== 'f';
      } else if (!isNamed) {
        font.name = (font.name + node.split(';', 1)[0]).slice(0, LONGEST_FONT_NAME);
        isNamed = node.includes(';');
      }
    }
  }

  readColours(table: Group): void {
    this.#colours = [];
    let channels: number[] | undefined;
    for (const node of table) {
      if (isControl(node) && /^(?:red|green|blue)$/.test(node.word)) (channels ??= []).push(node.param ?? 0);
      else if (typeof node === 'string')
        for (let ends = node.split(';').length - 1; ends > 0; ends--, channels = undefined)
          this.#colours.push(channels);
    }
  }

  isWhite(place = -1): boolean {
    const colour = this.#colours[place];
    return colour?.length === 3 && isNearlyWhite(colour);
  }

  isColoured(place = -1): boolean {
    return this.#colours[place] !== undefined && !this.isWhite(place);
  }

  readStyles(sheet: Group): void {
    for (const style of sheet.filter((node) => Array.isArray(node))) {
      const [format, settings] = [{}, settingsIn(style)];
      for (const node of style) if (isControl(node)) applyCharacterWord(format, node);
      const kind = ['cs', 'ts', 'ds'].find((word) => settings.has(word)) ?? 's';
      this.#styles.set(`${kind}${settings.get(kind) ?? 0}`, { format, base: settings.get('sbasedon') });
    }
  }

  style(kind: 's' | 'cs', number: number | undefined, depth = 0): CharacterFormat {
    const style = depth < LONGEST_CHAIN ? this.#styles.get(`${kind}${number}`) : undefined;
    return style ? { ...this.style(kind, style.base, depth + 1), ...style.format } : {};
  }

  readLists(table: Group, textOf: (group: Group, font: number | undefined) => string): void {
    for (const override of groupsIn(table, 'listoverride').map((group) => settingsIn(group)))
      this.#listIds.set(override.get('ls'), override.get('listid'));
    for (const list of groupsIn(table, 'list')) {
      const levels = groupsIn(list, 'listlevel')
        .slice(0, LEVELS)
        .map((level): Level => {
          const settings = settingsIn(level);
          // Its first character is its length, and a character below 9 stands for that level's number.
          const text = textOf(groupsIn(level, 'leveltext')[0] ?? [], settings.get('f'));
          const pattern = Array.from(text.slice(1, 1 + text.charCodeAt(0)), (own) =>
            own < '\t' ? `%${own.charCodeAt(0) + 1}` : own,
          );
          return {
            format: NUMBER_FORMATS[settings.get('levelnfc') ?? 0] ?? 'decimal',
            pattern: pattern.join(''),
            start: settings.get('levelstartat') ?? 1,
            font: this.font(settings.get('f')).name,
          };
        });
      this.#lists.set(settingsIn(list).get('listid'), { levels, counter: new ListCounter() });
    }
  }

  /** Counts a paragraph of the list that `\ls` names. */
  nextLabel(override: number, level: number): Item | undefined {
    const list = this.#lists.get(this.#listIds.get(override));
    return list?.counter.next(list.levels, level);
  }
}
