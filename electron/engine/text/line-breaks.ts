// Whether a line break was typed to end something, or is only where a long line was wrapped.

/** No editor wraps wider than this, so no more of a line is ever looked at. */
const WIDEST_WRAP = 160;
const NARROWEST_WRAP = 30;
/** Below this, a full line followed by a capital is more likely an item of a list. */
const USUAL_WRAP = 56;
/** How far short of the margin a wrapped line may stop. */
const SLACK = 10;

const TWO_LINES = new RegExp(
  String.raw`([^\r\n]{0,${WIDEST_WRAP}})(?:(?:\r\n?|\n)[ \t]{0,40}([^\r\n]{0,${WIDEST_WRAP}}))?`,
  'y',
);
const BULLET = /^(?:[•◦▪■●○‣·\uF0B7]|[-–*+]\s+\D|[-*]\p{L}|#+\s+\p{L}|\[[ xX]?\]|[-=_*]{3,}$)/u;
const NUMBERED = /^[#(]?(\d{1,2}|[a-z])(?:\.?\)|\.)(?:\s|$|\p{Lu}\p{Ll})/u;
const HEADING = /^\p{Lu}[\p{L}\d/&'-]*(?: [\p{L}\d/&#()'-]+){0,5}:(?!\d\d\b)/u;
const DOSED =
  /^(?:\S{1,3} )?(?:[\p{L}(][\p{L}\d()/-]+\s+){1,4}\d[\d.,/-]*\s?(?:mg|mcg|g|ml|meq|iu|units?|puffs?|%)(?!\p{L})/iu;
const UNFINISHED =
  /(?:[,(&]|\p{L}[-/]|(?:^|\s)(?:a|an|the|of|and|or|but|with|without|to|for|in|on|at|by|from|as|is|was|were|are|has|had|his|her|that|which|than))$/u;
const CONTINUATION =
  /^(?:[,;)]|(?:mg|mcg|m[lL]|cm|mm|units|of|and|or|with|to|for|was|were|which|that)(?![\p{L}\d/-]))/u;
const FULL_STOP = /[\p{L}\d)%]{2}[.!?](?:\s|$)/u;
const LOWER_CASE = /^\p{Ll}/u;
const UPPER_CASE = /^\p{Lu}/u;

/** Follows a text line by line. Lengths leave out indentation and trailing space. */
export class LineBreaks {
  private readonly text: string;
  private lineStart: number;
  private previousLength = 0;
  private itemNumber = 0;

  constructor(text: string, firstTokenStart: number) {
    this.text = text;
    this.lineStart = firstTokenStart;
  }

  /**
   * Moves to the next line. `end` closes the last token of one line and `start` opens the first of the next.
   * `item` is a heading or an item of a list, which starts a sentence whatever came before.
   */
  cross(end: number, start: number, sentenceStart: number): 'item' | 'typed' | 'wrapped' {
    const length = end - this.lineStart;
    const line = this.text.slice(Math.max(this.lineStart, end - WIDEST_WRAP), end);
    const opensSentence = sentenceStart === this.lineStart;
    TWO_LINES.lastIndex = start;
    const [, rawNext, rawAfter = ''] = TWO_LINES.exec(this.text)!;
    const next = rawNext.trimEnd();
    const after = rawAfter.trimEnd();

    const neighbours = [this.previousLength, next.length, after.length].filter((n) => n < WIDEST_WRAP);
    const margin = Math.max(length, ...neighbours);
    const reach = length + 1 + next.search(/\s|$/);
    const full = length < WIDEST_WRAP && reach >= NARROWEST_WRAP && reach + SLACK > margin;
    const wide = full && reach >= USUAL_WRAP;
    const unfinished = UNFINISHED.test(line.slice(-12));
    const lineItem = Number(NUMBERED.exec(line)?.[1]);
    if (lineItem && opensSentence) this.itemNumber = lineItem;
    this.previousLength = length;
    this.lineStart = start;

    if (BULLET.test(next)) return 'item';
    const marker = NUMBERED.exec(next)?.[1];
    // A wrapped sentence can end in a number too: "a pulse of / 72. She".
    if (marker && (!(wide || unfinished) || Number(marker) === this.itemNumber + 1)) return 'item';
    if (marker === '1' && !unfinished) return 'item';
    if (unfinished) return 'wrapped';
    const heading = HEADING.exec(next)?.[0];
    if (heading && (!wide || !/ \p{Ll}+ \p{Ll}/u.test(heading))) return 'item';
    if (CONTINUATION.test(next)) return 'wrapped';
    if (line.endsWith(':') && !wide) return 'typed';
    if (
      opensSentence &&
      DOSED.test(line) &&
      DOSED.test(next) &&
      UPPER_CASE.test(next) === /^\P{L}*\p{Lu}/u.test(line)
    ) {
      return 'typed';
    }
    if (LOWER_CASE.test(next)) {
      const prose = line.includes(' ') && FULL_STOP.test(next) && !DOSED.test(next);
      return full || length >= USUAL_WRAP || prose ? 'wrapped' : 'typed';
    }
    if (!wide) return full && FULL_STOP.test(next) && !opensSentence ? 'wrapped' : 'typed';
    const listed =
      opensSentence &&
      UPPER_CASE.test(line) &&
      UPPER_CASE.test(next) &&
      !/^[\p{Ll}\d]/u.test(after) &&
      /\p{Ll}/u.test(line) &&
      !FULL_STOP.test(`${line} ${next}`);
    return listed ? 'typed' : 'wrapped';
  }
}
