// Tests for the end of a cue's scope, which hold for every kind of assertion.
import { AUXILIARIES, DEFINITE, isWord, SUBJECTS, VERBS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { ScopePath } from './scope-path.ts';

/** What may stand between a cue and the colon that opens its list. */
const LEAD_WORDS =
  wordSet(`the following any all of these those symptoms symptom signs problems conditions history include
  includes included including such as are is for have has had experience develop notice you recent prior previous diagnosis
  diagnoses re`);
/** After these a verb is still inside the list's item. */
const INSIDE_ITEM = wordSet('that or nor to any no');
/** Verbs of observation, which do not start a new clause: compare "no mass is seen" with "no fever, cough is worse". */
const PERCEIVED =
  wordSet(`seen noted identified present appreciated found detected evident demonstrated visualized visualised
  observed reported heard palpable palpated apparent elicited felt encountered suspected visible shown be been`);
const COURSES = wordSet('improving improved better worse stable unchanged ongoing persisting controlled');
/** "No return of his pain" denies it, and "no relief of his pain" does not. */
const DENIED_OF = wordSet(
  'evidence recurrence return sign signs episode episodes any none visualization visualisation more',
);
const HAVING =
  wordSet(`have has had having get got experience experienced suggest take taking taken receive received use using
  or nor`);

/** "Chest: no wheeze Abdomen: tender". */
export function passesLabel(path: ScopePath): boolean {
  const { words, tokens, entityAt } = path.context;
  const { end, group } = path.cue;
  const isCapital = (at: number): boolean => at >= end && /^\p{Lu}/u.test(tokens[at].text);
  return path.some((word, colon) => {
    if (word !== ':' || words.slice(end, colon).every((own) => LEAD_WORDS.has(own) || !isWord(own)))
      return false;
    const isAfterEntity = entityAt.slice(end, colon).some(Boolean);
    const isLabel = isCapital(colon - 1) || isCapital(colon - 2);
    return group.assertion === 'associated_with_someone_else'
      ? isLabel && isAfterEntity
      : isLabel || isAfterEntity;
  });
}

/** "No fever, chest x-ray shows pneumonia". */
export function entersClause(path: ScopePath): boolean {
  const { words, entity } = path;
  const firstBreak = path.places.find((at) => path.isBreak(at)) ?? Infinity;
  const isOwnVerb = (word: string, at: number): boolean =>
    at > firstBreak && VERBS.has(word) && !INSIDE_ITEM.has(words[at - 1]);
  const isClauseItself =
    path.isBreak(path.itemStart - 1) &&
    words.slice(entity.first, entity.end).some((word) => AUXILIARIES.has(word));
  return (
    path.some((word, at) => word === 'who' || isOwnVerb(word, at)) ||
    (isClauseItself && !path.hasOrAfter(entity.first))
  );
}

/** "No fever, cough is worse". */
export function isSubject(path: ScopePath): boolean {
  const { words, entity } = path;
  if (!path.isBreak(path.itemStart - 1)) return false;
  const next = words[entity.end];
  if (COURSES.has(next)) return !path.hasOrAfter(entity.end);
  if (!VERBS.has(next) || path.context.entityAt[entity.end]) return false;
  const hasVerbAlready = words
    .slice(0, path.itemStart)
    .some((word) => VERBS.has(word) || word.startsWith('deni'));
  const isPerceived = words.slice(entity.end, entity.end + 3).some((word) => PERCEIVED.has(word));
  return !isPerceived || (hasVerbAlready && AUXILIARIES.has(next));
}

/** "Nothing relieves her pain" presupposes the pain. */
export function isPresupposed({ words, cue, entity }: ScopePath): boolean {
  let at = entity.first - (DEFINITE.has(words[entity.first]) ? 0 : 1);
  if (at < cue.end || !DEFINITE.has(words[at])) return false;
  if (words[at] === "'s") {
    if (!SUBJECTS.has(words[at - 1])) return false;
    at -= words[at - 2] === 'the' ? 2 : 1;
  }
  const before = words[at - 1];
  if (at > cue.end) return before === 'of' ? !DENIED_OF.has(words[at - 2]) : !HAVING.has(before);
  return cue.group.assertion === 'absent' ? before === 'that' : words[at] !== 'the' || before === 'if';
}
