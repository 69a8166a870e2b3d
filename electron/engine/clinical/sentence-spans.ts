// Groups spans by the sentence that they start in, and gives their word indexes.
import type { Span } from '../text/document.ts';
import { countLineEnds } from '../text/line-ends.ts';
import { segment, type Sentence, type Token } from '../text/segment.ts';
import { folded } from './phrases.ts';

export interface TokenSpan {
  span: Span;
  /** End excluded. */
  first: number;
  end: number;
}

export interface SentenceSpans {
  tokens: Sentence;
  /** In lower case. */
  words: string[];
  /** In order of position. */
  entities: TokenSpan[];
}

/** Longer sentences are cut, since comparing every cue with every entity takes quadratic time. */
const LONGEST_SENTENCE = 300;

const NEEDS_OBJECT = /^(?:no|not|without|any|den(?:y|ies|ied))$/i;

/** Rejoins sentences that the splitter cut after a negation or before an entity in capitals: "denies CHEST PAIN". */
function* rejoined(text: string, spans: Span[]): Generator<Sentence> {
  const starts = new Set(spans.map(({ start }) => start));
  const ends = new Set(spans.map(({ end }) => end));
  function isCut(last: Token, next: Token): boolean {
    const lineEnds = countLineEnds(text, last.end, next.start);
    if (NEEDS_OBJECT.test(last.text)) return lineEnds === 0 || (lineEnds === 1 && /^\p{Ll}/u.test(next.text));
    const isMentionInCapitals = starts.has(next.start) && !/\p{Ll}/u.test(next.text);
    return lineEnds === 0 && isMentionInCapitals && !ends.has(last.end) && /\p{Ll}$/u.test(last.text);
  }

  let held: Sentence | undefined;
  for (const tokens of segment(text)) {
    if (held && isCut(held.at(-1)!, tokens[0])) held.push(...tokens);
    else {
      if (held) yield held;
      held = tokens;
    }
  }
  if (held) yield held;
}

function* sentencesOf(text: string, spans: Span[]): Generator<Sentence> {
  for (const tokens of rejoined(text, spans))
    for (let at = 0; at < tokens.length; at += LONGEST_SENTENCE)
      yield tokens.length > LONGEST_SENTENCE ? tokens.slice(at, at + LONGEST_SENTENCE) : tokens;
}

/** Only the sentences that have a span. */
export function* sentencesWithSpans(text: string, spans: Span[]): Generator<SentenceSpans> {
  const waiting = spans.toSorted((a, b) => b.start - a.start || b.end - a.end);
  for (const tokens of waiting.length > 0 ? sentencesOf(text, spans) : []) {
    const entities: TokenSpan[] = [];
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
