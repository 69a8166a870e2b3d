// Finds where a false cue hides a phrase that a site added, which would otherwise seem to do nothing.
import { UserError } from '../../contract/errors.ts';
import type { CueSet, HiddenPhrase, Rules } from '../../contract/rules.ts';
import { segment } from '../text/segment.ts';
import { builtInRules } from './built-in-rules.ts';
import { folded, Phrases, spellingsOf, wordsOf, type Match } from './phrases.ts';

type AnySet = CueSet<{ name: string; phrases: string[] }>;

const setsOf = (rules: Rules): Record<HiddenPhrase['of'], AnySet> => ({
  assertion: rules,
  status: rules.status,
  time: rules.time,
});

/** The limit on the total length of the spellings that are listed for one set of rules. */
const MOST_CHARACTERS = 1_000_000;

/** A phrase with too many spellings to list is still looked for in the text. */
function spelledOut(phrase: string, left: { characters: number }): string[][] {
  if (left.characters <= 0) return [];
  try {
    const spellings = spellingsOf(phrase);
    for (const { length } of spellings) left.characters -= length;
    return spellings.map((spelling) => wordsOf(spelling).filter((word) => word !== '^' && word !== '$'));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The words of the phrase and the false cue over them, at the first place where one hides it. */
function hiding(
  phrase: Phrases<true>,
  falseCues: Phrases<string>,
  sentences: string[][],
): Pick<HiddenPhrase, 'words' | 'falseWords' | 'falseCue'> | undefined {
  for (const words of sentences) {
    let hiders: Match<string>[] | undefined;
    for (const { first, end } of phrase.in(words)) {
      // A phrase that starts with a false cue and goes on is the longer of the two, and so is not hidden.
      const over = (hiders ??= falseCues.in(words)).find(
        (own) => own.first <= first && first < own.end && (own.first < first || own.end >= end),
      );
      if (over)
        return {
          words: words.slice(first, end).join(' '),
          falseWords: words.slice(over.first, over.end).join(' '),
          falseCue: over.meanings[0],
        };
    }
  }
  return undefined;
}

/** The phrases that are always hidden, and those that are hidden in `text`. */
export function hiddenPhrases(rules: Rules, text = ''): HiddenPhrase[] {
  const sentences = Array.from(segment(text), (tokens) => tokens.map((token) => folded(token.text)));
  const left = { characters: MOST_CHARACTERS };
  const builtInSets = setsOf(builtInRules);
  return Object.entries(setsOf(rules)).flatMap(([name, { cues, falseCues }]) => {
    const of = name as HiddenPhrase['of'];
    const builtIn = new Set(
      builtInSets[of].cues.flatMap((group) => group.phrases.map((phrase) => `${group.name}\n${phrase}`)),
    );
    const added = cues.flatMap(({ name: group, phrases }) =>
      phrases.filter((phrase) => !builtIn.has(`${group}\n${phrase}`)).map((phrase) => ({ group, phrase })),
    );
    const hiders = new Phrases<string>();
    for (const falseCue of added.length > 0 ? falseCues : []) hiders.add([falseCue], falseCue);
    const withHiders = sentences.filter((words) => hiders.in(words).length > 0);
    return added.flatMap(({ group, phrase }) => {
      const own = new Phrases<true>().add([phrase], true);
      const always = hiding(own, hiders, spelledOut(phrase, left));
      const found = always ?? hiding(own, hiders, withHiders);
      return found ? [{ of, group, ...found, isAlways: always !== undefined }] : [];
    });
  });
}
