// Which listed section a heading stands for: by its spelling, by its key words, or by its parts.
import type { Rules } from '../../../contract/rules.ts';
import { spellingsOf } from '../phrases.ts';

export type SectionRule = Rules['sections'][number];

export interface SectionMatch {
  rule: SectionRule;
  /** True if it matched a listed spelling, and false if it matched by key words. */
  isListed: boolean;
  /** In a combined heading, the section with an assertion, which takes only the sentences that speak of it. */
  also?: { rule: SectionRule; isFirst: boolean };
}

const CONJUNCTION = /\s*(?:[,/&+]|\band\b)(?:\s*and\b)?\s*/;
/** The key words stand before this: "medications at the time of the study". */
const PREPOSITION = /\s(?:of|for|at|on|in|to|from|by|with|upon|during|prior|before|after|per|since)\s/;
/** Alone these are headings, but they do not say what "work history" or "data summary" is about. */
const VAGUE = new Set(
  'history summary background condition data treatment physical presentation development problems tubes surgery advice management'.split(
    ' ',
  ),
);
/** Shorter words are abbreviations with other meanings. */
const SHORTEST_KEY_WORD = 4;

const keyOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/\(e?s\)|[\s.-]+/g, '')
    .replaceAll('’', "'");

export const asserts = (rule: SectionRule | undefined): boolean => !!rule && rule.assertion !== 'present';

export class HeadingNames {
  readonly #byKey: Map<string, SectionRule>;

  constructor(sections: SectionRule[]) {
    this.#byKey = new Map(
      sections.flatMap((rule) =>
        rule.headings.flatMap((heading) => spellingsOf(heading)).map((heading) => [keyOf(heading), rule]),
      ),
    );
  }

  listed(words: string): SectionRule | undefined {
    return this.#byKey.get(keyOf(words));
  }

  of(words: string): SectionMatch | undefined {
    const plain = words
      .toLowerCase()
      .replace(/ ?\([^()]*\)/g, '')
      .replace(/\s+/g, ' ');
    const rule = this.listed(words) ?? this.listed(plain);
    if (rule) return { rule, isListed: true };
    const parts = plain.split(CONJUNCTION).filter(Boolean);
    if (parts.length > 1) return this.#combined(parts);
    const byKeyWords = this.#byKeyWords(plain);
    return byKeyWords && { rule: byKeyWords, isListed: false };
  }

  /** The last word says what a heading is, and one before it which kind: "family psychiatric history". */
  #byKeyWords(heading: string): SectionRule | undefined {
    const all = heading.split(PREPOSITION)[0].split(' ');
    const head = all.at(-1)!;
    const before = all.slice(0, -1);
    const rules = [
      ...before.map((_, at) => this.listed(all.slice(at).join(' '))),
      ...before.map((word) => this.listed(word + head)),
      head.length >= SHORTEST_KEY_WORD && !VAGUE.has(head) ? this.listed(head) : undefined,
      // "Medication changes", but not "allergy testing".
      ...before
        .filter((word) => word.length > SHORTEST_KEY_WORD && !VAGUE.has(word))
        .map((word) => this.listed(word))
        .filter((rule) => !asserts(rule)),
    ].filter((rule) => rule !== undefined);
    // "Family history of cancer" is a problem.
    if (heading.includes(' of ') && rules.some(asserts)) return undefined;
    return rules.find(asserts) ?? rules[0] ?? this.#byEnding(heading.split(' '));
  }

  /** "Brief summary of hospital course". */
  #byEnding(words: string[]): SectionRule | undefined {
    return words
      .slice(0, -1)
      .map((_, at) => this.listed(words.slice(at).join(' ')))
      .find((rule) => rule && !asserts(rule));
  }

  /** Parts may share their last word: "past medical/surgical history". */
  #combined(parts: string[]): SectionMatch | undefined {
    const shared = parts.at(-1)!.split(' ').slice(1).at(-1) ?? '';
    const isInformative = (part: string): boolean => part.length > 1 && !VAGUE.has(part);
    const listed = parts.map(
      (part) =>
        (shared ? this.listed(part + shared) : undefined) ??
        (isInformative(part) ? this.listed(part) : undefined),
    );
    const rules = parts.map((part, at) => listed[at] ?? this.#byKeyWords(part));
    const isListed = listed.every(Boolean);
    const plain = rules.find((rule) => rule && !asserts(rule));
    const asserting = rules.find(asserts);
    if (plain)
      return {
        rule: plain,
        isListed,
        also: asserting && { rule: asserting, isFirst: rules[0] === asserting },
      };
    // "Asthma and allergies" is not about allergies alone.
    return rules[0] && { rule: rules[0], isListed };
  }
}
