// A sentence as the cues see it.
import type { Range } from '../../text/document.ts';
import { placeholderEnd } from '../../text/placeholders.ts';
import type { Marked, Placed } from '../placed.ts';

/** Problems take every cue, while a negative test was still done. */
export type IsFinding = (entity: Placed) => boolean;

export interface Reading extends Marked {
  /** For each word, the entity that it lies in. */
  entityAt: (Placed | undefined)[];
  /** The places of words that no cue passes: a heading, or a form's box, sign or answer. */
  stops: number[];
  isFinding: IsFinding;
}

const NAME = 'name';

/** A placeholder becomes one word, as the name or date was that it stands for. */
function blankPlaceholders(text: string, { tokens }: Marked, words: string[]): void {
  for (let at = 0; at < tokens.length; at++) {
    const end = words[at] === '[' && placeholderEnd(text, tokens[at].start);
    if (!end) continue;
    words[at] = NAME;
    while (tokens[at + 1]?.start < end) words[++at] = '';
  }
}

/** "Non-" belongs to the word after it, wherever the span was begun. */
function withPrefix(words: string[], entity: Placed): Placed {
  const first = entity.first - (words[entity.first - 1] === '-' ? 2 : 1);
  return words[first] === 'non' ? { ...entity, first } : entity;
}

/** `headings` and `formMarks` are those that lie in the sentence. */
export function readingOf(
  text: string,
  sentence: Marked,
  isFinding: IsFinding,
  headings: Range[] = [],
  formMarks: Range[] = [],
): Reading {
  const { tokens } = sentence;
  const words = [...sentence.words];
  blankPlaceholders(text, sentence, words);
  const stops = [...headings, ...formMarks].map(([start]) => tokens.findIndex(({ end }) => end > start));
  // The "No" that answers one question is no cue for the next.
  for (const [start, end] of formMarks)
    tokens.forEach((token, at) => {
      if (token.start >= start && token.end <= end) words[at] = '';
    });
  const entities = sentence.entities.map((entity) => withPrefix(words, entity));
  const entityAt = new Array<Placed | undefined>(words.length).fill(undefined);
  for (const entity of entities) entityAt.fill(entity, entity.first, entity.end);
  return { tokens, words, entities, entityAt, stops, isFinding };
}
