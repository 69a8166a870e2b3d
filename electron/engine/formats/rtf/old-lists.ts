// The lists of Word 95 and WordPad, in which each paragraph describes its own number in a `\pn` group.
import type { Item } from '../word/items.ts';
import { LEVELS, ListCounter, type Level } from '../word/lists.ts';
import { groupsIn, settingsIn, type Group } from './parse.ts';

const FORMATS = Object.entries({
  pnucltr: 'upperLetter',
  pnlcltr: 'lowerLetter',
  pnucrm: 'upperRoman',
  pnlcrm: 'lowerRoman',
  pnord: 'ordinal',
});

export interface OldNumbering {
  /** From 0. */
  at: number;
  /** Undefined for a paragraph that goes on with the item before it. */
  level?: Level;
  /** An outline's numbers go on past the paragraphs between them. */
  isOutline: boolean;
}

export function oldNumberingOf(
  group: Group,
  textOf: (group: Group | undefined, font: number | undefined) => string,
): OldNumbering {
  const settings = settingsIn(group);
  const outline = settings.get('pnlvl') ?? 0;
  const isOutline = outline >= 1 && outline <= LEVELS;
  const at = isOutline ? outline - 1 : 0;
  const [before, after] = ['pntxtb', 'pntxta'].map((name) =>
    textOf(groupsIn(group, name)[0], settings.get('pnf')),
  );
  if (settings.has('pnlvlblt') || outline === 11)
    return { at, isOutline, level: { format: 'bullet', pattern: before || '•', start: 1 } };
  if (!isOutline && !settings.has('pnlvlbody') && outline !== 10) return { at, isOutline };
  const first = settings.has('pnprev') && settings.get('pnprev') !== 0 ? 0 : at;
  const numbers = Array.from({ length: at - first + 1 }, (_, step) => `%${first + step + 1}`).join('.');
  const format = FORMATS.find(([word]) => settings.has(word))?.[1] ?? 'decimal';
  return {
    at,
    isOutline,
    level: { format, pattern: before + numbers + after, start: settings.get('pnstart') ?? 1 },
  };
}

/** Is given every paragraph, in order. */
export class OldLists {
  readonly #outline = new ListCounter();
  readonly #levels: Level[] = [];
  /** A simple list ends at a paragraph that is numbered otherwise, or not at all. */
  #simple: { look: string; counter: ListCounter } | undefined;

  next(numbering: OldNumbering | undefined): Item | undefined {
    if (!numbering || numbering.isOutline) this.#simple = undefined;
    if (!numbering?.level) return undefined;
    const { at, level, isOutline } = numbering;
    if (isOutline) {
      this.#levels[at] = level;
      return this.#outline.next(this.#levels, at);
    }
    const look = JSON.stringify(level);
    if (this.#simple?.look !== look) this.#simple = { look, counter: new ListCounter() };
    return this.#simple.counter.next([level], 0);
  }
}
