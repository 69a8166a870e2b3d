// The network reads one sentence at a time, and so cannot know what an abbreviation stood for a few lines before.
import { definitionsIn, isWordy, looksAbbreviated, type Definition } from '../text/abbreviations.ts';
import type { Span } from '../text/document.ts';

/** In characters. One file can hold many notes, in which the same letters mean other things. */
const DEFINITION_HOLDS = 3000;
const NEARBY = 1500;
/** What an occurrence that was not marked counts for, against the confidences of those that were. */
const UNMARKED = 0.15;
const LEAST_MEAN = 0.5;

function* occurrences(text: string, words: string, from: number, to: number): Generator<number> {
  const start = Math.max(0, from);
  const stretch = text.slice(start, to);
  for (let found = stretch.indexOf(words); found >= 0; found = stretch.indexOf(words, found + words.length))
    if (!isWordy(text[start + found - 1]) && !isWordy(text[start + found + words.length]))
      yield start + found;
}

/** Spans that do not overlap, by the characters that they cover. */
class Cover {
  readonly spans = new Set<Span>();
  readonly #over = new Map<number, Span>();

  add(span: Span): void {
    this.spans.add(span);
    for (let at = span.start; at < span.end; at++) this.#over.set(at, span);
  }

  remove(span: Span): void {
    this.spans.delete(span);
    for (let at = span.start; at < span.end; at++) this.#over.delete(at);
  }

  over(at: number): Span | undefined {
    return this.#over.get(at);
  }

  exactly(start: number, length: number): Span | undefined {
    const span = this.over(start);
    return span?.start === start && span.end === start + length ? span : undefined;
  }

  isFree(start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (this.#over.has(at)) return false;
    return true;
  }
}

/** In "lack of growth hormone (GH)" and "growth hormone (GH) deficiency", it names a part, which is no problem itself. */
function namesOnlyAPart(text: string, span: Span, { short, at, longStart }: Definition): boolean {
  if (longStart === null) return false;
  const before = text.slice(span.start, longStart);
  const after = text.slice(at + short.length, span.end);
  return /\b(of|in)\b/i.test(before) || /\p{L}/u.test(after);
}

/**
 * An abbreviation takes the label of the words that define it, or loses its own if they have none.
 * One that is mostly unmarked nearby is unmarked everywhere there.
 */
export function consistent(text: string, found: Span[]): Span[] {
  const cover = new Cover();
  for (const span of found) cover.add(span);
  for (const definition of definitionsIn(text)) {
    const { short, at, longStart, longEnd } = definition;
    const long = cover.over(longEnd - 1);
    if (long && namesOnlyAPart(text, long, definition)) continue;
    const labels = long && (longStart !== null || cover.exactly(at, short.length));
    const clears = longStart !== null && cover.isFree(longStart, longEnd);
    for (const start of occurrences(text, short, at, at + DEFINITION_HOLDS)) {
      const own = cover.exactly(start, short.length);
      const end = start + short.length;
      if (labels && cover.isFree(start, end)) cover.add({ ...long, start, end });
      else if (clears && own) cover.remove(own);
    }
  }

  function isUpheld({ start, end }: Span): boolean {
    const words = text.slice(start, end);
    if (!looksAbbreviated(words)) return true;
    const votes = Array.from(occurrences(text, words, start - NEARBY, end + NEARBY)).flatMap(
      (other) =>
        cover.exactly(other, words.length)?.confidence ??
        (cover.isFree(other, other + words.length) ? UNMARKED : []),
    );
    return votes.length < 2 || votes.reduce((sum, vote) => sum + vote) / votes.length >= LEAST_MEAN;
  }
  return [...cover.spans].filter(isUpheld).sort((a, b) => a.start - b.start);
}
