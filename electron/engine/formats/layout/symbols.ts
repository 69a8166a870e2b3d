// The characters of fonts that draw something other than the letter that was typed.
import { codePoint } from 'dingbat-to-unicode';

export const EMPTY_BOX = '☐';
export const TICKED_BOX = '☒';
export const UNKNOWN_SYMBOL = '\uFFFD';

const each = (characters: string, meaning: string): [string, string][] =>
  Array.from(characters, (character) => [character, meaning]);
/** The fonts have many shapes of one sign, and most of those are in no other font. */
const COMMON_FORMS = new Map([
  ...each('🞏🞐❑❒🞎□⬜🞑🞒', EMPTY_BOX),
  ...each('⌧🗷🗹🗵☑⮽', TICKED_BOX),
  ...each('🗸', '✓'),
  ...each('🗶🗴🗙', '✗'),
  ...each('⚫∙🞄⦁🞟⬝', '•'),
  ...each('🡨🡸🡠🡐', '←'),
  ...each('🡪🡺🡢🡒', '→'),
  ...each('🡩🡹🡡🡑', '↑'),
  ...each('🡫🡻🡣🡓', '↓'),
  ...each('⮚', '➢'),
]);
/** Private-use codes that mean one thing in practice, for text that has lost its font. */
const USUAL_FONTS = new Map([
  ...each('\x20\x2B\x2D\x3C\x3D\x3E\x44\x61\x62\x67\x6D\xA3\xAD\xAE\xAF\xB0\xB1\xB3\xB4\xB7\xBB', 'Symbol'),
  ...each('\x6F\x71\x76\x78\xA7\xA8\xD8\xE0\xFB\xFC\xFD\xFE', 'Wingdings'),
]);
const FONT_NAME =
  /^(?:[a-z]{6}\+)?(?:(symbol|standardsymbols?)|(wingdings[23]?|webdings))(?:mt|ps|psmt|l|std)?(?:regular|bold|italic|medium)*$/;

/** The symbol font that goes by this name in a document or a PDF, if any does. */
export function symbolFontOf(name: string | undefined): string | undefined {
  if (!name || !/symbol|dings/i.test(name)) return undefined;
  const [, symbol, dingbats] = FONT_NAME.exec(name.toLowerCase().replace(/[\s,'"-]/g, '')) ?? [];
  return symbol ? 'Symbol' : dingbats?.replace(/\d/, ' $&');
}

/** How Word stores the character at this place in a symbol font. */
export const privateUse = (code: number): string => String.fromCharCode(0xf000 | (code & 0xff));

/** In the Symbol font, "m" is the μ of "μg". A private-use code that cannot be told becomes `UNKNOWN_SYMBOL`. */
export function withSymbols(text: string, fontName?: string): string {
  const font = symbolFontOf(fontName);
  // A micro sign is meant as one, whatever the font has in its place.
  return text.replace(font ? /[!-~\xA1-\xB4\xB6-\xFF\uF020-\uF0FF]/g : /[\uF020-\uF0FF]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    const typeface = font ?? USUAL_FONTS.get(String.fromCharCode(code));
    const symbol = typeface && codePoint(typeface, code)?.string;
    return symbol ? (COMMON_FORMS.get(symbol) ?? symbol) : UNKNOWN_SYMBOL;
  });
}
