// One line of text from its pieces, written so that no two of them fuse into another number or word.
import type { Removal } from './omissions.ts';

export type Position = 'raised' | 'lowered';

/** A `box` stands apart from its neighbours, and a `mark` is a footnote's. */
export interface Piece {
  kind: 'plain' | Position | Removal | 'box' | 'mark' | 'label';
  text: string;
}

/** How much of the text on either side a rule looks at. */
const CONTEXT = 24;
const ORDINAL = /^(?:st|nd|rd|th|er?|re|ème)(?!\p{L})/iu;
const SQUARED = /(?<!\p{L})(?:[cdkmµμ]?m|in|ft|r|χ)$/iu;
const UNIT = String.raw`(?:%|°\s?[CF]?|(?:[mµμunpkd]?(?:g|l|m|mol|eq|iu|u)|mcg|cc|cm|gm|mmhg|bpm|lbs?|oz|h|hrs?|(?:micro|milli|kilo)?(?:gram|lit(?:er|re))s?|(?:unit|tab|tablet|cap|capsule|puff|drop|min|minute|hour|day|week|month|year|time)s?)(?![\p{L}]))`;
/** What a footnote's mark moves past: the rest of its word, and the unit of a number. */
const BEFORE_MARK = new RegExp(
  String.raw`(?:(?<=[\p{L}\d])[\p{L}\d]{1,40})?(?:(?<=[\d¼-¾] ?)(?:[.,/–-]\d{1,9}){0,3}(?:[ \u00A0\u202F]{0,2}${UNIT}(?:/[\p{L}\d]{1,12}){0,3})?)?(?:(?<=\d ?${UNIT})(?:/[\p{L}\d]{1,12}){1,3})?`,
  'iuy',
);

const STARTS_WITH_UNIT = new RegExp(String.raw`^[ \u00A0\u202F]?${UNIT}`, 'iu');

/** A raised mark between a number and its unit, which would be read as the dose. Only 10 has powers there. */
function isCitationInDose(before: string, { kind, text }: Piece, next: Piece | undefined): boolean {
  return (
    kind === 'raised' &&
    /^(?:\d{1,3}(?:[,–-]\d{1,3})*|[a-n])$/.test(text) &&
    /\d$/.test(before) &&
    !/(?<![\d.])10$/.test(before) &&
    next?.kind === 'plain' &&
    STARTS_WITH_UNIT.test(next.text)
  );
}

const isRemoved = ({ kind }: Piece): boolean => kind === 'struck' || kind === 'deleted' || kind === 'hidden';

function raised(before: string, text: string, [next, afterNext]: (Piece | undefined)[]): string {
  const [space] = /^\s*/.exec(text)!;
  if (space !== '' && space !== text && !(space === ' ' && /\d$/.test(before)))
    return space + raised(before + space, text.slice(space.length), [next, afterNext]);
  const slashed = /^\d+[/⁄]$/.test(text + (next?.kind === 'plain' ? next.text : ''));
  const isFraction =
    /^\d+[/⁄]\d+$/.test(text) ||
    (/^\d+[/⁄]?$/.test(text) &&
      /^\d+(?:⁄|\/(?=\d))/.test(text + (next?.text ?? '')) &&
      next?.kind === 'lowered') ||
    (/^\d+$/.test(text) && next?.text.startsWith('⁄')) ||
    (slashed && afterNext?.kind === 'lowered');
  if (isFraction) return /\d$/.test(before) ? ` ${text}` : text;
  const isNumber = /^[-−–+([]?\d/.test(text);
  if (/\d$/.test(before)) {
    if (/^o[CF]?\s*$/.test(text)) return `°${text.slice(1)}`;
    if (/^ \d+\s*$/.test(text)) return `^${text.slice(1)}`;
    return isNumber || /^[.,]\d/.test(text) || (/^\p{L}\s*$/u.test(text) && !ORDINAL.test(text))
      ? `^${text}`
      : text;
  }
  if (!isNumber) return text;
  if (/(?:^|\s)$/.test(before)) {
    // One that leads into a word is an isotope's, and a line that is raised as a whole is only out of place.
    const isAlone =
      !/\p{L}/u.test(text + (/\s$/.test(text) ? '' : (next?.text[0] ?? ''))) && (before !== '' || next);
    return isAlone || /(?<![\d.])10 $/.test(before) ? `^${text}` : text;
  }
  const isUsual = /^\d[-−+](?!\d)/.test(text) || (/^[23](?!\d)/.test(text) && SQUARED.test(before));
  return isUsual || /[([^]$/.test(before) ? text : `^${text}`;
}

/** A correction inside a word or a number leaves it whole, but taking out words must not join two others. */
function leavesGap(before: string, { kind, text }: Piece, after: string): boolean {
  if (!/[\p{L}\d][.,;:]?$/u.test(before) || !/^[\p{L}\d]/u.test(after)) return false;
  const joined = before.at(-1) + text + after[0];
  if (kind === 'struck') return !/^\p{L}+$/u.test(joined);
  return /\s/.test(text) && /\S/.test(text) && !(kind === 'deleted' && /^\d.*\d$/s.test(joined));
}

function withMarks(line: string, marks: { at: number; text: string }[]): string {
  let [written, from] = ['', 0];
  for (const mark of marks) {
    BEFORE_MARK.lastIndex = mark.at;
    const at = Math.max(from, mark.at + BEFORE_MARK.exec(line)![0].length);
    const isApart = (at === 0 && written === '') || (at > from && /\s/.test(line[at - 1]));
    written += `${line.slice(from, at)}${isApart ? '' : ' '}${mark.text}`;
    if (/[\p{L}\d]/u.test(line[at] ?? '')) written += ' ';
    from = at;
  }
  return written + line.slice(from);
}

export function lineOf(pieces: Piece[]): string {
  const marks: { at: number; text: string }[] = [];
  let [line, before] = ['', ''];
  let previous: Piece | undefined;
  let removed: Piece[] = [];
  for (const [at, piece] of pieces.entries()) {
    const { kind } = piece;
    let { text } = piece;
    if (isRemoved(piece)) removed.push(piece);
    else if (kind === 'mark') marks.push({ at: line.length, text });
    else if (isCitationInDose(before, piece, pieces[at + 1]))
      marks.push({ at: line.length, text: `^${text}` });
    else {
      if (removed.length > 0 && /(?:^| )$/.test(before)) text = text.replace(/^ +/, '');
      if (previous?.kind === 'label') text = text.trimStart();
      if (text === '') continue;
      const wasMoved = previous?.kind === 'raised' || previous?.kind === 'lowered';
      if (previous?.kind === 'label') text = (/\d$/.test(before) && /^\d/.test(text) ? '. ' : ' ') + text;
      else if (kind === 'box' || previous?.kind === 'box')
        text = /[^\s([]$/.test(before) && /^[^\s.,;:)\]]/.test(text) ? ` ${text}` : text;
      else if (removed.some((gone) => leavesGap(before, gone, text))) text = ` ${text}`;
      else if (kind === previous?.kind)
        text = marks.at(-1)?.at === line.length && /\d$/.test(before) && /^\d/.test(text) ? ` ${text}` : text;
      else if (kind === 'raised') text = raised(before, text, pieces.slice(at + 1, at + 3));
      else if (/\d$/.test(before) && kind === 'lowered' && /^\d/.test(text)) text = `_${text}`;
      else if (/\d$/.test(before) && wasMoved && /^\d/.test(text)) text = ` ${text}`;
      line += text;
      before = (before + text.slice(-CONTEXT)).slice(-CONTEXT);
      [previous, removed] = [piece, []];
    }
  }
  if (removed.length > 0 && before.endsWith(' ') && marks.length === 0) line = line.trimEnd();
  return marks.length > 0 ? withMarks(line, marks) : line;
}
