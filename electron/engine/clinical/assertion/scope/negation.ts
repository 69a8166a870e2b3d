// The scope of a negation.
import { AFFIRMING, isWord, PREPOSITIONS, VERBS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { Cue } from '../cue-context.ts';
import { entersClause, isSubject, isPresupposed } from './clauses.ts';
import type { ScopePath } from './scope-path.ts';

/** Normal findings and verbs without a subject, which open a statement of their own in a note's shorthand. */
const OPENS_STATEMENT = AFFIRMING.union(
  wordSet(`alert awake oriented pleasant comfortable cooperative supple regular clear warm well intact equal moist pink obese
    pulses pupils lying resting reporting reported noted found diagnosed treated complaining`),
);
const HISTORY = /^(?:history of|hx|h ?\/ ?o|s ?\/ ?p|status post|known)\b/;
const SHOWING = wordSet('showing revealing demonstrating growing');
const TESTS = wordSet(
  'ray xray cxr ct mri ultrasound ekg ecg echo labs culture cultures urinalysis ua exam imaging film',
);
/** Here "small" and "soft" are parts of a name. */
const ANATOMY = wordSet('bowel intestine intestinal vessel cell tissue airway airways');
const ARRIVING = wordSet('presenting here brought admitted referred transferred sent comes');
/** What follows these is the occasion of what was denied: "no fever after the fall". */
const OCCASIONS = wordSet('after during following since before until when while whilst from');
/** "No concern for sepsis" denies it, and "no treatment for sepsis" does not. */
const DENIED_FOR =
  wordSet(`evidence concern concerns concerning suspicious suspicion worrisome positive significant notable
  remarkable diagnostic typical criteria findings signs suggestive specific characteristic convincing definitive the`);
/** After these, a preposition still leads to the denied treatment or test: "not started on heparin". */
const TREATMENT_WORDS =
  wordSet(`any the need needs indication indications indicated candidate role history hx use treated treatment
  started been be currently presently now longer plan plans want wish wishes like interested proceed placed put go able yet
  exposure allergic allergy allergies compliant adherent evidence requirement reason doses dose`);

/** "Not" denies a treatment only before one of these, unlike in "not missed" and "do not drive on". */
const GIVING = TREATMENT_WORDS.union(PREPOSITIONS).union(
  wordSet(`a an his her give given giving start starting restart restarted resume resumed perform performed obtain obtained do done
    get getting gotten taken used tried try needed needing required requiring received prescribe prescribed order ordered
    recommend recommended pursue fill filled repeat continue administered undergoing wear wearing`),
);
const ADVICE_WORDS = wordSet('with within while together on at more');

const endsInNot = (words: string[], { end }: Cue): boolean => ['not', 'never', "'t"].includes(words[end - 1]);

/** "HIV negative, hepatitis C" and "culture negative endocarditis". */
function belongsToWordBefore({ words, cue, context }: ScopePath): boolean {
  if (!isWord(words[cue.end - 1])) return false;
  if (words[cue.end] === ',' || words[cue.end] === 'and') return true;
  const before = context.entityAt[cue.first - 1];
  return words[cue.end - 1].startsWith('neg') && before !== undefined && !context.isFinding(before);
}

/** A "without" or a "with no" is an aside in its clause: "CT without contrast shows a mass". */
function leavesAside(path: ScopePath): boolean {
  const { words, cue, entity } = path;
  if (!['without', 'w', 'absence'].includes(words[cue.first]) && words[cue.first - 1] !== 'with')
    return false;
  const isVerb = (word: string, at: number): boolean =>
    (VERBS.has(word) || ARRIVING.has(word)) && !['that', 'to', 'which'].includes(words[at - 1]);
  if (path.some(isVerb)) return true;
  const comma = path.places.find((at) => words[at] === ',');
  if (comma === undefined || path.hasOrAfter(comma)) return false;
  // "Asthma, migraine without aura, low back pain, and gout" is a list of what there is.
  const isInList = words.lastIndexOf(',', cue.first) >= 0 && words[cue.first - 1] !== ',';
  const lastAnd = words.lastIndexOf('and');
  const goesOn = lastAnd > comma && words[lastAnd - 1] === ',' && entity.end - path.itemStart > 1;
  return words[comma + 1] === 'and' || (isInList && goesOn);
}

/** "No wheeze, mild crackles", "no effusion, with 2+ edema" and "no fever, x-ray with pneumonia". */
function turnsPositive(path: ScopePath): boolean {
  const { words } = path;
  const firstBreak = path.places.find((at) => path.isBreak(at)) ?? Infinity;
  return path.some((word, at) => {
    if (
      at > firstBreak &&
      (SHOWING.has(word) || (/^(?:with|consistent)$/.test(word) && TESTS.has(words[at - 1])))
    )
      return true;
    if (at === path.cue.end || (!path.isBreak(at) && word !== 'with' && word !== '(')) return false;
    const next = words[at + 1] === 'a' ? at + 2 : at + 1;
    if (word === ',' && words[next] === 'with') return true;
    const isGraded = /^\d/.test(words[next] ?? '') && words[next + 1] === '+';
    const opens =
      (word === 'with' ? AFFIRMING : OPENS_STATEMENT).has(words[next]) && !ANATOMY.has(words[next + 1]);
    return (opens || isGraded) && !path.hasOrAfter(next);
  });
}

/** "No allergies, history of asthma". After "no history of", the words only repeat what is denied. */
function opensHistory(path: ScopePath): boolean {
  const { words, cue } = path;
  const isHistory = (at: number): boolean => HISTORY.test(words.slice(at, at + 3).join(' '));
  const firstItem = words.slice(cue.first, Math.max(cue.end, words.indexOf(',', cue.end)));
  if (firstItem.some((_, at) => isHistory(cue.first + at))) return false;
  return path.some((word, at) => word === ',' && isHistory(at + 1) && !path.hasOrAfter(at));
}

function isOccasion(path: ScopePath): boolean {
  const { words, cue } = path;
  const isDeniedFor = (at: number): boolean =>
    DENIED_FOR.has(words[at - 1]) || words.slice(cue.first, at).includes('evidence');
  const opensOccasion = (word: string, at: number): boolean =>
    (OCCASIONS.has(word) && words[at - 1] !== 'the' && !words[at - 1].startsWith('suffer')) ||
    (word === 'prior' && words[at + 1] === 'to') ||
    (word === 'for' && !isDeniedFor(at));
  return path.some(opensOccasion, Math.max(path.itemStart, cue.end + 1));
}

/** "No relief with ibuprofen" and "no mass on CT" deny something else than the drug or the test. */
function deniesSomethingElse(path: ScopePath): boolean {
  const { words, entityAt, isFinding } = path.context;
  const isAfterFinding = entityAt
    .slice(path.cue.end, path.entity.first)
    .some((other) => other && isFinding(other));
  const isListed = path.itemStart === path.entity.first && path.hasOrAfter(path.itemStart - 1);
  if (isAfterFinding && !isListed) return true;
  return path.some(
    (word, at) => PREPOSITIONS.has(word) && !TREATMENT_WORDS.has(words[at - 1]),
    path.cue.end + 1,
  );
}

/** "Do not take it with milk" and "has not missed his insulin" are about a drug that is taken. */
function isOtherAdvice({ words, cue, entity, context }: ScopePath): boolean {
  if (words[cue.first - 1] === 'do' && cue.first <= 2 && ADVICE_WORDS.has(words[entity.end])) return true;
  return (
    endsInNot(words, cue) &&
    !context.entityAt[cue.end] &&
    isWord(words[cue.end]) &&
    !GIVING.has(words[cue.end])
  );
}

export function negationReaches(path: ScopePath): boolean {
  // Unlike "no", a bare "not" seldom opens a list.
  if (endsInNot(path.words, path.cue) && path.some((word, at) => word === ',' && !path.hasOrAfter(at)))
    return false;
  if (
    [belongsToWordBefore, leavesAside, entersClause, isSubject, turnsPositive, opensHistory].some((ends) =>
      ends(path),
    )
  )
    return false;
  return path.context.isFinding(path.entity)
    ? !isPresupposed(path) && !isOccasion(path)
    : !deniesSomethingElse(path) && !isOtherAdvice(path);
}
