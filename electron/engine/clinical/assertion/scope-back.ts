// Whether a cue's meaning carries back to an entity before it, by the grammar of the words between.
import type { Placed } from '../placed.ts';
import type { Cue } from './cues.ts';
import { AUXILIARIES, DEFINITE, POSSESSIVES, SUBJECTS, VERBS, wordSet } from './english.ts';
import type { Reading } from './reading.ts';

/** "The source of the bleeding was not found" leaves the bleeding. */
const ORIGINS = wordSet('source cause causes etiology aetiology site origin reason explanation extent');
/** After these, "negative" and "absent" describe the next word. */
const OPENERS = wordSet('a an the with and has had , his her');
/** What happened once, while the patient did something, is on no condition. */
const ONCE = wordSet('experienced developed sustained suffered episode onset');
const NOT_YET = wordSet('once until unless');
const CLAUSE_STARTS = wordSet(', ; : that but and');

function isObject({ words }: Reading, entity: Placed): boolean {
  const start = words.findLastIndex((word, at) => at < entity.first && CLAUSE_STARTS.has(word));
  return words.slice(start + 1, entity.first).some((word) => VERBS.has(word) || word === 'with');
}

function isAboutSomethingElse({ words }: Reading, entity: Placed): boolean {
  const before = words.slice(Math.max(0, entity.first - 5), entity.first);
  const link = before.findLastIndex((word) => word === 'of' || word === 'for');
  if (link < 0) return false;
  return ORIGINS.has(before[link - 1]) || (before[link] === 'for' && POSSESSIVES.has(before[link + 1]));
}

export function reachesBack(reading: Reading, cue: Cue, entity: Placed): boolean {
  const { words, entityAt, tokens } = reading;
  const between = words
    .slice(entity.end, cue.first)
    .map((word, at) => (entityAt[entity.end + at] ? '' : word));
  const opening = words[cue.first];
  // An aside between commas is passed over: "pneumonia, the first concern, was excluded".
  const isAside = between[0] === ',' && between.at(-1) === ',' && AUXILIARIES.has(opening);
  // "Fever, and pneumonia was ruled out" is two clauses more often than it is a list.
  const lastComma = between.lastIndexOf(',');
  const isList = between.slice(lastComma).some((word) => word === 'and' || word === 'or');
  const isTwoClauses = between.indexOf(',') === lastComma && between[lastComma + 1] === 'and';
  if (lastComma >= 0 && !isAside && (!isList || isTwoClauses || opening === ',')) return false;
  // A label of its own stands between: "Appendicitis Complications: none".
  const colon = [...between, opening].indexOf(':');
  const isCapital = (at: number): boolean => /^\p{Lu}/u.test(tokens[at].text);
  if (colon > 0 && isCapital(entity.end + colon - 1) && words.lastIndexOf(':', entity.first) >= 0)
    return false;
  if (
    cue.group.assertion === 'conditional' &&
    opening.startsWith('whil') &&
    words.some((word) => ONCE.has(word))
  )
    return false;
  if (cue.group.assertion === 'conditional')
    return !between.some((word) => SUBJECTS.has(word) || word === 'and' || word === 'which');
  if (opening === '?') return !DEFINITE.has(words[entity.first - 1]);
  if (cue.group.assertion !== 'absent') return true;

  if (isAboutSomethingElse(reading, entity)) return false;
  // "Once the inflammation has settled" is still to come.
  if (words.slice(Math.max(0, entity.first - 3), entity.first).some((word) => NOT_YET.has(word)))
    return false;
  // "Tender (the knee was not examined)".
  const bracket = between.lastIndexOf('(');
  if (bracket > between.lastIndexOf(')') && between.length - bracket > 2) return false;
  const isBare = cue.end === cue.first + 1;
  if (
    isBare &&
    (OPENERS.has(between.at(-1) ?? '') || (entityAt[cue.end] && reading.isFinding(entityAt[cue.end]!)))
  )
    return false;
  const isResult = words.slice(cue.first, cue.end).some((word) => word.startsWith('neg'));
  if (isResult && between.includes('with')) return false;
  // "He has a cough and the x-ray was negative".
  const joint = between.lastIndexOf('and');
  if (joint < 0 || joint === between.length - 1) return true;
  const other = entityAt[cue.first - 1];
  if (other && reading.isFinding(other) !== reading.isFinding(entity)) return false;
  return !(isObject(reading, entity) && (AUXILIARIES.has(opening) || isResult));
}
