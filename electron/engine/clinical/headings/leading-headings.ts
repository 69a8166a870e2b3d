// Possible headings where a line, a sentence or a cell of a flattened note starts.
import { isUnfinished, USUAL_WRAP } from '../../text/line-breaks.ts';
import { isFlattened } from '../../text/wide-gaps.ts';
import { headingAt, inCapitals, lineBefore, type Heading } from './heading.ts';
import type { HeadingNames } from './names.ts';

const r = String.raw;
const WORD = r`[\p{L}(&/+][\p{L}\p{M}\d/&+'’(),-]{0,40}`;
const WIDE = r`(?:[ \u00A0]{2}|\t)`;
const MARKS = r`(?:#{1,6} ?|[*=_<-]{2,12} ?|\[)`;
const ITEM = r`(?:[•◦▪■●·*–-]|\(?\d{1,2}[.)]|[IVX]{1,4}\.|[A-Za-z][.)](?=[ \t]))[ \t]{0,8}`;

const OPENING = new RegExp(
  r`^(?<indent>[ \t\uFEFF]{0,40})(?<item>${ITEM})??${MARKS}?(?=\p{L}(?![.)]\s))|(?:[.;:!?] |${WIDE})(?=\p{Lu})`,
  'gmu',
);
const WORDS = new RegExp(r`${WORD}(?:[ \u00A0]${WORD}){0,11}(?<!-)`, 'uy');
/** A colon, the end of the line, a dash, a wide gap or a full stop. */
const CLOSE = new RegExp(
  r`[ *=_\]>#]{0,12}(?::(?!\d\d\b)(?:\*\*|-(?=\s))?|[ \t-]{0,40}$)| ?[-–—] |(?<gap>${WIDE})|\.(?= \p{L})`,
  'muy',
);
/** These mean nothing else, so they need no colon: "PMH asthma". */
const SHORTHAND =
  /^(?:pmhx?|pshx?|fhx?|dhx?|shx|hpc|hpi|ros|o\/e|imp|ix)(?=-| (?!(?:of|is|was|and|for|in|as|includes?)\b))/i;
/** "Medications are as follows:" is a heading, but no other sentence is. */
const INTRODUCES = / (?:(?:are|is|were) as follows|includes?|included|are|is|were)(?: the following)?$/i;
const SENTENCE =
  /^(?:no|nil|not|nkda|denies|if|for|with|after|dear|he|she|we|i|they|there|it|this)\b|\s(?:is|are|was|were|has|have|had|will|denies|shows?|showed|reveal(?:s|ed)|following)\b/i;
const LOWER_CASE = /^\p{Ll}/u;
const UNTITLED = /\s(?!(?:with|from|prior)\b)\p{Ll}{4}|^\p{Ll}|\d|,$/u;
const TWO_MORE_CELLS = /^[ \t]*\S[^\r\n]*?(?: {2}|\t)[ \t]*\S/;

/** A place in a note where a heading may start, and the names that it may have. */
type Opening = { text: string; start: number; names: HeadingNames };

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const isPhrase = (words: string): boolean =>
  !SENTENCE.test(words) && words.split(' ').length <= (inCapitals(words) ? 12 : 7);

function beforeColon({ text, start, names }: Opening, all: string, close: string): Heading | undefined {
  const words = all.replace(INTRODUCES, '');
  if (!names.listed(words) && !isPhrase(words)) return undefined;
  const name = names.of(words);
  if (!name && words !== all) return undefined;
  return headingAt(text, start, words, all.slice(words.length) + close, name);
}

/** Alone on its line or between wide gaps. */
function standingAlone({ text, start, names }: Opening, words: string, close: string): Heading | undefined {
  if (!names.listed(words) && (words.length >= USUAL_WRAP || UNTITLED.test(words) || !isPhrase(words)))
    return undefined;
  return { ...headingAt(text, start, words, close, names.of(words)), isAlone: true };
}

/** `follows` is what stands before `start`. */
function readAt(opening: Opening, follows: 'line' | 'gap' | 'sentence'): Heading | undefined {
  const { text, start, names } = opening;
  const words = matchAt(WORDS, text, start)?.[0];
  if (!words) return undefined;
  const closing = matchAt(CLOSE, text, start + words.length);
  const close = closing?.[0];
  if (close?.includes(':')) return beforeColon(opening, words, close);
  if (follows === 'sentence' && (close === undefined || close === '.')) return undefined;

  const rule = close === undefined ? undefined : names.listed(words);
  const listed = (closedBy: string): Heading | undefined =>
    rule && headingAt(text, start, words, closedBy, { rule, isListed: true });
  const shorthand = !rule && follows === 'line' && SHORTHAND.exec(words)?.[0];
  if (shorthand && names.listed(shorthand))
    return { ...headingAt(text, start, shorthand, ' ', names.of(shorthand)), hasColon: true };
  if (close === undefined) return undefined;
  if (close === '.') return follows === 'line' && inCapitals(words) ? listed(close) : undefined;
  if (/[-–—] $/.test(close)) return listed(close);
  if (follows === 'sentence') return inCapitals(words) && closing!.groups!.gap ? listed(close) : undefined;
  if (follows === 'line' && !closing!.groups!.gap) return standingAlone(opening, words, close);
  if (isFlattened(text, start)) return standingAlone(opening, words, close);
  // Among lines, words before a gap are as often the first row of a table.
  const isRow = TWO_MORE_CELLS.test(text.slice(start + words.length, start + words.length + 160));
  return follows === 'line' && inCapitals(words) && !isRow ? listed(close) : undefined;
}

/** Whether the words only start a line because a sentence was wrapped there. */
function isWrappedText({ words, name, hasColon, isAlone }: Heading, before: string): boolean {
  const isFull = before.length >= USUAL_WRAP && /[\p{L},]$/u.test(before.slice(-1));
  if (isFull && inCapitals(before) && / (?:OF|AND|THE|WITH|TO|FOR|FOLLOWING)$/.test(before)) return true;
  const goesOn = isUnfinished(before) || /\b(?:following|these|current|past)$/.test(before.slice(-12));
  if (LOWER_CASE.test(words)) return goesOn || (isFull && !(name?.isListed && hasColon));
  return (goesOn || isFull) && !hasColon && !(name?.isListed && isAlone);
}

export function* leadingHeadings(text: string, names: HeadingNames): Generator<Heading> {
  for (const { 0: lead, index, groups } of text.matchAll(OPENING)) {
    const { indent, item } = groups!;
    const follows = indent !== undefined ? 'line' : /^\s/.test(lead) ? 'gap' : 'sentence';
    const heading = readAt({ text, start: index + lead.length, names }, follows);
    if (!heading) continue;
    if (follows === 'line') {
      const before = lineBefore(text, index);
      if (!item && isWrappedText(heading, before)) continue;
      // Text may be wrapped across a blank line too.
      if (
        !before &&
        LOWER_CASE.test(heading.words) &&
        isUnfinished(text.slice(Math.max(0, index - 20), index).trimEnd())
      )
        continue;
      heading.place = /^[\s=_*-]*$/.test(before) ? 'paragraph' : 'line';
      // "# Gout: rest" is one of a list of problems, and "# History" a heading.
      heading.isItem = !!item || (/^\s*# ?$/.test(lead) && !heading.isAlone);
      heading.indent = indent.includes('\t') ? 8 : indent.length;
    } else if (follows === 'gap' && isFlattened(text, index)) heading.place = 'line';
    yield heading;
  }
}
