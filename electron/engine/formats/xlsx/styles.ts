// What a workbook's styles do to the meaning of its cells.
import { format, isDateFormat } from 'numfmt';
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';
import { symbolFontOf } from '../layout/symbols.ts';
import type { TextStyle } from '../layout/text-layout.ts';
import { momentOf } from '../tables/day-numbers.ts';
import { isNearlyWhite } from '../word/items.ts';
import { isTrue } from './parts.ts';

/** The number formats that a workbook need not spell out. */
const BUILT_IN_DATES = /^(?:1[4-7]|22|2[7-9]|3[016]|5[0-8])$/;
const BUILT_IN_TIMES = /^(?:1[89]|2[01])$/;
const POSITIONS = new Map<string | undefined, TextStyle['position']>([
  ['superscript', 'raised'],
  ['subscript', 'lowered'],
]);

export interface CellStyle {
  /** Undefined where the text is shown as it is stored. */
  font?: TextStyle;
  isWhite?: boolean;
  isFilled?: boolean;
  hidesText?: boolean;
  hidesNumbers?: boolean;
  /** A number as it is read, and as it tells its row from others. */
  number(value: string): { shown: string; stored: string };
}

export const PLAIN_STYLE: CellStyle = { number: (stored) => ({ shown: stored, stored }) };

/** White is the first colour of a theme, and the second and tenth of the old palette. */
export function isWhite(colour: XmlElement | undefined): boolean {
  const { rgb, theme, indexed, tint } = colour?.attributes ?? {};
  if (Number(tint) < 0) return false;
  if (rgb) return /^[\da-f]{6,8}$/i.test(rgb) && isNearlyWhite([...Buffer.from(rgb.slice(-6), 'hex')]);
  return theme === '0' || indexed === '1' || indexed === '9';
}

function isColoured(fill: XmlElement): boolean {
  const pattern = elementAt(fill, 'patternFill');
  const { patternType = 'none' } = pattern?.attributes ?? {};
  if (!pattern) return elementAt(fill, 'gradientFill') !== undefined;
  return patternType !== 'none' && !(patternType === 'solid' && isWhite(elementAt(pattern, 'fgColor')));
}

/** From a style's `font` or a run's `rPr`. */
export function fontOf(properties: XmlElement | undefined): TextStyle | undefined {
  const valueOf = (name: string): string | undefined => elementAt(properties, name)?.attributes.val;
  const isStruck = elementAt(properties, 'strike') && isTrue(valueOf('strike') ?? '1');
  const position = POSITIONS.get(valueOf('vertAlign'));
  const font = symbolFontOf(valueOf('name') ?? valueOf('rFont'));
  return isStruck || position || font
    ? { position, font, removed: isStruck ? 'struck' : undefined }
    : undefined;
}

/** A date or a time is written in full, and a number that is padded with zeros, as an id is, keeps them. */
function numberWriter(id: string, code: string | undefined, firstDay: number): CellStyle['number'] {
  if (!code && BUILT_IN_TIMES.test(id)) return (stored) => ({ shown: momentOf(+stored, firstDay), stored });
  if (code ? isDateFormat(code) : BUILT_IN_DATES.test(id))
    return (value) => ({
      shown: momentOf(Number(value), firstDay),
      stored: format('yyyy-mm-dd', Number(value) + firstDay, { throws: false }),
    });
  if (!/^0[0\\ -]+$/.test(code ?? '')) return PLAIN_STYLE.number;
  return (value) => {
    const padded = format(code!, Number(value), { throws: false, nbsp: false });
    return { shown: padded, stored: padded };
  };
}

export function cellStyles(styles: XmlElement | undefined, firstDay: number): CellStyle[] {
  const codes = new Map(
    elementsOf(elementAt(styles, 'numFmts'), 'numFmt').map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  const fonts = elementsOf(elementAt(styles, 'fonts'), 'font');
  const fills = elementsOf(elementAt(styles, 'fills'), 'fill').map(isColoured);
  return elementsOf(elementAt(styles, 'cellXfs'), 'xf').map(
    ({ attributes: { numFmtId = '', fontId, fillId } }) => {
      const code = codes.get(numFmtId);
      // The sections of a format are for positive numbers, negative ones, zero and text.
      const sections = code?.replaceAll('""', '').split(';') ?? [];
      return {
        font: fontOf(fonts[Number(fontId ?? 0)]),
        isWhite: isWhite(elementAt(fonts[Number(fontId ?? 0)], 'color')),
        isFilled: fills[Number(fillId ?? 0)],
        hidesText: sections.length === 4 && sections[3] === '',
        hidesNumbers: sections.length > 1 && sections[0] === '',
        number: numberWriter(numFmtId, code, firstDay),
      };
    },
  );
}

/** The numbers of the formats that strike out a cell when a rule applies them. */
export const strikingFormats = (styles: XmlElement | undefined): Set<number> =>
  new Set(
    elementsOf(elementAt(styles, 'dxfs'), 'dxf').flatMap((own, at) =>
      fontOf(elementAt(own, 'font'))?.removed ? at : [],
    ),
  );
