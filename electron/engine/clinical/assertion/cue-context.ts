// A sentence, prepared for matching assertion cues.
import type { CueGroup } from '../../../contract/rules.ts';
import type { Range } from '../../text/document.ts';
import { placeholderEnd } from '../../text/placeholders.ts';
import type { SentenceSpans, TokenSpan } from '../sentence-spans.ts';
import { AUXILIARIES } from './english.ts';
import { wordSet } from '../../text/word-set.ts';

/** True for problems. Some cues apply only to those: a negative test was still done. */
export type IsFinding = (entity: TokenSpan) => boolean;

export interface Cue {
  group: CueGroup;
  first: number;
  end: number;
}

export interface CueContext extends SentenceSpans {
  /** For each word, the entity that it lies in. */
  entityAt: (TokenSpan | undefined)[];
  /** Word indexes that end every cue's scope: a heading, or a form's box, sign or answer. */
  stops: number[];
  isFinding: IsFinding;
}

const NAME = 'name';
const NEVER_FIRST = wordSet('of for from than or and any deny never excluded');
const NEVER_LAST = AUXILIARIES.union(wordSet('and or at not cannot been disappeared'));

/** Replaces a de-identification placeholder by one word, so that it counts like the name or date that it stands for. */
function blankPlaceholders(text: string, { tokens }: SentenceSpans, words: string[]): void {
  for (let at = 0; at < tokens.length; at++) {
    const end = words[at] === '[' && placeholderEnd(text, tokens[at].start);
    if (!end) continue;
    words[at] = NAME;
    while (tokens[at + 1]?.start < end) words[++at] = '';
  }
}

/** A span may have left out its "non-", or taken in a word of the cue beside it. */
function withTrimmedBounds(words: string[], { span, first, end }: TokenSpan): TokenSpan {
  const prefix = first - (words[first - 1] === '-' ? 2 : 1);
  if (words[prefix] === 'non') first = prefix;
  while (end - first > 1 && NEVER_FIRST.has(words[first])) first++;
  while (end - first > 1 && NEVER_LAST.has(words[end - 1])) end--;
  return { span, first, end };
}

/** `headings` and `formMarks` are those that lie in the sentence. */
export function cueContextOf(
  text: string,
  sentence: SentenceSpans,
  isFinding: IsFinding,
  headings: Range[] = [],
  formMarks: Range[] = [],
): CueContext {
  const { tokens } = sentence;
  const words = [...sentence.words];
  blankPlaceholders(text, sentence, words);
  const stops = [...headings, ...formMarks].map(([start]) => tokens.findIndex(({ end }) => end > start));
  // The "No" that answers one question is no cue for the next.
  for (const [start, end] of formMarks)
    tokens.forEach((token, at) => {
      if (token.start >= start && token.end <= end) words[at] = '';
    });
  const entities = sentence.entities.map((entity) => withTrimmedBounds(words, entity));
  const entityAt = new Array<TokenSpan | undefined>(words.length).fill(undefined);
  for (const entity of entities) entityAt.fill(entity, entity.first, entity.end);
  return { tokens, words, entities, entityAt, stops, isFinding };
}
