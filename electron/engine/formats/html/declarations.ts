// The CSS declarations that decide whether words are seen, and what they mean.
import { parse, type CssNode, type StyleSheet } from 'css-tree';
import { named } from './tree.ts';

export interface Declaration {
  property: string;
  /** In lower case, except for `content`. */
  value: string;
  isImportant: boolean;
}

/** The value of each property on one element. */
export type Declared = Partial<Record<string, string>>;

/** The parser goes through the whole of a sheet for each error in it, so errors times characters are limited. */
const MOST_WORK_ON_ERRORS = 100_000_000;

const PROPERTIES = named(
  'background clip clip-path color content content-visibility display float font-family font-size height left list-style-type margin margin-left margin-right max-height max-width mso-element mso-hide mso-list mso-tab-count mso-text-raise opacity overflow padding padding-left padding-right position text-decoration text-indent top transform vertical-align visibility white-space width',
);
const OTHER_NAMES = new Map([
  ['text-decoration-line', 'text-decoration'],
  ['list-style', 'list-style-type'],
  ['overflow-y', 'overflow'],
  ['background-color', 'background'],
  ['background-image', 'background'],
]);
/** In `font`, the size is the first length, and the families follow it and any line height. */
const FONT = /(?:^| )(0|[\d.]+(?:[a-z]+|%)|(?:x+-)?(?:small|large)(?:er|r)?|medium)(?: ?\/ ?\S+)? (.*)/;
const PIXELS: Partial<Record<string, number>> = {
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 38,
  mm: 3.8,
  em: 16,
  rem: 16,
};
const LONGEST_VALUE = 500;

/** Roughly. NaN for what is no length. */
export function pixelsOf(length = ''): number {
  const [, number, unit] = /^([-+]?[\d.]+)([a-z]{0,4}|%)$/.exec(length) ?? [];
  return Number(number) * (PIXELS[unit] ?? 1);
}

export function declarationsAmong(nodes: Iterable<CssNode>): Declaration[] {
  return [...nodes].flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const name = node.property.toLowerCase();
    const given = node.value.value
      .slice(0, LONGEST_VALUE)
      .replace(/\/\*.*?\*\//gs, '')
      .trim();
    const value = name === 'content' ? given : given.toLowerCase().replace(/\s+/g, ' ');
    const [, size, families] = (name === 'font' && FONT.exec(value)) || [];
    const longhands = size
      ? [
          ['font-size', size],
          ['font-family', families],
        ]
      : [[OTHER_NAMES.get(name) ?? name, value]];
    return longhands
      .filter(([property, own]) => PROPERTIES.has(property) && own !== '')
      .map(([property, own]) => ({ property, value: own, isImportant: Boolean(node.important) }));
  });
}

/** A sheet's rules, or the declarations of a `style`. Undefined if it is too damaged to read. */
export function parseCss(css: string, context: 'stylesheet' | 'declarationList'): CssNode[] | undefined {
  let work = 0;
  const onParseError = (error: Error): void => {
    if ((work += css.length) > MOST_WORK_ON_ERRORS) throw error;
  };
  try {
    const root = parse(css, { context, parseAtrulePrelude: false, parseValue: false, onParseError });
    return (root as StyleSheet).children.toArray();
  } catch {
    return undefined;
  }
}
