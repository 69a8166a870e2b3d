// Checks a word against its ink, for what the recogniser has no character for, and for what changes a dose.
import { median } from '../../../common/percentile.ts';
import { centreX, centreY, heightOf, overlapX, widthOf } from '../../page-layout/geometry.ts';
import { fillOf, holesOf, thicknessOf, type Component } from '../analysis/components.ts';
import { riseOf, type Line } from '../analysis/lines.ts';

const heightIn = (line: Line, part: Component): number => heightOf(part) / line.capHeight;

/** A bullet would be read as a letter or, worse, as a plus sign, and a dash is often passed over. */
export function bulletOf(line: Line, [part, next]: Component[]): '•' | '-' | undefined {
  const shape = widthOf(part) / heightOf(part);
  const isLevel = riseOf(line, part, centreY(part)) > 0.25 && riseOf(line, part, part.top) < 1;
  const isApart = !next || next.left - part.right > 0.25 * line.capHeight;
  if (!isLevel || !isApart || fillOf(part) < 0.6) return undefined;
  if (shape > 1.7 && heightIn(line, part) < 0.25) return '-';
  return shape > 0.65 && shape < 1.5 && heightIn(line, part) > 0.2 ? '•' : undefined;
}

/** The small, raised characters that follow a full-sized one, as in a power of ten. */
export function raisedAmong(line: Line, parts: Component[]): Component[] {
  const isRaised = (part: Component): boolean =>
    riseOf(line, part, part.bottom) > 0.3 &&
    !parts.some((other) => other !== part && overlapX(other, part) > 0.3 * widthOf(part));
  const isDigit = (part: Component): boolean =>
    heightIn(line, part) > 0.5 && heightIn(line, part) < 0.85 && riseOf(line, part, part.top) > 0.97;
  const isSign = (part: Component): boolean =>
    widthOf(part) > 1.5 * heightOf(part) && riseOf(line, part, part.bottom) > 0.52;
  const first = parts.findIndex((part, at) => at > 0 && isRaised(part) && isDigit(part));
  if (first < 0) return [];
  const start = isRaised(parts[first - 1]) && isSign(parts[first - 1]) && first > 1 ? first - 1 : first;
  const end = parts.findIndex((part, at) => at > first && !(isRaised(part) && isDigit(part)));
  return parts.slice(start, end < 0 ? undefined : end);
}

/** ≥ and ≤ have a bar below. They are read as > and <, or as a 2. */
export function comparatorOf(line: Line, [first, second]: Component[]): '≥' | '≤' | '±' | undefined {
  if (!second || overlapX(first, second) < 0.8 * Math.max(widthOf(first), widthOf(second))) return undefined;
  const [sign, bar] = first.top < second.top ? [first, second] : [second, first];
  if (
    widthOf(bar) < 2.5 * heightOf(bar) ||
    heightIn(line, sign) < 0.35 ||
    widthOf(sign) < 0.4 * line.capHeight
  )
    return undefined;
  const lean = (centreX({ ...sign, ...sign.runs[0] }) - centreX(sign)) / widthOf(sign);
  return Math.abs(lean) < 0.15 ? '±' : lean < 0 ? '≥' : '≤';
}

/** µ is read as p, u or y. It hangs below the line on its left, and is open at the top. */
export function hasMicro(line: Line, parts: Component[]): boolean {
  return parts.some((part) => {
    const tail = part.runs.filter(({ y }) => riseOf(line, part, y) < -0.12);
    const hangsOnLeft = tail.length > 0 && tail.every(({ right }) => right < centreX(part) + 1);
    return (
      hangsOnLeft &&
      riseOf(line, part, part.top) < 0.88 &&
      heightIn(line, part) > 0.7 &&
      holesOf(part).every(({ area }) => area < 4)
    );
  });
}

/** A comma hangs below the line, and a full stop does not. Undefined where the ink does not tell. */
export function lastStopOf(line: Line, parts: Component[]): '.' | ',' | undefined {
  const last = parts.at(-1)!;
  if (heightIn(line, last) > 0.5 || riseOf(line, last, last.top) > 0.35) return undefined;
  const shape = heightOf(last) / widthOf(last);
  const hang = -riseOf(line, last, last.bottom);
  return hang > 0.14 && shape > 1.3 ? ',' : hang < 0.08 && shape < 1.25 ? '.' : undefined;
}

/** I, II and III are read as any mixture of I, l, 1 and |. Gives the number of plain upright strokes, or 0. */
export function strokesIn(line: Line, parts: Component[]): number {
  const tall = parts.filter((part) => heightIn(line, part) > 0.5);
  const isStroke = (part: Component): boolean =>
    heightIn(line, part) > 0.85 && widthOf(part) < 0.55 * heightOf(part);
  return tall.every(isStroke) && !parts.some((part) => riseOf(line, part, part.bottom) > 0.6)
    ? tall.length
    : 0;
}

/**
 * Whether a number is as its ink has it. A speck can make a point, a point can be lost, a blot makes a 5 an 8, and a ≥ whose bar touches it is
 * read as a 2.
 */
export function fitsItsInk(text: string, line: Line, parts: Component[]): boolean {
  const tall = parts.filter((part) => heightIn(line, part) > 0.55);
  if (tall.length === 0 || /^\W*\.\d/.test(text)) return false;
  if (/^\d/.test(text) && (parts[0] !== tall[0] || riseOf(line, tall[0], tall[0].top) < 0.86)) return false;
  const stroke = median(line.glyphs.map(thicknessOf));
  if (tall.some((part) => thicknessOf(part) > 1.5 * stroke + 1)) return false;
  /** The space between the characters on either side. */
  const roomAt = ({ left }: Component): number => {
    const next = tall.findIndex((own) => own.left > left);
    return next > 0 ? (tall[next].left - tall[next - 1].right) / line.capHeight : -1;
  };
  const isPoint = (part: Component): boolean => riseOf(line, part, part.top) < 0.35 && roomAt(part) > 0.27;
  const written = text.replace(/\W+$/, '').match(/[.,:;]/g)?.length ?? 0;
  return parts.filter(isPoint).length === written && !line.specks.some(isPoint);
}
