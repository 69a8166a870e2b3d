// Questions and labels with their answers: "Any angina? No", "Seizures: N", and the cells of a table.
import { anyCase } from '../../../text/any-case.ts';
import type { Range } from '../../../text/document.ts';
import { VERBS } from '../english.ts';
import { ANSWER, itemStart, meaningOf, wordsEnd, type FormEntry } from './entry.ts';

const r = String.raw;
const SPEAKER = r`(?:${anyCase('a|ans|answer|response|patient|pt')}[:.][ \t]{0,3}|[-–>][ \t]{0,2})`;
const SEPARATOR = r`(?<question>\?[:"”]?[\s|._]{0,60}${SPEAKER}?["“]?)|:\s{0,40}|[ \t]{0,40}(?:[=|\t–—]|\.{3,60}|_{3,60}| -{1,2}>?|-(?= ))[ \t]{0,40}| {2,80}| \(|(?: |\r?\n[ \t]{0,40})(?=(?:Yes|No|YES|NO|Y|N)[ \t]*$)`;
const ANSWERED = new RegExp(r`(?<=[\p{L}\d)\]] ?)(?:${SEPARATOR})(?<answer>${ANSWER})`, 'gmu');
/** "N   Fever", at the start of a line. */
const ANSWER_FIRST = new RegExp(
  r`^[ \t|]{0,9}(?<answer>\[[YN]\]|[YN](?=\t| {2})|(?:[YN]|Yes|No)(?=\t| ?\|))(?<item>.{1,80})$`,
  'dgmu',
);

const ENDS = /^[ \t]*(?:[.,;|)("”!]|[-–] )|^\t/;
const NEXT_LABEL = /^[ \t]+\p{Lu}[\p{L}/&' -]{0,40}[:?]/u;
const NEXT_ANSWERED = new RegExp(
  r`^[ \t]+[\p{L}/&' -]{1,60}(?:[:?] {0,9}| - | {2,40})(?:${ANSWER}(?:[ \t]*(?:[.,;|]|$)|[ \t]+[\p{L}/&' -]{1,60}[:?])|${anyCase('yes')}\b|(?:No|N|Y) {2})`,
  'u',
);
const REPLY_GOES_ON = /^ (?:I|he|she|never|not|none|sir|doctor|but)\b/i;
/** These can also open a phrase of their own: "no rash", "denies pain". */
const OPENS_PHRASE =
  /^(?:no|denies|denied|negative|neg|positive|pos|absent|reported|endorses|endorsed|admits|sometimes|occasionally|often|n|y)$/i;
const RESULT = /^(?:neg|pos|absent|present|not present|unknown|n$)/i;

/** A line of prose may have been wrapped just after its "no". */
function isWrapped(line: string, next: string): boolean {
  if (/^[^.]*[:?]|\b(?:yes|no)\s*$/i.test(next.slice(0, 60)) && !/^\s*\p{Ll}[^:?]*\./u.test(next))
    return false;
  return /^\s*\p{Ll}/u.test(next) || (/\. .*:\s*$/.test(line) && /^\s*\p{L}/u.test(next));
}

function isWholeAnswer(before: string, answer: string, rest: string, isAsked: boolean): boolean {
  const [line, next = ''] = rest.split(/\r?\n/);
  if (answer.length === 1 && /^\.\s?\p{L}|^,\s?V\b/u.test(line) && !NEXT_ANSWERED.test(line.slice(1)))
    return false;
  if (line.trim() === '') return !OPENS_PHRASE.test(answer) || !isWrapped(before, next);
  if (ENDS.test(line) || NEXT_ANSWERED.test(line)) return true;
  if (/^(?:yes|[yn](?= {2}))/i.test(answer + line) || (isAsked && REPLY_GOES_ON.test(line))) return true;
  if (OPENS_PHRASE.test(answer)) return /^ {3}/.test(line) && NEXT_LABEL.test(line);
  return /^ {2}/.test(line) || NEXT_LABEL.test(line);
}

/** The words that are answered, without what comes before them on a line of several labels. */
function labelOf(text: string, end: number, earliest: number): Range {
  const line = itemStart(text, end, earliest);
  const start = line + text.slice(line, end).search(/[^|\t]*$/);
  const words = text.slice(start, end);
  const colon = words.lastIndexOf(':');
  const lastCapital = [...words.matchAll(/(?<=\s)\p{Lu}/gu)].at(-1)?.index ?? 0;
  const isList =
    /\b(?:or|and)\b/i.test(words) &&
    !words
      .toLowerCase()
      .split(' ')
      .some((word) => VERBS.has(word));
  const lastComma =
    isList || (colon < 0 && text[end] === ':' && words.length < 40) ? 0 : words.lastIndexOf(',') + 1;
  return [start + Math.max(lastComma, colon < 0 ? 0 : Math.max(colon, lastCapital)), end];
}

export function answerEntries(text: string): FormEntry[] {
  const entries: FormEntry[] = [];
  for (const { index, 0: whole, groups } of text.matchAll(ANSWERED)) {
    const { question, answer } = groups!;
    const end = index + whole.length;
    const before = text.slice(Math.max(0, index - 80), end - answer.length);
    if (!isWholeAnswer(before, answer, text.slice(end, end + 120), question !== undefined)) continue;
    const earliest = entries.at(-1)?.mark[1] ?? 0;
    const labelEnd = wordsEnd(text, index);
    entries.push({
      says: meaningOf(answer),
      mark: [end - answer.length, end],
      item: question ? [itemStart(text, labelEnd, earliest), index + 1] : labelOf(text, labelEnd, earliest),
      isResult: RESULT.test(answer),
    });
  }
  for (const { groups, indices } of text.matchAll(ANSWER_FIRST)) {
    const { answer, item } = indices!.groups!;
    entries.push({ says: meaningOf(groups!.answer.replace(/[[\]]/g, '')), mark: answer!, item: item! });
  }
  return entries;
}
