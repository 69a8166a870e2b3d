// The number or bullet of each item of a list.
import type { Element } from 'domhandler';
import { roman } from '../word/lists.ts';
import { childrenOf, parentOf } from './tree.ts';

const TYPES = new Map(
  Object.entries({
    1: 'decimal',
    a: 'lower-alpha',
    A: 'upper-alpha',
    i: 'lower-roman',
    I: 'upper-roman',
    none: 'none',
  }),
);
const STYLE =
  /\b(?:none|disc|circle|square|decimal(?:-leading-zero)?|(?:lower|upper)-(?:alpha|latin|roman))\b/;

const alphabetic = (number: number): string =>
  number > 0 ? alphabetic(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26)) : '';

function labelOf(number: number, style: string): string {
  if (style === 'none') return '';
  if (!/decimal|-/.test(style)) return '•';
  if (style.startsWith('decimal') || number < 1 || number > 3999)
    return `${String(number).padStart(style.endsWith('zero') ? 2 : 1, '0')}.`;
  const letters = style.endsWith('roman') ? roman(number) : alphabetic(number);
  return `${style.startsWith('upper') ? letters.toUpperCase() : letters}.`;
}

function wholeNumber(value = ''): number | undefined {
  const number = parseInt(value);
  return Number.isSafeInteger(number) ? number : undefined;
}

/** Is given the items that are shown, in order. */
export class ListLabels {
  readonly #next = new Map<Element, number>();

  of(item: Element, listStyle: string | undefined): string {
    const list = parentOf(item) ?? item;
    const isReversed = 'reversed' in list.attribs;
    const number =
      wholeNumber(item.attribs.value) ??
      this.#next.get(list) ??
      wholeNumber(list.attribs.start) ??
      (isReversed ? childrenOf(list).filter(({ name }) => name === 'li').length : 1);
    this.#next.set(list, number + (isReversed ? -1 : 1));
    const style = STYLE.exec(listStyle ?? '')?.[0] ?? TYPES.get(item.attribs.type ?? list.attribs.type);
    return labelOf(number, style ?? (list.name === 'ol' ? 'decimal' : 'disc'));
  }

  /** The number that the item has just been given, in another style and between other signs, such as "()". */
  again(item: Element, listStyle: string, signs: string): string {
    const number = (this.#next.get(parentOf(item) ?? item) ?? 2) - 1;
    const label = labelOf(number, STYLE.exec(listStyle)?.[0] ?? 'decimal').replace(/\.$/, '');
    return signs.slice(0, -1) + label + signs.slice(-1);
  }
}
