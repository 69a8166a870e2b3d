// The numbers of lists, which a document defines and does not store.
import type { Item } from './items.ts';

export interface Level {
  /** As DOCX names it, such as `lowerRoman`. */
  format: string;
  /** `%1` is the number of the first level. */
  pattern: string;
  start: number;
  font?: string;
  /** It starts again after the levels before this one, counted from 0. By default those are all above it. */
  restartsAfter?: number;
  isAllDecimal?: boolean;
}

export const LEVELS = 9;
const LONGEST_PATTERN = 255;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ENDINGS: Partial<Record<string, string>> = { one: 'st', two: 'nd', few: 'rd' };

export function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, own]) => own <= number) ?? [];
  return letters ? letters + roman(number - value!) : '';
}

function numeral(number: number, format: string): string {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return String(number).padStart(2, '0');
  if (format === 'ordinal') return number + (ENDINGS[ORDINALS.select(number)] ?? 'th');
  if (!/^(?:lower|upper)/.test(format) || !(number >= 1 && number < 4000)) return String(number);
  const letters = format.endsWith('Roman')
    ? roman(number)
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return format.startsWith('upper') ? letters.toUpperCase() : letters;
}

export class ListCounter {
  readonly #numbers: (number | undefined)[] = [];

  restart(level: number): void {
    this.#numbers[level] = undefined;
  }

  next(levels: (Level | undefined)[], at: number): Item | undefined {
    const [level, numbers] = [levels[at], this.#numbers];
    if (!level) return undefined;
    for (let above = 0; above < at; above++) numbers[above] ??= levels[above]?.start ?? 1;
    numbers[at] = (numbers[at] ?? level.start - 1) + 1;
    for (let below = at + 1; below < LEVELS; below++)
      if (at < (levels[below]?.restartsAfter ?? below)) this.restart(below);
    const text = level.pattern.slice(0, LONGEST_PATTERN).replace(/%([1-9])/g, (_, place) => {
      const { format = 'decimal', start = 1 } = levels[place - 1] ?? {};
      return numeral(numbers[place - 1] ?? start, level.isAllDecimal ? 'decimal' : format);
    });
    return { kind: 'label', text, font: level.font };
  }
}
