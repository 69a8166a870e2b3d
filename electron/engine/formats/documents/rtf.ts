// The text of an RTF document, from the tokens that a library cuts it into.
import { finished } from 'node:stream/promises';
import { codePoint } from 'dingbat-to-unicode';
import iconv from 'iconv-lite';
import { Tokenize } from 'rtf-stream-parser';
import { MAX_DEPTH } from '../limits.ts';
import { refuse, refuseAsDamaged } from '../wording.ts';

interface Token {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}
const GROUP_START = 0;
const GROUP_END = 1;
const CONTROL = 2;

const allMeaning = (character: string, words: string[]): [string, string][] =>
  words.map((word) => [word, character]);
const CHARACTERS = new Map([
  ...allMeaning('\n', ['par', 'line', 'sect', 'page', 'row', 'nestrow', '\n', '\r']),
  ...allMeaning('\t', ['tab', 'cell', 'nestcell']),
  ...allMeaning(' ', ['emspace', 'enspace', 'qmspace']),
  ['~', '\u00A0'],
  ['_', '-'],
  ['lquote', '‘'],
  ['rquote', '’'],
  ['ldblquote', '“'],
  ['rdblquote', '”'],
  ['bullet', '•'],
  ['endash', '–'],
  ['emdash', '—'],
]);
/** Groups that are not the body of the document. One that starts with `\*` is not either. */
const NOT_TEXT =
  /^(?:\*|colortbl|stylesheet|info|pict|objdata|(?:header|footer)[lrf]?|fldinst|list(?:override)?table|filetbl|revtbl|annotation|xe|tc)$/;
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
};
const SYMBOLS = 2;
/** A font's name is looked at for every run of text, and no real one is longer. */
const LONGEST_FONT_NAME = 200;

interface Group {
  destination: 'text' | 'fonts' | 'none';
  font: number;
  isHidden: boolean;
  isDeleted: boolean;
  isRaised: boolean;
  /** How many characters follow each `\u`, for readers that do not know it. */
  fallback: number;
}

const OUTERMOST: Group = {
  destination: 'text',
  font: 0,
  isHidden: false,
  isDeleted: false,
  isRaised: false,
  fallback: 1,
};

class Reader {
  readonly parts: string[] = [];
  readonly groups: Group[] = [];
  isDone = false;
  readonly #fonts = new Map<number, { name: string; charset?: number }>();
  #codePage = 1252;
  #defaultFont = 0;
  /** Buffered until the next control word or brace, since a character can take two bytes. */
  #bytes: Buffer[] = [];
  #toSkip = 0;

  take({ type, word = '', param, data }: Token): void {
    const group = this.groups.at(-1);
    if (this.isDone || (!group && type !== GROUP_START)) return;
    const literal =
      type === CONTROL && /^[\\{}]$/.test(word) ? Buffer.from(word) : word === 'bin' ? undefined : data;
    if (literal) {
      this.#bytes.push(literal.subarray(this.#toSkip));
      this.#toSkip = Math.max(0, this.#toSkip - literal.length);
      return;
    }
    this.#flush();
    this.#toSkip = 0;
    if (type === CONTROL) this.#control(group!, word, param);
    else if (type === GROUP_END) this.isDone = this.groups.length === 1 || !this.groups.pop();
    else if (this.groups.length >= MAX_DEPTH)
      refuse(`Its RTF is nested more than ${MAX_DEPTH} deep, which is the limit.`);
    else this.groups.push({ ...(group ?? OUTERMOST) });
  }

  #control(group: Group, word: string, param: number | undefined): void {
    const character = CHARACTERS.get(word);
    if (character) this.#write(character);
    else if (NOT_TEXT.test(word)) group.destination = 'none';
    else if (word === 'fonttbl') group.destination = 'fonts';
    else if (word === 'f') group.font = param ?? 0;
    else if (word === 'deff') group.font = this.#defaultFont = param ?? 0;
    else if (word === 'fcharset') this.#fontOf(group).charset = param;
    else if (word === 'ansicpg') this.#codePage = param ?? this.#codePage;
    else if (word === 'mac') this.#codePage = 10000;
    else if (word === 'uc') group.fallback = Math.max(0, param || 0);
    else if (word === 'v') group.isHidden = param !== 0;
    else if (word === 'deleted') group.isDeleted = param !== 0;
    else if (word === 'super' || word === 'nosupersub') group.isRaised = word === 'super' && param !== 0;
    else if (word === 'plain')
      Object.assign(group, { font: this.#defaultFont, isHidden: false, isDeleted: false, isRaised: false });
    else if (word === 'u') {
      const code = (param ?? 0) & 0xffff;
      this.#write(
        (code >> 8 === 0xf0 ? this.#symbol(group, code & 0xff) : undefined) ?? String.fromCharCode(code),
      );
      this.#toSkip = group.fallback;
    }
  }

  #fontOf({ font }: Group): { name: string; charset?: number } {
    return this.#fonts.getOrInsert(font, { name: '' });
  }

  /** In the Symbol font, "m" is the μ of "μg". */
  #symbol(group: Group, code: number): string | undefined {
    const { name, charset } = this.#fontOf(group);
    const typeface = name.replace(/;.*/s, '').trim();
    return charset === SYMBOLS || typeface === 'Symbol' ? codePoint(typeface, code)?.string : undefined;
  }

  #flush(): void {
    const group = this.groups.at(-1);
    const bytes = Buffer.concat(this.#bytes);
    this.#bytes = [];
    if (!group || bytes.length === 0 || group.destination === 'none') return;
    const font = this.#fontOf(group);
    if (group.destination === 'fonts')
      return void (font.name = (font.name + bytes.toString('latin1')).slice(0, LONGEST_FONT_NAME));
    if (this.#symbol(group, 0x61))
      return this.#write(
        Array.from(bytes, (byte) => this.#symbol(group, byte) ?? String.fromCharCode(byte)).join(''),
      );
    const page = CODE_PAGES[font.charset ?? 0] ?? this.#codePage;
    const encoding = { 10000: 'macintosh', 65001: 'utf8' }[page] ?? `cp${page}`;
    this.#write(
      iconv.encodingExists(encoding)
        ? iconv.decode(bytes, encoding)
        : refuse(`Its code page, ${page}, is not one that Chartmark can read.`),
    );
  }

  #write(text: string): void {
    const { destination, isHidden, isDeleted, isRaised } = this.groups.at(-1)!;
    if (destination !== 'text' || isHidden || isDeleted) return;
    const isPower = isRaised && /^-?\d/.test(text) && /\d$/.test(this.parts.at(-1) ?? '');
    if (text === '\n' && this.parts.at(-1) === '\t') this.parts.pop();
    this.parts.push(isPower ? `^${text}` : text);
  }
}

export async function rtfText(bytes: Buffer): Promise<string> {
  const reader = new Reader();
  const tokens = new Tokenize();
  tokens.on('data', (token: Token) => {
    try {
      reader.take(token);
    } catch (error) {
      tokens.destroy(error as Error);
    }
  });
  await finished(tokens.end(bytes)).catch((error) => refuseAsDamaged(error, 'Its RTF is damaged.'));
  if (!reader.isDone) refuse('Its RTF is damaged or cut short.');
  return reader.parts.join('').toWellFormed().trimEnd();
}

/** For a document that came as text, in a table's cell or a message. Its own letters are written as RTF would. */
export function rtfTextOf(rtf: string): Promise<string> {
  return rtfText(Buffer.from(rtf.replace(/[\u0080-\uFFFF]/g, (unit) => `{\\uc0\\u${unit.charCodeAt(0)}}`)));
}
