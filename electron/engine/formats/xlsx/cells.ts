// A cell as its author saw it. It gives its stored value, and a formula is never worked out.
import { elementAt, elementsOf, textIn, type XmlElement } from '../documents/xml.ts';
import { TextLayout, type TextStyle } from '../layout/text-layout.ts';
import { refuse } from '../wording.ts';
import { DAMAGED, isTrue } from './parts.ts';
import { fontOf, isWhite, PLAIN_STYLE, type CellStyle } from './styles.ts';

const STRUCK = 'Words that are struck out were left out.';
const WHITE = 'Words that are white on white were left out.';
const HIDDEN = 'A cell that is hidden by its number format was left out.';
const ERROR = 'A cell that shows an error, such as #N/A, was left out.';
const NO_RESULT =
  'A formula whose result is not stored was left out. Open the workbook in a spreadsheet program, and save it again.';
const PRIVATE_USE = /[\uF020-\uF0FF]/;

/** A run with no properties has its cell's font, and is a string. */
type Run = string | { text: string; font: TextStyle | undefined; isWhite?: boolean };
export type RichText = string | Run[];

export interface Cell {
  shown: string;
  /** Before any formatting is heeded. */
  stored: string;
  /** All of it is white on white. */
  isWhite?: boolean;
  /** Lines for the report. */
  losses?: string[];
}

/** With the characters that XML cannot hold. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Without its phonetic hints, which only repeat it. */
export function richTextOf(holder: XmlElement | undefined): RichText {
  const textOf = (own: XmlElement | undefined): string => unescaped(textIn(elementAt(own, 't')));
  const runs = elementsOf(holder, 'r').map((run): Run => {
    const properties = elementAt(run, 'rPr');
    return properties
      ? { text: textOf(run), font: fontOf(properties), isWhite: isWhite(elementAt(properties, 'color')) }
      : textOf(run);
  });
  return runs.length > 0 ? [textOf(holder), ...runs] : textOf(holder);
}

function textCell(text: RichText, style: CellStyle): Cell {
  if (typeof text === 'string' && !style.font && !style.isWhite && !PRIVATE_USE.test(text))
    return { shown: text, stored: text };
  const runs = [text].flat().map((run) => (typeof run === 'string' ? { ...style, text: run } : run));
  const stored = runs.map((run) => run.text).join('');
  const worded = runs.filter((run) => /\S/.test(run.text));
  const white = new Set(style.isFilled ? [] : worded.filter((run) => run.isWhite));
  if (white.size > 0 && white.size === worded.length) return { shown: stored, stored, isWhite: true };
  if (white.size === 0 && !runs.some(({ font }) => font) && !PRIVATE_USE.test(stored))
    return { shown: stored, stored };
  const layout = new TextLayout();
  for (const run of runs) {
    if (white.has(run)) layout.space();
    else layout.write(run.text.replace(/\r+\n?/g, '\n'), run.font);
  }
  const losses = white.size > 0 ? [WHITE] : [];
  const shown = layout.finish((line) => losses.push(line.startsWith('Left out') ? STRUCK : line)).text;
  return { shown, stored, losses };
}

/** A note that starts with "=" or "-" is taken for a formula when it is typed or pasted. */
function isTypedText(error: string, formula: string): boolean {
  return error === '#NAME?' && !/^[\w.]+\(|^\$?[A-Z]{1,3}\$?\d|^[\w']+!|^\w+$/.test(formula);
}

export function cellOf(cell: XmlElement, styles: CellStyle[], strings: RichText[]): Cell {
  const { t: type = 'n', s = '0' } = cell.attributes;
  const style = styles[Number(s)] ?? PLAIN_STYLE;
  const [result, formula] = [elementAt(cell, 'v'), elementAt(cell, 'f')];
  const value = textIn(result);
  const lost = (stored: string, loss: string): Cell => ({ shown: '', stored, losses: stored ? [loss] : [] });

  if (type !== 'inlineStr' && value === '')
    return {
      shown: '',
      stored: '',
      losses: formula && !(result && type === 'str') ? [NO_RESULT] : undefined,
    };
  if (type === 'e') {
    const stored = formula ? `=${textIn(formula)}` : value;
    return formula && isTypedText(value, textIn(formula)) ? textCell(stored, style) : lost(stored, ERROR);
  }
  if (type === 'n' || type === 'd' || type === 'b') {
    const own = type === 'n' ? style.number(value) : { shown: value, stored: value };
    if (type === 'b') own.shown = isTrue(value) ? 'TRUE' : 'FALSE';
    return style.font?.removed
      ? lost(own.stored, STRUCK)
      : style.hidesNumbers
        ? lost(own.stored, HIDDEN)
        : own;
  }
  const own =
    type === 'inlineStr'
      ? textCell(richTextOf(elementAt(cell, 'is')), style)
      : type === 's'
        ? textCell(strings[Number(value)] ?? refuse(DAMAGED), style)
        : { ...textCell(unescaped(value), style), stored: value };
  return style.hidesText ? lost(own.stored, HIDDEN) : own;
}
