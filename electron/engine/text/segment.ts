import { punctuationVerdict } from './full-stops.ts';
import { LineBreaks } from './line-breaks.ts';
import { nextToken, type Token } from './tokens.ts';

export type { Token };
export type Sentence = Token[];

/** A model is given its sentences as it was in training, so a released edition never changes. */
export type SegmenterEdition = 1 | 2;

export const MAX_SENTENCE_TOKENS = 2000;

/** Line ends in a stretch of space. CRLF is one; a page or paragraph break counts as a blank line. */
function countLineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const char = text[at];
    if (char === ' ') continue;
    if (char === '\f' || char === '\u2029') count += 2;
    else if (char === '\n') count++;
    // Repeated conversion leaves CR CR LF, which is still one line end.
    else if (char === '\r') count += text[at + 1] === '\n' || text.startsWith('\r\n', at + 1) ? 0 : 1;
    else if (char === '\v' || char === '\u0085' || char === '\u2028') count++;
  }
  return count;
}

/** How many tokens to take from a sentence that has reached the cap. */
function cutPoint(sentence: Sentence): number {
  const clause = sentence.findLastIndex(({ text }) => /^[.,;:!?]$/.test(text));
  const cut = clause >= 0 ? clause : sentence.findLastIndex(({ text }) => /^\p{P}/u.test(text));
  return cut >= 0 ? cut + 1 : sentence.length;
}

/** A text's sentences, one at a time, so that memory does not grow with its length. None is empty. */
export function* segment(text: string, _edition: SegmenterEdition = 2): Generator<Sentence> {
  let previous = nextToken(text, 0);
  if (!previous) return;
  const lines = new LineBreaks(text, previous.start);
  let sentence = [previous];

  for (let token; (token = nextToken(text, previous.end)); previous = token) {
    const verdict = punctuationVerdict(text, sentence, token);
    const lineEnds = countLineEnds(text, previous.end, token.start);
    let ends = verdict === 'ends';
    if (lineEnds > 0) {
      const lineBreak = lines.cross(previous.end, token.start, sentence[0].start);
      ends ||= lineEnds > 1 || lineBreak === 'item' || (lineBreak === 'typed' && verdict === 'open');
    }
    if (ends) {
      yield sentence;
      sentence = [];
    } else if (sentence.length === MAX_SENTENCE_TOKENS) {
      yield sentence.splice(0, cutPoint(sentence));
    }
    sentence.push(token);
  }
  yield sentence;
}
