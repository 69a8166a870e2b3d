// Whether an entity before a cue is in the cue's scope, judged by the words between them.
import type { TokenSpan } from '../../sentence-spans.ts';
import { AUXILIARIES, DEFINITE, POSSESSIVES, SUBJECTS, VERBS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { Cue, CueContext } from '../cue-context.ts';

/** "The source of the bleeding was not found" does not deny the bleeding. */
const ORIGINS = wordSet('source cause causes etiology aetiology site origin reason explanation extent');
/** After these, "negative" and "absent" describe the next word. */
const OPENERS = wordSet('a an the with and has had , his her');
/** Words for a single event, which is not conditional even with "while". */
const ONCE = wordSet('experienced developed sustained suffered episode onset');
const NOT_YET = wordSet('once until unless');
/** "Gout: not taking allopurinol" denies the treatment, and not the gout. */
const TREATMENT_VERBS = wordSet(
  'done performed given obtained administered started needed required indicated necessary used taken taking',
);
const CLAUSE_STARTS = wordSet(', ; : that but and');

interface BackwardPath extends CueContext {
  cue: Cue;
  entity: TokenSpan;
  /** Blank where they lie in another entity. */
  between: string[];
  /** The cue's first word. */
  opening: string;
}

/** "Fever, and pneumonia was ruled out" is two clauses more often than it is a list. */
function passesComma({ between, opening }: BackwardPath): boolean {
  const last = between.lastIndexOf(',');
  const isAside = between[0] === ',' && last === between.length - 1 && AUXILIARIES.has(opening);
  if (last < 0 || isAside) return false;
  const isList = between.slice(last).some((word) => word === 'and' || word === 'or');
  return !isList || opening === ',' || (between.indexOf(',') === last && between[last + 1] === 'and');
}

/** "Diagnosis: hernia Complications: none". */
function passesLabel({ words, tokens, entity, between, opening }: BackwardPath): boolean {
  const colon = [...between, opening].indexOf(':');
  return (
    colon > 0 &&
    /^\p{Lu}/u.test(tokens[entity.end + colon - 1].text) &&
    words.lastIndexOf(':', entity.first) >= 0
  );
}

/** "Asthma and flu vaccine" names one vaccine. */
function isNextWordsOwn({ words, cue, between }: BackwardPath): boolean {
  if (cue.group.reach > 0 || between.length === 0) return false;
  return between.at(-1) === 'and' || !words[cue.end - 1].endsWith('s');
}

function isAboutSomethingElse({ words, entity, between }: BackwardPath): boolean {
  // "Tender (the knee was not examined)".
  const bracket = between.lastIndexOf('(');
  if (bracket > between.lastIndexOf(')') && between.length - bracket > 2) return true;
  const before = words.slice(Math.max(0, entity.first - 5), entity.first);
  const link = before.findLastIndex((word) => word === 'of' || word === 'for');
  return (
    link >= 0 &&
    (ORIGINS.has(before[link - 1]) || (before[link] === 'for' && POSSESSIVES.has(before[link + 1])))
  );
}

/** "With a negative CT". */
function isAdjective({ cue, between, entityAt, isFinding }: BackwardPath): boolean {
  const next = entityAt[cue.end];
  return (
    cue.end === cue.first + 1 &&
    (OPENERS.has(between.at(-1) ?? '') || (next !== undefined && isFinding(next)))
  );
}

/** "He has a cough and the x-ray was negative". */
function hasOwnSubject({ words, cue, entity, between, opening, entityAt, isFinding }: BackwardPath): boolean {
  const isResult = words.slice(cue.first, cue.end).some((word) => word.startsWith('neg'));
  if (isResult && between.includes('with')) return true;
  const joint = between.lastIndexOf('and');
  if (joint < 0 || joint === between.length - 1) return false;
  const other = entityAt[cue.first - 1];
  if (between.some((word) => VERBS.has(word)) || (other && isFinding(other) !== isFinding(entity)))
    return true;
  const start = words.findLastIndex((word, at) => at < entity.first && CLAUSE_STARTS.has(word));
  const isObject = words.slice(start + 1, entity.first).some((word) => VERBS.has(word) || word === 'with');
  return isObject && (AUXILIARIES.has(opening) || isResult);
}

/** In "AKI on CKD, resolved", only the acute part is over. */
function isUnderlying({ words, cue, entity, entityAt }: BackwardPath): boolean {
  const { first } = entity;
  return (
    words[first - 1] === 'on' &&
    entityAt[first - 2] !== undefined &&
    /^(?:chronic|ckd\d?|cri|crf)$/.test(words[first]) &&
    words.slice(cue.first, cue.end).some((word) => word.startsWith('resol'))
  );
}

function negationReaches(path: BackwardPath): boolean {
  const { words, cue, entity, between } = path;
  if (between.length > 0 && path.isFinding(entity) && TREATMENT_VERBS.has(words[cue.end - 1])) return false;
  const isToCome = words.slice(Math.max(0, entity.first - 3), entity.first).some((word) => NOT_YET.has(word));
  return (
    !isToCome &&
    !isUnderlying(path) &&
    !isAboutSomethingElse(path) &&
    !isAdjective(path) &&
    !hasOwnSubject(path)
  );
}

function conditionReaches({ words, between, opening }: BackwardPath): boolean {
  if (opening.startsWith('whil') && words.some((word) => ONCE.has(word))) return false;
  return !between.some((word) => SUBJECTS.has(word) || word === 'and' || word === 'which');
}

export function reachesBack(context: CueContext, cue: Cue, entity: TokenSpan): boolean {
  const { words, entityAt } = context;
  const between = words
    .slice(entity.end, cue.first)
    .map((word, at) => (entityAt[entity.end + at] ? '' : word));
  const path = { ...context, cue, entity, between, opening: words[cue.first] };
  if (isNextWordsOwn(path) || passesComma(path) || passesLabel(path)) return false;
  if (cue.group.assertion === 'absent') return negationReaches(path);
  if (cue.group.assertion === 'conditional') return conditionReaches(path);
  return path.opening !== '?' || !DEFINITE.has(words[entity.first - 1]);
}
