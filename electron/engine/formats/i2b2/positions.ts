// i2b2's "line:token" positions. Tools disagree on how spaces count, so each way is checked against the quoted words.
import { countLeading } from '../../common/binary-search.ts';
import type { Range } from '../../text/document.ts';

type Position = [line: number, token: number];
export interface Quoted {
  quote: string;
  ranges: [from: Position, to: Position][];
}
export type Located = { pieces: Range[]; repair?: string } | { dropped: string };

/** Extra spaces count for nothing; only one that starts a line counts; or each is an empty token. */
const TOKENS = [/[^ \t]+/g, /[^ \t]+|^(?=[ \t])/g, /[^ \t]+|(?<![^ \t])(?=[ \t])/g];

/** Lower-casing can change a string's length, which would move the offsets. */
const lowered = (text: string): string =>
  text.replace(/\p{Lu}/gu, (letter) =>
    letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter,
  );

export class TokenGrid {
  readonly #text: string;
  readonly #lines: Range[] = [];
  readonly #tokens = new Map<string, Range[]>();

  constructor(text: string) {
    this.#text = text;
    let start = 0;
    for (const { 0: ending, index } of text.matchAll(/(?<!\r)\r+\n|\n|\r|$/g)) {
      this.#lines.push([start, index]);
      start = index + ending.length;
    }
  }

  /** Lines count from 1. */
  tokensOn(line: number, way = 0): Range[] {
    const [start, end] = this.#lines[line - 1] ?? [0, 0];
    return this.#tokens.getOrInsertComputed(`${way} ${line}`, () =>
      Array.from(this.#text.slice(start, end).matchAll(TOKENS[way]), ({ 0: token, index }): Range => [
        start + index,
        start + index + token.length,
      ]),
    );
  }

  /** The tokens that a stretch touches, if any. 2010's scorer counts `words`, and 2009's counts `spaces`. */
  placeOf(
    [start, end]: Range,
    counting: 'words' | 'spaces',
  ): { positions: string; range: Range } | undefined {
    const touched: { position: string; token: Range }[] = [];
    const endsBefore = (range: Range): boolean => range[1] <= start;
    for (let line = countLeading(this.#lines, endsBefore) + 1; this.#lines[line - 1]?.[0] < end; line++) {
      const tokens = this.tokensOn(line, counting === 'words' ? 0 : 2);
      for (let at = countLeading(tokens, endsBefore); tokens[at]?.[0] < end; at++)
        if (tokens[at][1] > tokens[at][0]) touched.push({ position: `${line}:${at}`, token: tokens[at] });
    }
    const first = touched.at(0);
    const last = touched.at(-1);
    return (
      first &&
      last && { positions: `${first.position} ${last.position}`, range: [first.token[0], last.token[1]] }
    );
  }

  /** The way of counting that fits most of a file is tried first for each of its spans. */
  locate(all: Quoted[], mayBePart: boolean): Located[] {
    const ways = TOKENS.map((_, way) => all.map((quoted) => this.#locate(quoted, way, mayBePart)));
    const fitting = (found: (Located | null)[]): number => found.filter((own) => own).length;
    const best = ways.toSorted((a, b) => fitting(b) - fitting(a));
    return all.map(
      (_, at) =>
        best.find((found) => found[at])?.[at] ?? {
          dropped: 'The words at its line and token numbers are not the words that it quotes.',
        },
    );
  }

  #locate({ quote, ranges }: Quoted, way: number, mayBePart: boolean): Located | null {
    const quotes = ranges.length > 1 ? quote.split('...') : [quote];
    if (quotes.length !== ranges.length) return null;
    const pieces: Range[] = [];
    let repair: string | undefined;
    for (const [at, [[fromLine, fromToken], [toLine, toToken]]] of ranges.entries()) {
      const lastLine = this.tokensOn(toLine, way);
      const first = this.tokensOn(fromLine, way).at(fromToken);
      const last = lastLine.at(Math.min(toToken, lastLine.length - 1));
      const piece =
        first && last && this.#fit([first[0], last[1]], [first[1], last[0]], quotes[at], mayBePart);
      if (!piece) return null;
      if (toToken >= lastLine.length) repair = 'Its last token lay past the end of the line.';
      pieces.push(piece);
    }
    pieces.sort((a, b) => a[0] - b[0]);
    return pieces.every(([start], at) => at === 0 || start > pieces[at - 1][1]) ? { pieces, repair } : null;
  }

  /** The quoted words within the tokens. They must reach into the first and the last, but may lack what is attached. */
  #fit([start, end]: Range, [firstEnd, lastStart]: Range, quote: string, mayBePart: boolean): Range | null {
    const wanted = lowered(quote).replace(/\s+/g, '');
    if (wanted === '' || end - start > 4 * quote.length + 200) return null;
    const characters = [...lowered(this.#text.slice(start, end)).matchAll(/\S/g)];
    const bare = characters.map(([character]) => character).join('');
    const at = bare.indexOf(wanted);
    if (at < 0 || (!mayBePart && /[\p{L}\d]/u.test(bare.replace(wanted, () => '')))) return null;
    const piece: Range = [start + characters[at].index, start + characters[at + wanted.length - 1].index + 1];
    return piece[0] < firstEnd && piece[1] > lastStart ? piece : null;
  }
}
