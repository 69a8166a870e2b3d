// From annotated documents to what a tagger can learn from: one tag a token.
import type { Random } from '../common/random.ts';
import type { Span } from '../text/document.ts';
import { flattenSpans } from '../text/flatten.ts';
import { segment, type Sentence } from '../text/segment.ts';
import { beginTag, insideTag } from './bio.ts';
import type { Example } from './network.ts';
import { windowsOf } from './tagging.ts';

export interface AnnotatedText {
  text: string;
  spans: Span[];
}

export interface AnnotatedSentence {
  tokens: Sentence;
  /** The spans that start in it, untouched, for scoring. */
  gold: Span[];
}

export const HELD_OUT_SHARE = 0.15;
/** With fewer, a validation score is mostly noise, and the notes teach more than it would tell. */
export const MIN_DOCUMENTS_TO_HOLD_OUT = 20;
const MIN_SENTENCES_TO_HOLD_OUT = 1000;

export function annotatedSentences({ text, spans }: AnnotatedText): AnnotatedSentence[] {
  const ordered = spans.toSorted((a, b) => a.start - b.start);
  let next = 0;
  return Array.from(segment(text), (tokens) => {
    const first = next;
    while (next < ordered.length && ordered[next].start < tokens[tokens.length - 1].end) next++;
    return { tokens, gold: ordered.slice(first, next) };
  });
}

type Division = [training: AnnotatedSentence[], validation: AnnotatedSentence[]];

/** Whole documents, since the lines of one note resemble each other, or the end of a few long files. */
function divide(documents: AnnotatedSentence[][], random: Random): Division {
  if (documents.length >= MIN_DOCUMENTS_TO_HOLD_OUT) {
    const shuffled = random.shuffled(documents);
    const count = Math.round(documents.length * HELD_OUT_SHARE);
    return [shuffled.slice(count).flat(), shuffled.slice(0, count).flat()];
  }
  const sentences = documents.flat();
  if (sentences.length < MIN_SENTENCES_TO_HOLD_OUT) return [sentences, []];
  const kept = Math.round(sentences.length * (1 - HELD_OUT_SHARE));
  return [sentences.slice(0, kept), sentences.slice(kept)];
}

export const hasEntities = (sentences: AnnotatedSentence[]): boolean =>
  sentences.some(({ gold }) => gold.length > 0);

/** Sets validation data aside, unless that would leave either side without an entity. */
export function holdOut(documents: AnnotatedSentence[][], random: Random): Division {
  const division = divide(documents, random);
  return division.every(hasEntities) ? division : [documents.flat(), []];
}

export interface TrainingSet {
  labels: string[];
  examples: Example[];
  /** What one tag a token could not hold, in plain words. */
  losses: string[];
}

/** By default the labels are those that occur. */
export function trainingSet(sentences: AnnotatedSentence[], given?: string[]): TrainingSet {
  const flattened = sentences.map(({ gold }) => flattenSpans(gold));
  const labels =
    given ?? [...new Set(flattened.flatMap(({ kept }) => kept.map((span) => span.label)))].sort();
  const lost = { overlapping: 0, fragmented: 0, adjusted: 0 };

  const examples = sentences.flatMap(({ tokens }, index) => {
    const { kept, overlapping, fragmented } = flattened[index];
    lost.overlapping += overlapping;
    lost.fragmented += fragmented;
    const tags = tokens.map(() => 0);
    for (const { start, end, label } of kept) {
      const first = tokens.findIndex((token) => token.end > start);
      const last = tokens.findLastIndex((token) => token.start < end);
      if (last < first || tags[first] !== 0) {
        lost.overlapping++;
        continue;
      }
      if (tokens[first].start !== start || tokens[last].end !== end) lost.adjusted++;
      tags.fill(insideTag(labels.indexOf(label)), first, last + 1)[first] = beginTag(labels.indexOf(label));
    }
    return windowsOf(tokens.length).map(([from, , , to]) => ({
      words: tokens.slice(from, to).map((token) => token.text),
      tags: tags.slice(from, to),
    }));
  });

  const losses = Object.entries({
    'Annotations left out of training because they overlap a longer one or share its word': lost.overlapping,
    'Annotations left out of training because they are in several pieces': lost.fragmented,
    'Annotations that training saw widened to whole words, or cut at the end of a sentence': lost.adjusted,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count}.` : []));
  return { labels, examples, losses };
}
