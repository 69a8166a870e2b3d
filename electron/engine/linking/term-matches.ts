// Finds a vocabulary's names straight in a text, where a model has marked nothing.
import type { Span } from '../text/document.ts';
import type { Lexicon, Sense } from './lexicon.ts';
import type { Linker } from './linker.ts';
import { isMinorWord, keyOfStems, nameWords, stemsOf, type NameWord } from './name-key.ts';
import { isAbbreviation } from './name-search.ts';
import { wordsAround } from './neighbours.ts';
import type { ConceptKind } from './vocabulary.ts';
import { ORDINARY } from './word-lists.ts';

const MOST_WORDS = 10;
const SHORTEST_WORD = 3;
/** What can stand between the words of one name. A blank line, a tab or the end of a sentence cannot. */
const INSIDE_A_NAME = /^(?:[.'’]?[-‐‑–/]?|,? {1,2}| ?\r?\n ?)$/;

const LABELS: Record<Exclude<ConceptKind, 'other'>, string> = {
  problem: 'problem',
  test: 'test',
  drug: 'treatment',
  procedure: 'treatment',
  device: 'treatment',
  therapy: 'treatment',
};
/** For the names of a list that does not say what they are. */
const TERM_LABEL = 'term';

/** Running text has no label to vouch for it, so the words must be in the name's order, and capitals as they are. */
function isWrittenAs(written: string, stems: string[], sense: Sense): boolean {
  if (sense.kind === 'other' || sense.role === 'ambiguous' || sense.role === 'related') return false;
  if (isAbbreviation(sense) || ORDINARY.has(sense.text)) {
    const listed = sense.text === sense.text.toLowerCase() ? sense.text.toUpperCase() : sense.text;
    return /\p{L}.|.\p{L}/u.test(listed) && [listed, `${listed}s`].includes(written);
  }
  const major = (all: string[]): string => all.filter((stem) => !isMinorWord(stem)).join();
  const listed = stemsOf(sense.text);
  if (written.length < SHORTEST_WORD || (written.includes(',') && !sense.text.includes(','))) return false;
  if (sense.role === 'brand' && written === written.toLowerCase()) return false;
  // Lists have "Diabetes mellitus, type 2", and notes "fracture of the hip".
  if (sense.text.includes(',') || stems.includes('of'))
    return !stems.includes('and') || listed.includes('and');
  return major(stems) === major(listed) && stems.includes('and') === listed.includes('and');
}

function longestAt(
  lexicon: Lexicon,
  text: string,
  words: NameWord[],
  first: number,
  limit: number,
): Span | undefined {
  const stems: string[] = [];
  let found: Span | undefined;
  for (let at = first; at < Math.min(words.length, first + MOST_WORDS) && words[at].end <= limit; at++) {
    const { stem, start, end } = words[at];
    if (at > first && !INSIDE_A_NAME.test(text.slice(words[at - 1].end, start))) break;
    stems.push(stem);
    if (isMinorWord(stem)) continue;
    if (!lexicon.has(stem)) break;
    if (words[at + 1]?.start === end) continue;
    const written = text.slice(words[first].start, end);
    const sense = lexicon.named(keyOfStems(stems)).find((own) => isWrittenAs(written, stems, own));
    if (!sense) continue;
    const label = sense.kind && sense.kind !== 'other' ? LABELS[sense.kind] : TERM_LABEL;
    found = {
      start: words[first].start,
      end,
      label,
      isTerm: true,
      ...(sense.kind === 'drug' && { isDrug: true }),
    };
  }
  return found;
}

/** The longest names that overlap none of `marked`, in order. */
export function matchTerms({ lexicons }: Linker, text: string, marked: Span[]): Span[] {
  const words = nameWords(text);
  const taken = marked.toSorted((a, b) => a.start - b.start);
  const terms: Span[] = [];
  let next = 0;
  let reached = 0;
  for (const [at, { stem, start }] of words.entries()) {
    for (; next < taken.length && taken[next].start <= start; next++)
      reached = Math.max(reached, taken[next].end);
    if (start < reached || isMinorWord(stem) || words[at - 1]?.end === start) continue;
    const [term] = lexicons
      .flatMap((lexicon) => longestAt(lexicon, text, words, at, taken[next]?.start ?? text.length) ?? [])
      .sort((a, b) => b.end - a.end);
    if (!term) continue;
    reached = term.end;
    const written = text.slice(term.start, term.end);
    if (
      wordsAround(
        text,
        term,
        term.label === 'treatment' || term.label === 'test' ? term.label : 'problem',
        written,
      ) === written
    )
      terms.push(term);
  }
  return terms;
}

export const withTerms = (spans: Span[], terms: Span[]): Span[] =>
  terms.length === 0 ? spans : [...spans, ...terms].sort((a, b) => a.start - b.start || a.end - b.end);
