// The formatting of a run, through the hierarchy of styles in ECMA-376, 17.7.
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';
import type { TextStyle } from '../layout/text-layout.ts';
import { isNearlyWhite, isTiny, positionOf } from '../word/items.ts';
import { attribute, childrenOf, flagAt, isOn, numberOf, twipsOf, valueAt } from './elements.ts';

/** Only what is given is present. */
export interface RunFormat {
  strike?: boolean;
  dstrike?: boolean;
  vanish?: boolean;
  vertAlign?: string;
  halfPoints?: number;
  isTiny?: boolean;
  isWhite?: boolean;
  isShaded?: boolean;
  isHighlighted?: boolean;
  /** The fonts of ASCII and of the other Latin characters. */
  ascii?: string;
  hAnsi?: string;
}

export interface RunStyle extends TextStyle {
  /** The font of what is not ASCII. */
  otherFont?: string;
  /** With no shading of its own, its paragraph's or its style's behind it. */
  isWhite?: boolean;
  isTiny?: boolean;
}

export interface ListPlace {
  id?: string;
  level?: number;
  /** The style that named the list. */
  style?: string;
}

/** The styles that a run is inside. */
export interface Surroundings {
  table?: RunFormat;
  paragraphStyle?: string;
  isShaded?: boolean;
}

/** Styles may be based on each other in a cycle. */
const LONGEST_CHAIN = 30;
const POSITIONS: Partial<Record<string, TextStyle['position']>> = {
  superscript: 'raised',
  subscript: 'lowered',
};

export const isWhite = (colour = ''): boolean =>
  /^white$/i.test(colour) ||
  (/^#?[\da-f]{6}$/i.test(colour) && isNearlyWhite([...Buffer.from(colour.slice(-6), 'hex')]));

/** For the properties of a run, a paragraph, a cell, a row or a table. */
export function isShaded(properties: XmlElement | undefined): boolean {
  const shading = elementAt(properties, 'shd');
  const [fill = 'auto', pattern = 'clear'] = [attribute(shading, 'fill'), valueAt(shading)];
  if (pattern === 'nil') return false;
  return (
    (fill !== 'auto' && !isWhite(fill)) || (pattern !== 'clear' && !isWhite(attribute(shading, 'color')))
  );
}

export class Styles {
  readonly #styles = new Map<string | undefined, XmlElement>();
  readonly #usual = new Map<string | undefined, string | undefined>();
  readonly #formats = new Map<string, RunFormat>();
  readonly #lists = new Map<string | undefined, ListPlace>();
  readonly #themeFonts: Partial<Record<string, string>>;
  readonly #defaults: RunFormat;

  constructor(styles: XmlElement | undefined, theme: XmlElement | undefined) {
    const fontOf = (kind: string): string | undefined =>
      attribute(elementAt(theme, 'themeElements', 'fontScheme', kind, 'latin'), 'typeface');
    this.#themeFonts = { major: fontOf('majorFont'), minor: fontOf('minorFont') };
    this.#defaults = this.formatOf(elementAt(styles, 'docDefaults', 'rPrDefault', 'rPr'));
    for (const style of elementsOf(styles, 'style')) {
      const id = attribute(style, 'styleId');
      if (id !== undefined) this.#styles.set(id, style);
      if (isOn(attribute(style, 'default') ?? '0')) this.#usual.set(attribute(style, 'type'), id);
    }
  }

  formatOf(properties: XmlElement | undefined): RunFormat {
    const format: RunFormat = isShaded(properties) ? { isShaded: true } : {};
    for (const property of childrenOf(properties)) {
      const { name } = property;
      if (name === 'strike' || name === 'dstrike' || name === 'vanish') format[name] = flagAt(property);
      else if (name === 'vertAlign') format.vertAlign = valueAt(property);
      else if (name === 'color') format.isWhite = isWhite(valueAt(property));
      else if (name === 'highlight') format.isHighlighted = !/^(?:none|white)$/.test(valueAt(property) ?? '');
      else if (name === 'position') format.halfPoints = (twipsOf(valueAt(property), 10) ?? 0) / 10;
      else if (name === 'sz') format.isTiny = isTiny((twipsOf(valueAt(property), 10) ?? 0) / 10);
      else if (name === 'rFonts')
        for (const range of ['ascii', 'hAnsi'] as const) {
          const themed = attribute(property, `${range}Theme`)?.slice(0, 5);
          const font = themed ? (this.#themeFonts[themed] ?? '') : attribute(property, range);
          if (font !== undefined) format[range] = font;
        }
    }
    return format;
  }

  /** `regions` are those that the cell is in, such as `firstRow`, with the strongest last. */
  tableFormat(id: string | undefined, regions: string[]): RunFormat {
    const formats = ['', 'wholeTable', ...regions].map((region) => this.#inherited('table', id, region));
    return Object.assign({}, ...formats);
  }

  runStyle(properties: XmlElement | undefined, surroundings: Surroundings): RunStyle {
    const { table = {}, paragraphStyle } = surroundings;
    const direct = this.formatOf(properties);
    const levels = [
      table,
      this.#inherited('paragraph', paragraphStyle),
      this.#inherited('character', valueAt(properties, 'rStyle')),
    ];
    const format: RunFormat = Object.assign({}, this.#defaults, ...levels, direct);
    // Each kind of style that sets one of these turns it on or off again.
    const toggled = (name: 'strike' | 'vanish'): boolean =>
      direct[name] ?? (this.#defaults[name] || levels.filter((level) => level[name]).length % 2 === 1);
    const struck = toggled('strike') || format.dstrike ? 'struck' : undefined;
    return {
      removed: toggled('vanish') ? 'hidden' : struck,
      position: POSITIONS[format.vertAlign ?? ''] ?? positionOf(format.halfPoints),
      isTiny: format.isTiny,
      isWhite: format.isWhite && !(format.isShaded || format.isHighlighted || surroundings.isShaded),
      font: format.ascii ?? format.hAnsi,
      otherFont: format.hAnsi ?? format.ascii,
    };
  }

  listOf(id: string | undefined): ListPlace {
    return this.#lists.getOrInsertComputed(id, () => {
      const place: ListPlace = {};
      for (const style of this.#chain(id ?? this.#usual.get('paragraph'))) {
        const numbering = elementAt(style, 'pPr', 'numPr');
        if (numbering) place.style ??= attribute(style, 'styleId');
        place.id ??= valueAt(numbering, 'numId');
        place.level ??= numberOf(valueAt(numbering, 'ilvl'));
      }
      return place;
    });
  }

  /** The style, and then those that it is based on. */
  #chain(id: string | undefined): XmlElement[] {
    const chain: XmlElement[] = [];
    for (
      let style;
      chain.length < LONGEST_CHAIN && (style = this.#styles.get(id));
      id = valueAt(style, 'basedOn')
    )
      chain.push(style);
    return chain;
  }

  #inherited(type: string, given: string | undefined, region = ''): RunFormat {
    const id = this.#styles.has(given) ? given : this.#usual.get(type);
    return this.#formats.getOrInsertComputed(`${region} ${id}`, () => {
      const holders = this.#chain(id).map((style) =>
        region ? elementsOf(style, 'tblStylePr').find((own) => attribute(own, 'type') === region) : style,
      );
      const isBacked = holders.some((holder) => childrenOf(holder).some(isShaded));
      return Object.assign(
        isBacked ? { isShaded: true } : {},
        ...holders.reverse().map((holder) => this.formatOf(elementAt(holder, 'rPr'))),
      );
    });
  }
}
