// Check boxes, before or after their items, and pairs of them for Yes and No.
import { ANSWER, itemStart, meaningOf, wordsEnd, type Answer, type FormEntry, type Line } from './entry.ts';

const r = String.raw;
const EMPTY = r`\[[ _\u00A0]{0,3}\]|\([ _]{1,3}\)|[☐□◻❏❑❒▢⬜]\uFE0F?`;
const TICKED = r`\[ ?[xX✓✔√✗✘*] ?\]|\( ?[xX✓✔] ?\)|_{1,3}[xX✓]_{1,3}|[☒☑⊠🗹🗷✓✔✅]\uFE0F?`;
/** These are also bullets and blanks, so each is a box only in a note that has its opposite. */
const PAIRS: [empty: string, ticked: string][] = [
  ['[○◯⚪]', '[◉⦿●⚫]'],
  ['□', '■'],
  [r`(?<!\w)_{2,4}(?!\w)`, '_[xX✓]_'],
  ['[✗✘❌]', '[✓✔✅]'],
];
const ANSWERS = new RegExp(ANSWER, 'gu');
const ANY_BOX = new RegExp(`${EMPTY}|${TICKED}|[◉⦿○◯⚪]`, 'u');

/** An empty box before one of these is a thing to do, and denies nothing. */
const TASK =
  /^\s*(?:please|follow|f\/u|check|recheck|repeat|monitor|titrate|consider|continue|start|stop|resume|restart|hold|ensure|needs?|refer|schedule|order|obtain|discuss|call|arrange|trend|assess|evaluate|review)\b/i;
/** In "[ ] CT for the nodule", the box is not the nodule's. */
const ITEM_END = /\s(?:for|to|because|given|due|if|re)\s|\.\s|;|\s{3}(?=\S)|$/;

export interface Boxes {
  any: RegExp;
  isTicked: (box: string) => boolean;
}

/** What serves as a box in this note, if anything does. */
export function boxesOf(text: string): Boxes | undefined {
  if (!ANY_BOX.test(text)) return undefined;
  const pairs = PAIRS.filter((pair) => pair.every((box) => new RegExp(box, 'u').test(text)));
  const ticked = new RegExp([TICKED, ...pairs.map(([, box]) => box)].join('|'), 'u');
  return {
    any: new RegExp([ticked.source, EMPTY, ...pairs.map(([box]) => box)].join('|'), 'gu'),
    isTicked: (box) => ticked.test(box),
  };
}

/** "Pneumonia: [ ] Yes [x] No", on one line or several. With neither ticked, the question is open. */
export function choiceEntries(text: string, { any, isTicked }: Boxes): FormEntry[] {
  const box = `(?:${any.source})`;
  const gap = r`[\s,/|]{0,40}`;
  const boxFirst = r`${box}[ \t]{0,3}${ANSWER}`;
  const boxLast = r`(?<![\p{L}\d])${ANSWER}:?[ \t]{0,3}${box}`;
  const isNoItem = r`(?![ \t]\p{Ll})`;
  const runs = new RegExp(
    r`${boxFirst}(?:${gap}${boxFirst}${isNoItem}){1,3}|${boxLast}(?:${gap}${boxLast}){1,3}|(?<=[:?][ \t]{0,9})${boxFirst}(?=[ \t]{0,9}$)`,
    'gmu',
  );
  const entries: FormEntry[] = [];
  const matches = [...text.matchAll(runs)];
  for (const [at, { index: start, 0: run }] of matches.entries()) {
    const end = start + run.length;
    const chosen = run.replace(any, ' ').match(ANSWERS)![run.match(any)!.findIndex(isTicked)];
    const says: Answer = chosen ? meaningOf(chosen)! : 'possible';
    const after = /^.{0,200}/.exec(text.slice(end, matches[at + 1]?.index ?? end + 200))![0];
    const opensLine = !/\p{L}/u.test(text.slice(itemStart(text, start, entries.at(-1)?.mark[1]), start));
    const before = wordsEnd(text, start);
    const item: FormEntry['item'] =
      opensLine && /\p{L}/u.test(after) && text[before - 1] !== '?'
        ? [end, end + after.length]
        : [itemStart(text, before, entries.at(-1)?.mark[1]), before];
    entries.push({ says, mark: [start, end], item });
  }
  return entries;
}

/** `isTaken` tells the boxes that belong to a choice or a table. */
export function boxEntries(
  line: Line,
  { any, isTicked }: Boxes,
  isTaken: (at: number) => boolean,
): FormEntry[] {
  const found = [...line.text.matchAll(any)].filter(({ index }) => !isTaken(line.start + index));
  if (found.length === 0) return [];
  const ends = found.map(({ index, 0: box }) => index + box.length);
  const opening = line.text.slice(0, found[0].index);
  const closing = line.text.slice(ends.at(-1));
  const standAfter = /[\p{L}\d]/u.test(opening) && !/^[\s|]*(?!since|for\b|x\d)[\p{L}\d]/u.test(closing);
  return found.map(({ index, 0: box }, at) => {
    const mark: FormEntry['mark'] = [line.start + index, line.start + ends[at]];
    const says = isTicked(box) ? 'present' : 'absent';
    if (standAfter)
      return { says, mark, item: [line.start + itemStart(line.text, index, ends[at - 1]), mark[0]] };
    const words = line.text.slice(ends[at], found[at + 1]?.index);
    const indent = words.search(/\S|$/);
    const length = indent + words.slice(indent).search(ITEM_END);
    return { says: TASK.test(words) ? undefined : says, mark, item: [mark[1], mark[1] + length] };
  });
}
