// Finds check boxes and radio buttons by their shape. The recogniser would read them as letters, and an unticked
// "diabetes" would then be present.
import {
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import { fillOf, holesOf, type Component, type Ink } from './components.ts';
import { pixelsIn } from './ink.ts';

export interface CheckBox extends Rect {
  text: '☐' | '☒';
  isDoubtful: boolean;
  /** The box and its tick. */
  parts: Component[];
}

/** In letter sizes. */
const SIDE = { least: 0.95, most: 3 };
/** The share of its inside that is ink. */
const TICK = { surelyNone: 0.03, least: 0.08, surely: 0.14 };

function inset({ left, top, right, bottom }: Rect, share: number): Rect {
  const by = Math.round(share * (right - left));
  return { left: left + by, top: top + by, right: right - by, bottom: bottom - by };
}

/** A square with four straight sides, which a tick may stick out of. */
function squareIn(component: Component, ink: Ink, size: number): Rect | undefined {
  const longest = Math.max(...component.runs.map(({ left, right }) => right - left));
  if (longest < SIDE.least * size || longest > SIDE.most * size) return undefined;
  const edges = component.runs.filter(({ left, right }) => right - left >= 0.8 * longest);
  const [first, last] = [edges[0], edges.at(-1)!];
  const square = {
    left: Math.max(first.left, last.left),
    top: first.y,
    right: Math.min(first.right, last.right),
    bottom: last.y + 1,
  };
  const side = widthOf(square);
  if (side < SIDE.least * size || Math.abs(heightOf(square) / side - 1) > 0.17) return undefined;
  // The bowl of a large R is nearly square, but its strokes are thick.
  if (
    edges.length > 0.36 * side ||
    (component.bottom - square.bottom > 0.3 * side && heightOf(component) > 2 * size)
  )
    return undefined;
  const rows = pixelsIn(ink, square);
  const hasInk = (pixels: Uint8Array): boolean => pixels.some((grey) => grey < ink.threshold);
  const walled = rows.filter((row) => hasInk(row.subarray(0, 2)) && hasInk(row.subarray(-2)));
  // B and H have a bar across, and a solid square is a bullet.
  const middle = rows.slice(Math.round(0.3 * rows.length), Math.round(0.7 * rows.length));
  const hasBar = middle.some((row) => row.every((grey) => grey < ink.threshold));
  return walled.length >= 0.93 * rows.length && !hasBar ? square : undefined;
}

/** Rounder and thinner than an O, and in no word. */
function isCircle(component: Component, all: Component[], size: number): boolean {
  const width = widthOf(component);
  if (width < 1.1 * size || width > SIDE.most * size || Math.abs(heightOf(component) / width - 1) > 0.06)
    return false;
  if (fillOf(component) > 0.36) return false;
  const isBeside = (other: Component): boolean =>
    overlapY(other, component) > 0 &&
    overlapX(other, component) > -0.3 * size &&
    overlapX(other, component) < 2 &&
    other.area > size / 2;
  return holesOf(component).some(({ area }) => area > 0.45 * width ** 2) && !all.some(isBeside);
}

export function checkBoxesAmong(components: Component[], ink: Ink, size: number): CheckBox[] {
  const candidates = components.filter(
    (own) =>
      Math.min(widthOf(own), heightOf(own)) >= SIDE.least * size &&
      Math.max(widthOf(own), heightOf(own)) < 2 * SIDE.most * size,
  );
  const circles = candidates.filter((own) => isCircle(own, components, size));
  return candidates.flatMap((component): CheckBox | [] => {
    // Radio buttons come in groups.
    const isButton = circles.length > 1 && circles.includes(component);
    const frame = isButton ? component : squareIn(component, ink, size);
    // A bold letter can be square too, but has another close on its left.
    const isInWord = (own: Component): boolean =>
      own.left < component.left &&
      heightOf(own) > 0.6 * size &&
      overlapY(own, component) > 0.5 * size &&
      overlapX(own, component) > -0.22 * size;
    if (!frame || components.some((own) => isInWord(own) && widthOf(own) < 3 * size)) return [];
    const inside = pixelsIn(ink, inset(frame, 0.25)).flatMap((row) => [...row]);
    const share = inside.filter((grey) => grey < ink.threshold).length / inside.length;
    const { left, top, right, bottom } = frame;
    const isWithin = (own: Component): boolean =>
      centreX(own) > left && centreX(own) < right && centreY(own) > top && centreY(own) < bottom;
    return {
      left,
      top,
      right,
      bottom,
      text: share >= TICK.least ? '☒' : '☐',
      isDoubtful: share > TICK.surelyNone && share < TICK.surely,
      parts: components.filter((own) => own === component || isWithin(own)),
    };
  });
}
