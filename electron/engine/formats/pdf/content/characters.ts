// What each glyph stands for: symbol fonts, ligatures, and fonts that do not say.
import {
  EMPTY_BOX,
  privateUse,
  symbolFontOf,
  TICKED_BOX,
  UNKNOWN_SYMBOL,
  withSymbols,
} from '../../layout/symbols.ts';
import type { Font, Glyph } from './glyphs.ts';

/** Unicode's block of dingbats follows the font, but for the signs that it already had. */
const ZAPF_ELSEWHERE: Record<number, string> = {
  0x25: '☎',
  0x2a: '☛',
  0x2b: '☞',
  0x48: '★',
  0x6c: '●',
  0x6e: '■',
  0x73: '▲',
  0x74: '▼',
  0x75: '◆',
  0x77: '◗',
  0xd5: '→',
  0xd6: '↔',
  0xd7: '↕',
};
/** The Symbol font has none of these, so they are its codes. Any other sign has been translated already. */
const CODES = /[A-Za-z¡-«\xAD¯²-´¶¸-ÖØ-öø-þ]/g;
const MEANINGLESS = /[\p{Cc}\p{Co}\uFFFD-\uFFFF]/u;
/** A font with fewer glyphs on a page is more likely one of symbols than the page's text. */
const LEAST_GARBLED = 8;

function zapfDingbat(character: string): string {
  const code = character.charCodeAt(0) & (/\p{Co}/u.test(character) ? 0xff : 0xffff);
  if (code > 0xfe) return character;
  if (code >= 0xac && code <= 0xb5) return String.fromCharCode(0x2460 + code - 0xac);
  return ZAPF_ELSEWHERE[code] ?? String.fromCharCode(code + (code < 0x80 ? 0x26e0 : 0x26c0));
}

function meaningOf({ text, run: { font }, isUnmapped }: Glyph): string {
  if (/dingbats/i.test(font.name)) return Array.from(text, zapfDingbat).join('');
  const coded = text.replace(CODES, (code) => privateUse(code.charCodeAt(0)));
  // LibreOffice draws both Symbol and Wingdings with this font, and gives the codes that were typed.
  if (/opensymbol/i.test(font.name))
    return coded.replace(/[\uF020-\uF0FF]/g, (code) =>
      withSymbols(code).replace(UNKNOWN_SYMBOL, withSymbols(code, 'Symbol')),
    );
  if (symbolFontOf(font.name) !== 'Symbol' || isUnmapped) return withSymbols(text, font.name);
  return coded.replace(/[\uF020-\uF0FF]/g, (code) => withSymbols(code, font.name)).replace('µ', 'μ');
}

/** Many fonts that give no map use the codes of ASCII. Others number their glyphs in any order. */
function readsAsText(glyphs: Glyph[]): boolean {
  const text = glyphs.map(({ text }) => text).join('');
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const letters = count(/[a-z]/gi);
  if (count(/[a-z\d.,:/()-]/gi) < 0.9 * text.length) return false;
  const hasSpaces = glyphs.some(({ spaces }) => spaces > 0);
  return letters < 12 ? hasSpaces || count(/[a-z]/g) > 1 : count(/[aeiou]/gi) > 0.28 * letters;
}

/** Gives each glyph its characters, and returns those of fonts whose text is garbage. */
export function decode(glyphs: Glyph[]): Set<Glyph> {
  const garbled = new Set<Glyph>();
  for (const [font, own] of Map.groupBy<Font, Glyph>(glyphs, ({ run }) => run.font)) {
    const isSymbols = /dingbats|opensymbol/i.test(font.name) || symbolFontOf(font.name);
    const unmapped = isSymbols ? [] : own.filter(({ isUnmapped }) => isUnmapped);
    const isTrusted = unmapped.length > own.length / 2 && readsAsText(unmapped);
    for (const glyph of own) {
      if (/^[!-~]$/.test(glyph.text) && !glyph.isUnmapped && !isSymbols) continue;
      const text = meaningOf(glyph).replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize('NFKC'));
      const isUnknown = MEANINGLESS.test(text) || (glyph.isUnmapped && !isSymbols && !isTrusted);
      glyph.text = isUnknown
        ? UNKNOWN_SYMBOL
        : text
            .replace(/[❏❐❑❒]/, EMPTY_BOX)
            .replace('☑', TICKED_BOX)
            .replace('\u00AD', '-');
    }
    const unknown = own.filter(({ text }) => text === UNKNOWN_SYMBOL);
    // Bullets are one or two signs, however many there are.
    const isVaried =
      new Set(unknown.map((glyph) => Math.round((50 * (glyph.right - glyph.left)) / glyph.run.size))).size >
      2;
    const isMost =
      unknown.length >= 0.3 * own.length &&
      ((unknown.length >= LEAST_GARBLED && isVaried) || unknown.length > glyphs.length / 2);
    if (isMost && !isSymbols) for (const glyph of own) garbled.add(glyph);
  }
  return garbled;
}
