import { DoubleSpacing } from './double-spacing.ts';
import { punctuationVerdict } from './full-stops.ts';
import { LineBreaks, type SegmenterEdition } from './line-breaks.ts';
import { countLineEnds } from './line-ends.ts';
import { placeholderEnd } from './placeholders.ts';
import { shortFormVerdict } from './short-forms.ts';
import { nextToken, type Token } from './tokens.ts';
import { gapEnds } from './wide-gaps.ts';

export type { SegmenterEdition, Token };
export type Sentence = Token[];

export const MAX_SENTENCE_TOKENS = 2000;

/** How many tokens to take from a sentence that has reached the cap. */
function cutPoint(sentence: Sentence): number {
  const clause = sentence.findLastIndex(({ text }) => /^[.,;:!?]$/.test(text));
  const cut = clause >= 0 ? clause : sentence.findLastIndex(({ text }) => /^\p{P}/u.test(text));
  return cut >= 0 ? cut + 1 : sentence.length;
}

/** A text's sentences, one at a time, so that memory does not grow with its length. None is empty. */
export function* segment(text: string, edition: SegmenterEdition = 2): Generator<Sentence> {
  let previous = nextToken(text, 0);
  if (!previous) return;
  const isRevised = edition > 1;
  const lines = new LineBreaks(text, previous.start, edition);
  const spacing = new DoubleSpacing(text);
  let sentence = [previous];
  let wholeUntil = 0;

  for (let token; (token = nextToken(text, previous.end)); previous = token) {
    if (isRevised && previous.text === '[') wholeUntil = placeholderEnd(text, previous.start) ?? wholeUntil;
    const verdict =
      (isRevised && shortFormVerdict(text, sentence, token)) || punctuationVerdict(text, sentence, token);
    const lineEnds = countLineEnds(text, previous.end, token.start);
    let ends = verdict === 'ends';
    if (lineEnds > 0) {
      const isSpaced = isRevised && !ends && lineEnds === 2 && spacing.holdsAt(previous.end, token.start);
      const lineBreak = lines.cross(previous.end, token.start, sentence[0].start, isSpaced);
      ends ||=
        (lineEnds > 1 && !isSpaced) || lineBreak === 'item' || (lineBreak === 'typed' && verdict === 'open');
    } else if (isRevised && verdict === 'open') {
      ends = gapEnds(text, previous, token);
    }
    if (ends && token.start >= wholeUntil) {
      yield sentence;
      sentence = [];
    } else if (sentence.length === MAX_SENTENCE_TOKENS) {
      yield sentence.splice(0, cutPoint(sentence));
    }
    sentence.push(token);
  }
  yield sentence;
}
