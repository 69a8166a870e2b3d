// A number with its comparator, its range, its unit and any second number, as in "<0.04 ng/mL" or "120-130/80".
import type { Comparator, Value } from '../../../contract/concepts/values.ts';
import { unitAt } from '../written-units.ts';
import { numberAt, type WrittenNumber } from './numbers.ts';
import { afterSpace, endOf, matchAt, MONTH, sticky, TIME_UNIT } from './patterns.ts';

export interface Amount extends Value {
  start: number;
  end: number;
  form: WrittenNumber['form'];
  /** The unit is one letter, which may be a flag or the next name instead. This is where the number ends. */
  beforeLetter?: number;
  /** "90s" may be a range or a time. */
  isDecade?: true;
}

/** Those that are written with strokes between them. Most quantities have one. */
export type Quantity = Amount[];

const COMPARATORS: [RegExp, Comparator][] = [
  [
    sticky(
      String.raw`<=|=<|≤|</=|< or =|(?:less|lower) than or equal to\b|(?:at most|no (?:more|higher|greater) than)\b`,
    ),
    '<=',
  ],
  [
    sticky(
      String.raw`>=|=>|≥|>/=|> or =|(?:greater|more|higher) than or equal to\b|(?:at least|no (?:less|lower) than)\b`,
    ),
    '>=',
  ],
  [sticky(String.raw`<(?!-)|(?:(?:less|lower|fewer) th[ae]n|below|under)\b`), '<'],
  [
    sticky(
      String.raw`>|(?:(?:greater|more|higher|better) th[ae]n|above|over|in excess of|exceed(?:s|ed|ing))\b`,
    ),
    '>',
  ],
];
const MAY_COMPARE =
  /[<>=≤≥]|(?:less|lower|fewer|at|no|below|under|greater|more|higher|better|above|over|in|exceed\w+)\b/iy;
const OR_MORE = sticky(
  String.raw` or (?:(more|greater|higher|above|better|over)|less|lower|below|under)\b(?! than)`,
);
const ROUGHLY = sticky(String.raw`(?:~|≈|(?:about|approximately|around|roughly)\b)`);
/** As in a Gleason score of 3+4=7. */
const SUM = /\d ?\+ ?\d ?=/y;
const MULTIPLE = sticky(
  String.raw`(?:(?: )?k| (thousand)| (million))\b(?!(?: )?(?:/|per\b|[-:=+]?(?: )?\d))`,
);
const DECADE = /['’′]?s\b/y;
const DASH = sticky(String.raw`(?: )?(?:[-–—−~](?!>|-)|to\b)(?: )?`);
const AND = sticky(String.raw` and `);
const STROKE = sticky(String.raw`(?: )?/(?: )?| (?:over|out of) `);
const SMALLER_UNITS: Record<string, [unit: string, inLarger: number]> = {
  '[ft_i]': ['[in_i]', 12],
  '[lb_av]': ['[oz_av]', 16],
  min: ['s', 60],
  '[stone_av]': ['[lb_av]', 14],
};
const BETWEEN_UNITS = sticky(String.raw`[.,]?(?: )?(?:and |-)?`);

/** What makes the number before it a time, an age, a date, a count, a size, a grade or a part of a word. */
const NO_RESULT = sticky(String.raw`
  [a-z]\d|(?:st|nd|rd|th)\b|:\d|\.\d|,\d|\+(?![/-])|-(?!high|low|norm|[hl]\b)[a-z/]|(?: )?[x×](?: )?\.?\d|(?: )?\^|e[-+]?\d|
  (?: )?(?:${TIME_UNIT}|y/?o|y\.o|[ap]\.?m|o'clock|times|fold|x|percentile|centile|views?|french|gauge|
  tab(?:let)?s?|cap(?:sule)?s?|puffs?|drops?|doses?|sets?|daily|b\.?i\.?d|t\.?i\.?d|q\.?i\.?d|q\.?d|p\.?o|prn|${MONTH}|of ${MONTH})
  \b(?![:=]|(?: )?\d{2,3}\b(?!\d))`);
const DATE = sticky(
  String.raw`\d{1,4}([-/.])\d{1,2}\1\d{2,4}(?![\d.]\d)|\d\d?(?: |-)${MONTH}(?: |-)\d|\d\d?/(?:19|20)\d\d\b|0\d`,
);
/** "Na 140 HR 80" has no hours. */
const NEXT_NAME = /\s+HR\b/y;

/** Adds the inches of "5 feet 4 inches", the ounces of pounds, and the pounds of stones. */
function withSmallerUnit(text: string, amount: Amount): Amount {
  const [unit, inLarger] = SMALLER_UNITS[amount.unit ?? ''] ?? [];
  const more = unit && numberAt(text, endOf(BETWEEN_UNITS, text, amount.end)!);
  if (!unit || !more || (more.number >= inLarger! && amount.number > 0)) return amount;
  const written = unitAt(text, afterSpace(text, more.end));
  const isBare = !written && unit !== '[oz_av]' && unit !== 's' && !/[.,]/.test(text[amount.end]);
  if (written?.unit !== unit && !isBare) return amount;
  const end = written?.end ?? more.end;
  const { start, form } = amount;
  return unit === '[oz_av]'
    ? { start, end, form, number: amount.number + more.number / inLarger!, unit: amount.unit }
    : { start, end, form, number: amount.number * inLarger! + more.number, unit };
}

function plainAt(text: string, start: number): Amount | undefined {
  const written = numberAt(text, start);
  if (!written) return undefined;
  const amount: Amount = { ...written, start };
  const decade = amount.number % 10 === 0 && amount.number > 0 && endOf(DECADE, text, amount.end);
  if (decade)
    return {
      ...amount,
      high: amount.number + (amount.number > 100 && amount.number % 100 === 0 ? 99 : 9),
      end: decade,
      isDecade: true,
    };
  const multiple = matchAt(MULTIPLE, text, amount.end);
  if (multiple) {
    amount.number = Number((amount.number * (multiple[2] ? 1e6 : 1000)).toPrecision(12));
    amount.end += multiple[0].length;
  }
  const at = afterSpace(text, amount.end);
  const unit = unitAt(text, at);
  if (!unit) return amount;
  const isLetter = unit.end === at + 1 && /[a-z]/i.test(text[at]);
  return withSmallerUnit(text, {
    ...amount,
    unit: unit.unit,
    end: unit.end,
    beforeLetter: isLetter ? amount.end : undefined,
  });
}

function isResult(text: string, { unit, end }: Amount): boolean {
  if (unit === undefined) return !matchAt(NO_RESULT, text, end) || matchAt(NEXT_NAME, text, end) !== null;
  return !/^\s?(?:(?:wide|long)\s)?[x×]\s?\.?\d+(?:\.\d+)?\s?[cm]m/i.test(text.substr(end, 20));
}

function amountAt(text: string, start: number, isBetween: boolean): Amount | undefined {
  const low = plainAt(text, start);
  if (!low) return undefined;
  const next = endOf(isBetween ? AND : DASH, text, low.end) ?? endOf(DASH, text, low.end);
  // A dash that starts a line is a bullet.
  const isBullet = next !== undefined && /\n\s*[-–—]/.test(text.slice(low.end, next));
  const high = next === undefined || isBullet ? undefined : plainAt(text, next);
  if (!high) return isResult(text, low) ? low : undefined;
  const isSpaced = /^\s+[-–—]\s/.test(text.slice(low.end, next));
  if (!isResult(text, high)) return isSpaced || low.unit ? low : undefined;
  if (low.unit && high.unit && low.unit !== high.unit) return low;
  // "Between 150 and 120" is a range, "9.8 to 7.1" is a change, and "10-4" is neither.
  if (high.number <= low.number && !isBetween)
    return isSpaced || /to/i.test(text.slice(low.end, next)) ? low : undefined;
  const [least, most] = [low, high].sort((a, b) => a.number - b.number);
  return {
    ...high,
    start,
    number: least.number,
    high: most.high ?? most.number,
    unit: high.unit ?? low.unit,
  };
}

function comparatorAt(text: string, at: number): { comparator?: Comparator; at: number } {
  if (matchAt(MAY_COMPARE, text, at))
    for (const [pattern, comparator] of COMPARATORS) {
      const end = endOf(pattern, text, at);
      if (end !== undefined) return { comparator, at: afterSpace(text, end) };
    }
  return { at };
}

/** `after` is the word that leads to it: "between" makes "and" a dash, and after "from" no "to" is one. */
export function quantityAt(text: string, start: number, after?: 'between' | 'from'): Quantity | undefined {
  const { comparator, at: compared } = comparatorAt(text, start);
  const at = afterSpace(text, endOf(ROUGHLY, text, compared) ?? endOf(SUM, text, compared) ?? compared);
  if (matchAt(DATE, text, at) && !/^0\d?[.,]\d+(?![./-]\d+[./-])/.test(text.substr(at, 12))) return undefined;
  const read = (from: number): Amount | undefined => {
    const amount = amountAt(text, from, after === 'between');
    const isChange = after === 'from' && amount && /\sto\s/i.test(text.slice(from, amount.end));
    return isChange ? plainAt(text, from) : amount;
  };
  const first = read(at);
  if (!first) return undefined;
  const quantity = [{ ...first, start }];
  for (let next; quantity.length < 8 && (next = endOf(STROKE, text, quantity.at(-1)!.end));) {
    // The range of "120/80 to 140/90" is one of pairs.
    const plain = plainAt(text, next);
    const ranged = read(next);
    const isOfPairs = ranged && /^\/\d/.test(text.substr(ranged.end, 2));
    const amount = (isOfPairs || !ranged) && plain && isResult(text, plain) ? plain : ranged;
    if (!amount) {
      if (/\d/.test(text[next] ?? '') && text[next - 1] === '/') return undefined;
      break;
    }
    quantity.push(amount);
  }
  const last = quantity.at(-1)!;
  const trailing = comparator ? null : matchAt(OR_MORE, text, last.end);
  if (trailing) last.end += trailing[0].length;
  const sign = trailing ? (trailing[1] ? '>=' : '<=') : comparator;
  // "Less than 20-25%" is less than 25%.
  return sign
    ? quantity.map(({ high, ...amount }) => ({
        ...amount,
        comparator: sign,
        number: sign.startsWith('<') && !amount.isDecade ? (high ?? amount.number) : amount.number,
      }))
    : quantity;
}
