// Spans by the sentence that they start in, and by their places among its words.
import type { Span } from '../text/document.ts';
import { segment, type Sentence } from '../text/segment.ts';
import { folded } from './phrases.ts';

export interface Placed {
  span: Span;
  /** End excluded. */
  first: number;
  end: number;
}

export interface Marked {
  tokens: Sentence;
  /** In lower case. */
  words: string[];
  /** In order of position. */
  entities: Placed[];
}

/** Cues and entities are compared with each other, which in an endless sentence would take endless time. */
const LONGEST_SENTENCE = 300;

function* sentencesOf(text: string): Generator<Sentence> {
  for (const tokens of segment(text))
    for (let at = 0; at < tokens.length; at += LONGEST_SENTENCE)
      yield tokens.length > LONGEST_SENTENCE ? tokens.slice(at, at + LONGEST_SENTENCE) : tokens;
}

/** Only the sentences that have a span. */
export function* markedSentences(text: string, spans: Span[]): Generator<Marked> {
  const waiting = spans.toSorted((a, b) => b.start - a.start || b.end - a.end);
  for (const tokens of waiting.length > 0 ? sentencesOf(text) : []) {
    const entities: Placed[] = [];
    for (let first = 0; waiting.length > 0 && waiting.at(-1)!.start < tokens.at(-1)!.end;) {
      const span = waiting.pop()!;
      while (tokens[first].end <= span.start) first++;
      let end = first + 1;
      while (end < tokens.length && tokens[end].start < span.end) end++;
      entities.push({ span, first, end });
    }
    if (entities.length > 0) yield { tokens, words: tokens.map((token) => folded(token.text)), entities };
    if (waiting.length === 0) return;
  }
}
