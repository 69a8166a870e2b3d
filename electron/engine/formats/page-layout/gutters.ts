// Finds the strips of white space that may lie between two columns.
import { median } from '../../common/percentile.ts';
import { boundsOf, type Rect } from './geometry.ts';
import { NARROWEST_GUTTER } from './phrases.ts';
import { endsSentence, isBold, isLabelled, isLabel } from './wording.ts';
import { isTable, type Phrase, type Table } from './words.ts';

export type Item = Phrase | Table;

/** Items that are side by side, with clear space across the page above and below them. */
export interface Band {
  items: Item[];
  top: number;
  bottom: number;
}

/** Bands `first` to `last` have nothing at `x`. */
export interface Gutter {
  x: number;
  first: number;
  last: number;
}

type Gap = Pick<Rect, 'left' | 'right'>;

const MOST_GUTTERS = 24;

export const phrasesIn = (items: Item[]): Phrase[] => items.filter((item): item is Phrase => !isTable(item));

export function bandsOf(items: Item[]): Band[] {
  const bands: Band[] = [];
  const own = items.map((item) =>
    isTable(item)
      ? { items: [item], top: item.top, bottom: item.bottom }
      : { items: [item], top: item.baseline - 0.7 * item.size, bottom: item.baseline },
  );
  for (const band of own.sort((a, b) => a.top - b.top)) {
    const last = bands.at(-1);
    if (!last || band.top >= last.bottom) bands.push(band);
    else {
      last.items.push(band.items[0]);
      last.bottom = Math.max(last.bottom, band.bottom);
    }
  }
  return bands;
}

function gapsIn({ items }: Band, bounds: Rect): Gap[] {
  const gaps = [];
  let reached = bounds.left;
  for (const { left, right } of items.toSorted((a, b) => a.left - b.left)) {
    if (left > reached) gaps.push({ left: reached, right: left });
    reached = Math.max(reached, right);
  }
  return [...gaps, { left: reached, right: bounds.right }];
}

/** Each strip is followed down the page until something crosses it. */
function stripsIn(bands: Band[], size: number): Gutter[] {
  const bounds = boundsOf(bands.flatMap(({ items }) => items));
  const isWide = ({ left, right }: Gap): boolean => right - left >= NARROWEST_GUTTER * size;
  const strips: Gutter[] = [];
  let open: (Gap & { first: number })[] = [];
  for (let at = 0; at <= bands.length; at++) {
    const gaps = at < bands.length ? gapsIn(bands[at], bounds).filter(isWide) : [];
    const next = new Map<string, Gap & { first: number }>();
    const keep = (gap: Gap, first: number): unknown =>
      next.getOrInsert(`${gap.left} ${gap.right}`, { ...gap, first });
    const ended: Gap[] = [];
    for (const strip of open) {
      const parts = gaps
        .map(({ left, right }) => ({ left: Math.max(left, strip.left), right: Math.min(right, strip.right) }))
        .filter(isWide);
      for (const part of parts) keep(part, strip.first);
      const isInside = strip.left > bounds.left && strip.right < bounds.right;
      if (
        parts.length > 0 ||
        !isInside ||
        ended.some(({ left, right }) => left < strip.right && strip.left < right)
      )
        continue;
      ended.push(strip);
      strips.push({ x: (strip.left + strip.right) / 2, first: strip.first, last: at - 1 });
    }
    for (const gap of gaps) keep(gap, at);
    open = [...next.values()];
  }
  return strips;
}

/** Cuts a strip where something spans the columns without being long enough to cross it: a short heading, or a wide space. */
function partsOf({ x, first, last }: Gutter, bands: Band[], size: number): Gutter[] {
  const isLeft = (item: Item): boolean => item.right < x;
  const own = bands.slice(first, last + 1);
  const sides = [true, false].map((side) =>
    own.flatMap(({ items }) => phrasesIn(items).filter((item) => isLeft(item) === side)),
  );
  const steps = sides
    .flatMap((side) => side.slice(1).map((line, at) => line.baseline - side[at].baseline))
    .filter((step) => step > size / 2);
  const leading = Math.min(steps.length > 0 ? median(steps) : Infinity, 2 * size);
  const spaceAbove = (at: number): number => (bands[at].top - bands[at - 1].bottom + 0.7 * size) / leading;
  const [left, right] = sides;
  const rightEnd = own.findLastIndex(({ items }) => !items.every(isLeft)) + first;
  const orderOf = ({ words }: Phrase): number => words[0].order;
  const lastStored = right.reduce((most, line) => Math.max(most, orderOf(line)), -1);
  const isStoredByColumn =
    left.length > 1 && right.length > 1 && right.every((line) => orderOf(line) > orderOf(left[1]));

  const startsPart = (at: number): boolean => {
    const [line] = phrasesIn(bands[at].items);
    if (spaceAbove(at) > 2.7) return true;
    const above = phrasesIn(bands[at - 1].items);
    if (
      at - first < 4 &&
      spaceAbove(at) > 1.3 &&
      above.length > 1 &&
      above.every((item) => isLabelled(item) && !isLabel(item))
    )
      return true;
    const isNearerNext = at === last && at + 1 < bands.length && 2 * spaceAbove(at + 1) < spaceAbove(at);
    if (isNearerNext && !bands[at].items.some(isLeft)) return true;
    if (!line || !bands[at].items.every(isLeft)) return false;
    if (at > rightEnd && isStoredByColumn) return orderOf(line) > lastStored;
    if (at > rightEnd) return spaceAbove(at) > 1.3 && last - at < 2 && last + 1 < bands.length;
    const before = right.findLast(({ baseline }) => baseline < line.baseline);
    const isHeading = line.size > 1.1 * size || isBold(line) || !/\p{Ll}/u.test(line.text);
    return (
      isHeading &&
      spaceAbove(at) > 1.3 &&
      before !== undefined &&
      endsSentence(before) &&
      !bands[at + 1]?.items.every(isLeft)
    );
  };
  const parts = [{ x, first, last }];
  for (let at = first + 1; at <= last; at++) {
    if (!startsPart(at)) continue;
    parts.at(-1)!.last = at - 1;
    parts.push({ x, first: at, last });
  }
  // What is above the start of one column is read before both.
  const isOneSided = ({ items }: Band): boolean => items.every(isLeft) || !items.some(isLeft);
  for (const part of parts)
    while (
      part.first < part.last &&
      isOneSided(bands[part.first]) &&
      (isLeft(bands[part.first].items[0]) || spaceAbove(part.first + 1) > 1.3)
    ) {
      const isRight = !bands[part.first].items.some(isLeft);
      if (
        isRight &&
        left.length > 0 &&
        phrasesIn(bands[part.first].items).some((line) => orderOf(line) > orderOf(left[0]))
      )
        break;
      if (!bands[part.first + 1].items.some(isLeft) && spaceAbove(part.first + 1) < 1.3) break;
      part.first++;
    }
  return parts;
}

/** The tallest come first. */
export function guttersIn(bands: Band[]): Gutter[] {
  const sizes = bands.flatMap(({ items }) => phrasesIn(items).map(({ size }) => size));
  if (sizes.length === 0) return [];
  const size = median(sizes);
  const byHeight = (a: Gutter, b: Gutter): number =>
    bands[b.last].bottom - bands[b.first].top - (bands[a.last].bottom - bands[a.first].top) || a.x - b.x;
  return stripsIn(bands, size)
    .sort(byHeight)
    .slice(0, MOST_GUTTERS)
    .flatMap((strip) => partsOf(strip, bands, size));
}
