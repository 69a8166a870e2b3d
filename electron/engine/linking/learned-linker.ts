// The linker that vocabularies and coded notes make together.
import { learnNames, type CodedNote } from './learning.ts';
import { Lexicon } from './lexicon.ts';
import { Linker } from './linker.ts';
import { trainRanker } from './ranking/training.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Names are learned from every note, and the ranker from those that fit in this many characters. */
const MOST_CHARACTERS = 2_000_000;

export function learnedLinker(
  vocabularies: Vocabulary[],
  notes: Iterable<CodedNote>,
  helper?: Lexicon,
): Linker {
  const kept: CodedNote[] = [];
  function* keeping(): Generator<CodedNote> {
    let characters = 0;
    for (const note of notes) {
      if ((characters += note.text.length) <= MOST_CHARACTERS) kept.push(note);
      yield note;
    }
  }
  const learned = learnNames(vocabularies, keeping());
  const lexicons = vocabularies.map((vocabulary, at) => new Lexicon(vocabulary, learned[at]));
  const mostCoded = learned.reduce((best, { length }, at) => (length > learned[best].length ? at : best), 0);
  return new Linker(lexicons, helper, trainRanker(lexicons[mostCoded], learned[mostCoded], kept, helper));
}
