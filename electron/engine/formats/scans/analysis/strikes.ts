// Finds print that has a straight line through it. A wavy one makes its words unreadable, which has the same effect.
import {
  boundsOf,
  centreOf,
  grown,
  heightOf,
  holds,
  overlapX,
  overlapY,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import type { Component } from './components.ts';

export interface Strike extends Rect {
  parts: Component[];
}

/** A line through a short word joins its letters, and sticks out at both ends. */
function isStruckWord(component: Component, size: number): boolean {
  const { top, left, right, runs } = component;
  const height = heightOf(component);
  if (widthOf(component) < 1.4 * size || height < 0.8 * size || height > 2.2 * size) return false;
  const bar = runs.filter((run) => run.right - run.left >= 0.9 * (right - left));
  if (bar.length === 0 || bar.some(({ y }) => y < top + 0.33 * height || y > top + 0.72 * height))
    return false;
  const rest = runs.filter(({ y }) => y < bar[0].y - 1 || y > bar.at(-1)!.y + 1);
  // Two plus signs that touch have little else.
  const hasLetters = rest.reduce((area, run) => area + run.right - run.left, 0) > 0.35 * size ** 2;
  return (
    hasLetters &&
    rest.every((run) => run.left > left || run.right < right) &&
    rest.filter((run) => run.left === left || run.right === right).length < 0.3 * height
  );
}

/** `ruling` has been erased from between the letters. An underline crosses only the few that hang below it. */
export function strikesAmong(components: Component[], ruling: Rect[], size: number): Strike[] {
  const long = ruling.flatMap((rule): Component[][] => {
    if (heightOf(rule) > widthOf(rule)) return [];
    const along = components.filter(
      (own) =>
        own.bottom > rule.top - 0.4 * size && own.top < rule.bottom + 0.4 * size && overlapX(own, rule) > -3,
    );
    const crossing = along.filter((own) => own.top < rule.top - 2 && own.bottom > rule.bottom + 2);
    const covered = crossing.reduce((sum, own) => sum + overlapX(own, rule), 0);
    return covered > 0.4 * widthOf(rule) ? [along] : [];
  });
  // The bars of two e's that touch make such a line too, but inside a word.
  const isWholeWord = (word: Component): boolean =>
    !components.some(
      (own) =>
        own !== word &&
        heightOf(own) > 0.6 * size &&
        overlapY(own, word) > 0.5 * size &&
        overlapX(own, word) > -0.16 * size,
    );
  const short = components.filter((own) => isStruckWord(own, size) && isWholeWord(own)).map((own) => [own]);
  return [...long, ...short].map((letters) => {
    const bounds = boundsOf(letters);
    // The dots of its i's go with it.
    const isDot = (own: Component): boolean =>
      heightOf(own) < size / 2 && holds(grown(bounds, 0, size / 2), centreOf(own));
    return { ...bounds, parts: [...letters, ...components.filter(isDot)] };
  });
}
