// The line that introduces a list, as in "Denies the following:", whose cue is meant for every item.
import type { Range } from '../text/document.ts';
import { VERBS } from './assertion/english.ts';

const BULLET = /^[ \t]*(?:(?:[-–•*·◦▪o]|\(?(?:\d{1,2}|[a-z])[.)])[ \t]|[-–•*·](?=\p{L}))/u;
/** Without a colon only a few wordings count, since such a line is more often an answer: "Fever - denies". */
const LEAD = /:$|(?:^\s*(?:(?:the )?(?:patient|pt|he|she) )?(?:denies|denied)|negative for|the following)$/i;
/** In characters, so that a long note is not searched again for each of its entities. */
const LONGEST_LIST = 2000;
const MOST_ITEMS_WITHOUT_BULLET = 25;
const MOST_WORDS_WITHOUT_BULLET = 6;

/** Without a bullet, an item is a few words, or several such between commas, and neither a sentence nor a label. */
function isBareItem(line: string): boolean {
  if (/:|[.!?]\s+\S/.test(line) || line.trim() === '') return false;
  return line.split(',').every((part) => {
    const words = part.toLowerCase().match(/\p{L}+/gu) ?? [];
    return words.length <= MOST_WORDS_WITHOUT_BULLET && !words.some((word) => VERBS.has(word));
  });
}

/** The line that introduces the list at `offset`, without its colon. Undefined if `offset` is not in a list item. */
export function leadOfList(text: string, offset: number): Range | undefined {
  const ahead = text.slice(offset, offset + LONGEST_LIST).search(/\n|$/);
  let start = offset;
  let end = offset + ahead;
  let hasBullet = false;
  let bareItems = 0;
  let isAfterBlank = false;
  for (let isFirst = true; ; isFirst = false) {
    while (start > 0 && text[start - 1] !== '\n') if (offset - --start > LONGEST_LIST) return undefined;
    const line = text.slice(start, end).trimEnd();
    const isBullet = BULLET.test(line);
    if (!isFirst && LEAD.test(line) && !(isBullet && hasBullet && !isIndentedUnder(text, line, offset)))
      return [start, start + line.replace(/:$/, '').length];
    // A blank line may follow the lead, but ends a list. So does a line with no bullet after those with one.
    if (isAfterBlank || (isBullet && bareItems > 0)) return undefined;
    isAfterBlank = line === '';
    if (!isBullet && !isAfterBlank && (hasBullet || !isBareItem(line))) return undefined;
    hasBullet ||= isBullet;
    if (!isBullet && !isAfterBlank && ++bareItems > MOST_ITEMS_WITHOUT_BULLET) return undefined;
    if (start === 0) return undefined;
    end = --start;
  }
}

/** Whether the line at `offset` is further in than `lead`, as the items of an inner list are. */
function isIndentedUnder(text: string, lead: string, offset: number): boolean {
  const item = text.slice(text.lastIndexOf('\n', offset) + 1, offset + 1);
  return item.search(/\S/) > lead.search(/\S/);
}
