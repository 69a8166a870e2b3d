// Hard-wrapped text with a blank line after every line, as some exports and text recognition leave it.
import { runsOn, WIDEST_WRAP } from './line-breaks.ts';
import { countLineEnds } from './line-ends.ts';

const LINE = /\S(?:[^\r\n]*\S)?/g;
/** A few lines are enough to tell, and a letter's heading may be spaced otherwise than its body. */
const NEARBY = 5 * WIDEST_WRAP;

/** Where a blank line splits a phrase, and the lines around it are double-spaced too. */
function wrapsOverBlankLines(text: string): number[] {
  const wraps: number[] = [];
  let line = '';
  let end = 0;
  let wasSingle = false;
  for (const { 0: next, index } of text.matchAll(LINE)) {
    const lineEnds = line ? countLineEnds(text, end, index) : 0;
    if (lineEnds === 1 && wraps.at(-1) === end - line.length) wraps.pop();
    if (lineEnds === 2 && !wasSingle && runsOn(line, next)) wraps.push(index);
    line = next;
    end = index + next.length;
    wasSingle = lineEnds === 1;
  }
  return wraps;
}

/** `holdsAt` must be called with rising offsets. */
export class DoubleSpacing {
  readonly #text: string;
  #wraps: number[] | undefined;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Whether the blank line from `end` to `start` lies in double-spaced text, and so may be only a wrap. */
  holdsAt(end: number, start: number): boolean {
    if (/[\f\u2029]/.test(this.#text.slice(end, start))) return false;
    this.#wraps ??= wrapsOverBlankLines(this.#text);
    while (this.#wraps[this.#at] < start - NEARBY) this.#at++;
    return this.#wraps[this.#at] <= start + NEARBY;
  }
}
