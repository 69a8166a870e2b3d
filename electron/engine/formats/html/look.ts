// How an element's words are shown: by its tag, its style and those of the elements around it.
import type { Element } from 'domhandler';
import type { TextStyle } from '../layout/text-layout.ts';
import { boxOf, type Box } from './boxes.ts';
import { pixelsOf, type Declared } from './declarations.ts';
import type { StyleSheets } from './style-sheets.ts';
import { hasClass, named, parentOf } from './tree.ts';

const PREFORMATTED = named('pre textarea listing xmp plaintext');
/** Pixels above or to the left of the page. */
const OFF_THE_PAGE = -900;
const WHITE = /^(?:white|#f{3}|#f{6}|rgba?\(255,? ?255,? ?255(?:, ?1)?\))$/;
const TRANSPARENT =
  /^(?:transparent|#\w{6}00|(?:rgb|hsl)a?\((?:[^,]+,){3} ?0(?:\.0*)?\)|(?:rgb|hsl)a?\(.*\/ ?0%?\))$/;

export interface Look extends Omit<TextStyle, 'removed'> {
  box: Box;
  /** Its children are laid out apart from each other. */
  isFlex?: boolean;
  /** No element inside it can undo `isCovered` or `strike`. */
  isCovered?: boolean;
  strike?: 'struck' | 'deleted';
  /** An element inside it can undo these three. */
  isInvisible?: boolean;
  isTiny?: boolean;
  colour?: 'transparent' | 'white';
  keeps?: 'spaces' | 'lines';
  listStyle?: string;
  /** It is the number or bullet that Word writes out before a list's item. */
  isLabel?: boolean;
  removed?: TextStyle['removed'];
}

export const PAGE_LOOK: Look = { box: 'block' };

const ownValue = (value: string | undefined): string | undefined =>
  value === 'inherit' || value === 'unset' ? undefined : value;

function isCovered(style: Declared): boolean {
  const isPlaced = /absolute|fixed|relative/.test(style.position ?? '');
  const offsets = [style['text-indent'], style['margin-left'], ...(isPlaced ? [style.left, style.top] : [])];
  const sizes = [style.height, style.width, style['max-height'], style['max-width']];
  return (
    /^(?:all|screen)/.test(style['mso-hide'] ?? '') ||
    pixelsOf(style.opacity) <= 0 ||
    style['content-visibility'] === 'hidden' ||
    offsets.some((offset) => pixelsOf(offset) < OFF_THE_PAGE) ||
    (/hidden|clip/.test(style.overflow ?? '') &&
      sizes.some((size) => pixelsOf(size) <= 1 && !size!.endsWith('%'))) ||
    (isPlaced && /^rect\((?:[01](?:px)?[, )]+){4}$/.test(style.clip ?? '')) ||
    /^inset\((?:50|100)%\)$/.test(style['clip-path'] ?? '') ||
    /\bscale[xy]?\(0[,)]/.test(style.transform ?? '')
  );
}

function strikeOf(element: Element, { 'text-decoration': decoration }: Declared): Look['strike'] {
  if (element.name === 'del' || hasClass(element, /^msoDel$/i)) return 'deleted';
  const isStruck =
    decoration?.includes('line-through') ?? (element.name === 's' || element.name === 'strike');
  return isStruck ? 'struck' : undefined;
}

function positionOf({ name, prev, parent }: Element, style: Declared, box: Box): Look['position'] {
  const shift = style['vertical-align'];
  const above =
    parent && 'name' in parent && prev && /^msu[pb]$/.test(parent.name) ? parent.name.slice(1) : name;
  if (shift === 'super' || shift === 'sub')
    return box === 'cell' ? undefined : shift === 'sub' ? 'lowered' : 'raised';
  // Many sheets put these two on the baseline, and then move them by other means.
  if (above === 'sup' || above === 'sub') return above === 'sub' ? 'lowered' : 'raised';
  if (box !== 'inline') return undefined;
  const isSmall =
    /small/.test(style['font-size'] ?? '') || /^(?:[4-8]\d%|0?\.[4-8]\d*em)$/.test(style['font-size'] ?? '');
  if (isSmall && /top$/.test(shift ?? '')) return 'raised';
  const rise =
    pixelsOf(shift) ||
    pixelsOf(style['mso-text-raise']) ||
    (style.position === 'relative' ? -pixelsOf(style.top) : 0);
  return rise >= 3 ? 'raised' : rise <= -3 ? 'lowered' : undefined;
}

function isTiny(size: string | undefined, parent: Look): boolean | undefined {
  if (!size) return parent.isTiny;
  if (/(?:\d%|\dem|\dex|er)$/.test(size)) return parent.isTiny || pixelsOf(size) <= 1;
  return /^[\d.]+(?:px|pt|rem)?$/.test(size) && pixelsOf(size) <= 1;
}

function keptOf({ name }: Element, spacing: string | undefined, parent: Look): Look['keeps'] {
  if (!spacing) return PREFORMATTED.has(name) ? 'spaces' : parent.keeps;
  return spacing === 'pre-line' ? 'lines' : /pre|break-spaces/.test(spacing) ? 'spaces' : undefined;
}

export class Looks {
  readonly #sheets: StyleSheets;
  /** False where the colour behind the text is not known. */
  readonly #isOnWhite: boolean;
  readonly #backed = new Map<Element, boolean>();

  constructor(sheets: StyleSheets, isWholePage: boolean) {
    this.#sheets = sheets;
    this.#isOnWhite = isWholePage && sheets.areWhole;
  }

  of(element: Element, style: Declared, parent: Look): Look {
    const isFont = element.name === 'font';
    const families = ownValue(style['font-family']) ?? (isFont ? element.attribs.face : undefined);
    const colour = ownValue(style.color) ?? (isFont ? element.attribs.color?.toLowerCase() : undefined);
    const visibility = ownValue(style.visibility);
    const box = boxOf(element, style, parent);
    const look: Look = {
      box,
      isFlex: /flex|grid/.test(style.display ?? ''),
      isCovered: parent.isCovered || box === 'none' || isCovered(style),
      strike: parent.strike ?? strikeOf(element, style),
      isInvisible: visibility ? /hidden|collapse/.test(visibility) : parent.isInvisible,
      isTiny: isTiny(ownValue(style['font-size']), parent),
      colour: !colour
        ? parent.colour
        : WHITE.test(colour)
          ? 'white'
          : TRANSPARENT.test(colour)
            ? 'transparent'
            : undefined,
      position:
        positionOf(element, style, box) ??
        (box === 'inline' || box === 'apart' ? parent.position : undefined),
      font: families ? families.split(',')[0] : parent.font,
      keeps: keptOf(element, ownValue(style['white-space']), parent),
      listStyle:
        ownValue(style['list-style-type']) ??
        (/^(?:[ou]l|menu|dir)$/.test(element.name) ? undefined : parent.listStyle),
      isLabel: parent.isLabel || style['mso-list'] === 'ignore',
    };
    const isBlank =
      look.colour === 'white' ? this.#isOnWhite && !this.#isBacked(element) : look.colour !== undefined;
    const isHidden = look.isCovered || look.isInvisible || look.isTiny || isBlank;
    look.removed = look.strike === 'deleted' || !isHidden ? look.strike : 'hidden';
    return look;
  }

  /** Whether anything but white may be behind it. */
  #isBacked(element: Element): boolean {
    const unknown: Element[] = [];
    let isBacked: boolean | undefined;
    for (let own: Element | undefined = element; own && isBacked === undefined; own = parentOf(own)) {
      isBacked = this.#backed.get(own) ?? (this.#hasBackground(own) || undefined);
      unknown.push(own);
    }
    for (const own of unknown) this.#backed.set(own, isBacked ?? false);
    return isBacked ?? false;
  }

  #hasBackground(element: Element): boolean {
    const { bgcolor, background: picture } = element.attribs;
    const { background = picture ?? bgcolor?.toLowerCase() ?? 'none' } = this.#sheets.declared(
      element,
      'background',
    );
    const isOverOthers = /absolute|fixed/.test(this.#sheets.declared(element).position ?? '');
    return isOverOthers || !(background === 'none' || WHITE.test(background) || TRANSPARENT.test(background));
  }
}
