// A short phrase can stand for very many, so rules are measured before they are built.
import { UserError } from '../../contract/errors.ts';
import type { Rules } from '../../contract/rules.ts';
import { piecesOfPhrase, spellingsOf, wordsOf } from './phrases.ts';

const MOST_RULE_WORDS = 100_000;
/** Each word of a note is compared with every ending. */
const MOST_ENDINGS = 100;
/** So that long words and runs of spaces count too. */
const LONGEST_WORD = 20;

const sizeOf = (spelling: string, words: string[]): number =>
  Math.max(1, words.length, Math.ceil(spelling.length / LONGEST_WORD));

function phrasesOf(rules: Rules): string[] {
  const sets = [rules, rules.status, rules.time];
  return [
    ...sets.flatMap(({ cues, falseCues, scopeEnds }) => [
      cues.map(({ phrases }) => phrases),
      falseCues,
      scopeEnds,
    ]),
    rules.purposes.before,
    rules.purposes.after,
  ].flat(2);
}

/** It also refuses a phrase that cannot be read. Rules that a workspace already holds are not checked again. */
export function checkRulesSize(rules: Rules): void {
  const endings = new Set<string>();
  let total = 0;
  function add(words: number, phrase: string): void {
    if ((total += words) <= MOST_RULE_WORDS) return;
    throw new UserError(
      'bad-input',
      `With their choices spelled out, the rules pass the limit of ${MOST_RULE_WORDS.toLocaleString('en')} words at "${phrase.slice(0, 60)}". Use fewer choices in braces.`,
    );
  }

  for (const heading of rules.sections.flatMap(({ headings }) => headings))
    for (const spelling of spellingsOf(heading)) add(sizeOf(spelling, spelling.split(' ')), heading);
  for (const phrase of phrasesOf(rules)) {
    // A word that follows optional ones is stored once for each place that it can follow.
    let places = 1;
    for (const piece of piecesOfPhrase(phrase)) {
      let isOptional = false;
      for (const spelling of spellingsOf(piece, phrase)) {
        const words = wordsOf(spelling);
        add(places * sizeOf(spelling, words), phrase);
        isOptional ||= words.length === 0;
        if (/^\*\p{L}/u.test(words[0] ?? '')) endings.add(words[0]);
      }
      places = isOptional ? places + 1 : 1;
    }
  }
  if (endings.size > MOST_ENDINGS)
    throw new UserError(
      'bad-input',
      `The rules have more than the limit of ${MOST_ENDINGS} different endings, such as "*ing".`,
    );
}
