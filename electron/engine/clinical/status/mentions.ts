// A sentence's entities as status and time see them: with their kinds, their second names and the lists that they form.
import type { EntityKind, LabelKind } from '../../../contract/rules.ts';
import type { Span } from '../../text/document.ts';
import { isDrug, type KindOf } from '../entry-fields.ts';
import type { SentenceSpans, TokenSpan } from '../sentence-spans.ts';
import { isDirection, isFiller, isListMark } from './words.ts';

export interface Mention extends TokenSpan {
  kind: EntityKind;
  isDrug: boolean;
  /** As in "furosemide (Lasix)". Whatever is decided of the mention holds for them too. */
  secondNames: Span[];
  /** Where its last second name ends, or else `end`. */
  outerEnd: number;
  /** Whether it goes on with the list of the mention before it. */
  isListed: boolean;
}

/** A drug's fields are not mentions. */
const KINDS: Partial<Record<LabelKind, EntityKind>> = {
  problem: 'problem',
  reason: 'problem',
  treatment: 'treatment',
  drug: 'treatment',
  test: 'test',
};
const CLOSING: Record<string, string> = { '(': ')', '[': ']' };
/** The most words between two list items, not counting directions, as in "naproxen for his knee, and aspirin". */
const MOST_OTHER_WORDS = 3;

function isSecondName(words: string[], before: Mention, { first, end }: TokenSpan): boolean {
  return (
    first > before.outerEnd &&
    words[end] === (CLOSING[words[first - 1]] ?? '') &&
    words.slice(before.outerEnd, first - 1).every(isDirection)
  );
}

function goesOnWithList(words: string[], before: Mention, { first, end }: TokenSpan): boolean {
  const gap = words.slice(before.outerEnd, first);
  const mark = gap.findLastIndex(isListMark);
  if (mark < 0 || gap.includes(':') || gap.includes(';') || !gap.slice(mark + 1).every(isFiller))
    return false;
  // In "stop naproxen, paracetamol 1 g", the dose shows that another order has begun.
  if (gap.length === 1 && gap[0] === ',' && /^\d/.test(words[end] ?? '')) return false;
  const others = gap.filter((word) => !isFiller(word) && !isDirection(word) && !isListMark(word));
  return others.length <= MOST_OTHER_WORDS;
}

export function mentionsIn({ words, entities }: SentenceSpans, kindOf: KindOf): Mention[] {
  const mentions: Mention[] = [];
  for (const entity of entities) {
    const { span, first, end } = entity;
    const kind = KINDS[kindOf(span.label) ?? 'problem'];
    const before = mentions.at(-1);
    if (!kind) continue;
    if (before?.kind === kind && isSecondName(words, before, entity)) {
      before.secondNames.push(span);
      before.outerEnd = end + 1;
      continue;
    }
    const isAlike = before && (before.kind === 'problem') === (kind === 'problem');
    mentions.push({
      span,
      first,
      end,
      kind,
      isDrug: isDrug(span, kindOf),
      secondNames: [],
      outerEnd: end,
      isListed: isAlike ? goesOnWithList(words, before, entity) : false,
    });
  }
  return mentions;
}
