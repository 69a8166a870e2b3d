// Whether a line break was typed to end something, or is only where a long line was wrapped.
import { withNames } from './placeholders.ts';

/** A model is given its sentences as it was in training, so a released edition never changes. */
export type SegmenterEdition = 1 | 2;

/** No editor wraps wider than this, so no more of a line is ever looked at. */
export const WIDEST_WRAP = 160;
const NARROWEST_WRAP = 30;
/** Below this, a full line followed by a capital is more likely an item of a list. */
export const USUAL_WRAP = 56;
/** How far short of the margin a wrapped line may stop. */
const SLACK = 10;

const TWO_LINES = new RegExp(
  String.raw`([^\r\n]{0,${WIDEST_WRAP}})(?:(?:\r\n?|\n)[ \t]{0,40}([^\r\n]{0,${WIDEST_WRAP}}))?`,
  'y',
);
const TWO_SPACED_LINES = new RegExp(
  String.raw`([^\r\n]{0,${WIDEST_WRAP}})(?:[\r\n]\s{0,80}([^\r\n]{0,${WIDEST_WRAP}}))?`,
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

/** A line that reaches the margin and ends with one of these is unfinished. A short line may end with them. */
const UNFINISHED_IF_FULL = /(?:;|\s(?:who|whom|Of|OF|AND|WITH|THE))$/;
/** A colon between digits does not mark a heading: "Xylocaine with 1:100,000". */
const RATIO = /^[^:]*\d:\d/;
const DASH_IN_PROSE = /^[-–*] \p{Ll}/u;

export const isUnfinished = (line: string): boolean => UNFINISHED.test(line.slice(-12));

/** Whether the words show that `next` goes on with `line`, so that even a blank line between them is a wrap. */
export function runsOn(line: string, next: string): boolean {
  if (line.length < NARROWEST_WRAP || Math.max(line.length, next.length) >= WIDEST_WRAP) return false;
  if (/[.!?:]$/.test(line) || BULLET.test(next) || NUMBERED.test(next) || HEADING.test(next)) return false;
  // Text in capitals is compared in lower case, since only its function words can show a wrap.
  const [end, start] = /\p{Ll}/u.test(line) ? [line, next] : [line.toLowerCase(), next.toLowerCase()];
  if (end.endsWith(',')) return LOWER_CASE.test(next);
  if (isUnfinished(end) && !end.endsWith(' a')) return true;
  if (CONTINUATION.test(start)) return true;
  const fills = line.length + next.search(/\s|$/) + SLACK > Math.max(USUAL_WRAP, next.length);
  return fills && LOWER_CASE.test(next) && FULL_STOP.test(next) && !DOSED.test(next);
}

/** Follows a text line by line. Lengths leave out indentation and trailing space. */
export class LineBreaks {
  private readonly text: string;
  private readonly edition: SegmenterEdition;
  private lineStart: number;
  private previousLength = 0;
  private itemNumber = 0;

  constructor(text: string, firstTokenStart: number, edition: SegmenterEdition) {
    this.text = text;
    this.edition = edition;
    this.lineStart = firstTokenStart;
  }

  /**
   * Moves to the next line. `end` closes the last token of one line and `start` opens the first of the next.
   * `item` is a heading or an item of a list, which starts a sentence whatever came before.
   * `isSpaced` says that the lines here have a blank one after each.
   */
  cross(end: number, start: number, sentenceStart: number, isSpaced = false): 'item' | 'typed' | 'wrapped' {
    const written = this.text.slice(Math.max(this.lineStart, end - WIDEST_WRAP), end);
    const opensSentence = sentenceStart === this.lineStart;
    const twoLines = isSpaced ? TWO_SPACED_LINES : TWO_LINES;
    twoLines.lastIndex = start;
    const [, rawNext, rawAfter = ''] = twoLines.exec(this.text)!;
    const asWritten = [written, rawNext.trimEnd(), rawAfter.trimEnd()];
    const [line, next, after] = this.edition === 1 ? asWritten : asWritten.map(withNames);
    const length = end - this.lineStart - (written.length - line.length);

    const neighbours = [this.previousLength, next.length, after.length].filter((n) => n < WIDEST_WRAP);
    const margin = Math.max(length, ...neighbours);
    const reach = length + 1 + next.search(/\s|$/);
    const full = length < WIDEST_WRAP && reach >= NARROWEST_WRAP && reach + SLACK > margin;
    const wide = full && reach >= USUAL_WRAP;
    const unfinished = isUnfinished(line);
    const lineItem = Number(NUMBERED.exec(line)?.[1]);
    if (lineItem && opensSentence) this.itemNumber = lineItem;
    this.previousLength = length;
    this.lineStart = start;

    // In double-spaced text, a blank line after a short line still ends a paragraph.
    if (isSpaced && !full && !runsOn(line, next)) return 'typed';
    if (
      this.edition > 1 &&
      wide &&
      !BULLET.test(line) &&
      !line.endsWith(',') &&
      unfinished &&
      DASH_IN_PROSE.test(next)
    )
      return 'wrapped';
    if (BULLET.test(next)) return 'item';
    const marker = NUMBERED.exec(next)?.[1];
    // A wrapped sentence can end in a number too: "a pulse of / 72. She".
    if (marker && (!(wide || unfinished) || Number(marker) === this.itemNumber + 1)) return 'item';
    if (marker === '1' && !unfinished) return 'item';
    if (unfinished) return 'wrapped';
    const heading = this.edition > 1 && RATIO.test(next) ? undefined : HEADING.exec(next)?.[0];
    if (heading && (!wide || !/ \p{Ll}+ \p{Ll}/u.test(heading))) return 'item';
    if (CONTINUATION.test(next)) return 'wrapped';
    if (this.edition > 1) {
      if (wide && UNFINISHED_IF_FULL.test(line)) return 'wrapped';
      // The line may have been wrapped before its names were replaced, or after.
      if (line !== written && written.length >= USUAL_WRAP && LOWER_CASE.test(next) && !DOSED.test(next))
        return 'wrapped';
    }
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
