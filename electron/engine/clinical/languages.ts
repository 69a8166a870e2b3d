// Which languages a set of rules covers. English cues would mark every finding in a French note as present.
import type { Rules } from '../../contract/rules.ts';
import { foreignLanguageOf, languagesOfWord } from '../text/language.ts';
import { cues as builtInCues } from './built-in-cues.ts';
import { Phrases, wordsOf } from './phrases.ts';

const phrasesOf = (cues: Rules['cues']): string[] => cues.flatMap(({ phrases }) => phrases);
const wordsIn = (phrase: string): string[] => phrase.toLowerCase().match(/\p{L}+/gu) ?? [];

const LONGEST_READ = 50_000;

export class Languages {
  readonly #cues: Rules['cues'];
  #own?: { isEnglish: boolean; languages: Set<string>; phrases: Phrases<true> };

  constructor({ cues }: Rules) {
    this.#cues = cues;
  }

  /**
   * A foreign note is covered if the site has cues in its language, has a cue that occurs in it, or has replaced the
   * English ones.
   */
  cover(text: string): boolean {
    const language = foreignLanguageOf(text);
    if (!language) return true;
    const { isEnglish, languages, phrases } = (this.#own ??= this.#sitesOwn());
    return (
      !isEnglish || languages.has(language) || phrases.in(wordsOf(text.slice(0, LONGEST_READ))).length > 0
    );
  }

  #sitesOwn(): { isEnglish: boolean; languages: Set<string>; phrases: Phrases<true> } {
    const builtIn = new Set(phrasesOf(builtInCues).flatMap(wordsIn));
    const isOwn = (word: string): boolean => !builtIn.has(word);
    const all = phrasesOf(this.#cues);
    // Rules saved under an earlier version have long English lines that differ from today's by a word or two.
    const own = all.filter((phrase) => 4 * wordsIn(phrase).filter(isOwn).length > wordsIn(phrase).length);
    return {
      isEnglish: all.some((phrase) => /\b(?:without|denies)\b/i.test(phrase)),
      languages: new Set(all.flatMap(wordsIn).filter(isOwn).flatMap(languagesOfWord)),
      phrases: new Phrases<true>().add(own, true),
    };
  }
}

export function unreadWarning(count: number): string {
  const [notes, their] =
    count === 1 ? ['1 note is', 'its'] : [`${count.toLocaleString('en')} notes are`, 'their'];
  return `${notes} not in English, so ${their} entities have no assertion, status or time: a finding there may be denied, or someone else's. To read another language, add its cues to the rules.`;
}
