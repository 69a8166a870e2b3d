// What a note's boxes, signs and answers say of its entities.
import type { Range, Span } from '../../../text/document.ts';
import { placeholderEnd } from '../../../text/placeholders.ts';
import { PREPOSITIONS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import { answerEntries } from './answers.ts';
import { boxEntries, boxesOf, choiceEntries } from './boxes.ts';
import { linesOf, type FormEntry } from './entry.ts';
import { signEntries } from './signs.ts';
import { tableEntries } from './tables.ts';
import { countLeading } from '../../../common/binary-search.ts';

/** "Pain medication: none" does not deny the pain, as "pain today: none" does. */
const ITEM_QUALIFIERS = PREPOSITIONS.union(
  wordSet(`or and nor history hx present use screen status symptoms today now currently recently ever previously lately yesterday
    noted seen identified reported given taken done performed received diagnosed this last past when while anywhere either`),
);
/** After the entity, these show that a question is not about whether the patient has it. */
const ASKS_SOMETHING_ELSE = wordSet(
  'medication medications medicine medicines relief control controlled well worse better improving',
);
/** "Is the pain worse at night? No" presupposes the pain. */
const PRESUPPOSED = /\b(?:the|your|his|her|their|this)\s+$/i;

function isAskedAbout(text: string, { item, mark }: FormEntry, { start, end }: Span): boolean {
  if (mark[0] < item[0]) return true;
  const next = /^\s+(\p{L}+)/u.exec(text.slice(end, item[1]))?.[1].toLowerCase();
  const before = text.slice(item[0], start);
  const isPurpose =
    /\bfor\s+$/i.test(before) && !/\b(?:treated|positive|hospitali[sz]ed)\s+for\s+$/i.test(before);
  const isQuestion = text.slice(end, mark[0]).includes('?');
  const isItem = !next || (isQuestion ? !ASKS_SOMETHING_ELSE.has(next) : ITEM_QUALIFIERS.has(next));
  return isItem && !PRESUPPOSED.test(before) && !isPurpose;
}

export class Form {
  readonly #text: string;
  /** In the order of their marks, no two of which overlap. */
  readonly #entries: FormEntry[] = [];

  constructor(text: string, spans: Span[]) {
    this.#text = text;
    const isTaken = new Uint8Array(text.length);
    // A sign inside a name is a part of it: "HER2- breast cancer".
    for (const { start, end } of spans) isTaken.fill(1, start + 3, end - 3);
    for (const { index } of text.matchAll(/\[\*\*/g))
      isTaken.fill(1, index, placeholderEnd(text, index) ?? index);
    const add = (entries: FormEntry[]): void => {
      for (const entry of entries) {
        if (isTaken.subarray(...entry.mark).includes(1)) continue;
        isTaken.fill(1, ...entry.mark);
        this.#entries.push(entry);
      }
    };
    const lines = linesOf(text);
    const boxes = boxesOf(text);
    if (boxes) add(choiceEntries(text, boxes));
    add(tableEntries(lines, boxes));
    if (boxes) add(lines.flatMap((line) => boxEntries(line, boxes, (at) => isTaken[at] === 1)));
    add(answerEntries(text));
    add(signEntries(lines));
    this.#entries.sort((a, b) => a.mark[0] - b.mark[0]);
  }

  /** How many marks end before `offset`. */
  #countBefore(offset: number): number {
    return countLeading(this.#entries, ({ mark }) => mark[1] <= offset);
  }

  marksIn([start, end]: Range): Range[] {
    return this.#entries
      .slice(this.#countBefore(start), this.#countBefore(end) + 1)
      .map(({ mark }) => mark)
      .filter((mark) => mark[0] < end);
  }

  /** The entry whose item holds the span. Its mark is the last before the span, or the first after its start. */
  entryOf(span: Span): FormEntry | undefined {
    const next = this.#countBefore(span.start);
    return [this.#entries[next], this.#entries[next - 1]].find(
      (entry) =>
        entry?.says &&
        span.start < entry.item[1] &&
        span.end > entry.item[0] &&
        isAskedAbout(this.#text, entry, span),
    );
  }
}
