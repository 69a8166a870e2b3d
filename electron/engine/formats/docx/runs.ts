// The characters of a run.
import { textIn, type XmlElement } from '../documents/xml.ts';
import { privateUse, symbolFontOf } from '../layout/symbols.ts';
import { mayHideSymbols, UNKNOWN_FONT, type Item } from '../word/items.ts';
import { attribute } from './elements.ts';
import type { RunStyle } from './styles.ts';

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

/** Undefined for an element that is not text. `symbolFonts` are those that the file declares as such. */
export function textItems(
  element: XmlElement,
  style: RunStyle,
  symbolFonts: Set<string>,
): Item[] | undefined {
  const { name } = element;
  const { position, removed, font, otherFont, isWhite, isTiny } = style;
  const inFont = (text: string, own = ''): Item[] => [
    { kind: 'text', text, position, removed, isWhite, isTiny, font: own },
    ...(symbolFonts.has(own) && !symbolFontOf(own) && mayHideSymbols(text, own)
      ? [{ ...UNKNOWN_FONT, removed }]
      : []),
  ];
  if (CHARACTERS.has(name)) return inFont(CHARACTERS.get(name)!);
  if (name === 'sym' || name === 'symEx') {
    const [code, own] = [parseInt(attribute(element, 'char') ?? '', 16), attribute(element, 'font') ?? font];
    if (!(code >= 0x20 && code <= 0x10ffff)) return [{ kind: 'left-out', noun: 'damaged symbol', removed }];
    return inFont(code <= 0xff && symbolFontOf(own) ? privateUse(code) : String.fromCodePoint(code), own);
  }
  if (name !== 't' && name !== 'delText') return undefined;
  // Word shows a line feed in the XML as a space.
  const text = textIn(element).replaceAll('\n', ' ');
  if (font === otherFont) return inFont(text, font);
  // A private-use code takes whichever of the fonts holds symbols.
  const fontOf = (part: string): string | undefined =>
    part[0] <= '~' || (part[0] >= '\uF000' && !symbolFontOf(otherFont)) ? font : otherFont;
  return (text.match(/[\t -~]+|[^\t -~]+/g) ?? []).flatMap((part) => inFont(part, fontOf(part)));
}
