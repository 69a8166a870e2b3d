// How far a negation carries.
import { AFFIRMING, isWord, PREPOSITIONS, VERBS, wordSet } from '../english.ts';
import type { Cue } from '../reading.ts';
import { entersClause, isSubject, isTakenForGranted } from './clauses.ts';
import type { Way } from './way.ts';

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
/** The words whose preposition still leads to the care that was not given: "not started on heparin". */
const CARE_WORDS =
  wordSet(`any the need needs indication indications indicated candidate role history hx use treated treatment
  started been be currently presently now longer plan plans want wish wishes like interested proceed placed put go able yet
  exposure allergic allergy allergies compliant adherent evidence requirement reason doses dose`);

/** What a "not" must go on with to deny care, as against "not missed" and "do not drive on". */
const GIVING = CARE_WORDS.union(PREPOSITIONS).union(
  wordSet(`a an his her give given giving start starting restart restarted resume resumed perform performed obtain obtained do done
    get getting gotten taken used tried try needed needing required requiring received prescribe prescribed order ordered
    recommend recommended pursue fill filled repeat continue administered undergoing wear wearing`),
);
const ONLY_SO = wordSet('with within while together on at more');

const endsInNot = (words: string[], { end }: Cue): boolean => ['not', 'never', "'t"].includes(words[end - 1]);

/** "HIV negative, hepatitis C" and "culture negative endocarditis". */
function belongsToWordBefore({ words, cue, reading }: Way): boolean {
  if (!isWord(words[cue.end - 1])) return false;
  if (words[cue.end] === ',' || words[cue.end] === 'and') return true;
  const before = reading.entityAt[cue.first - 1];
  return words[cue.end - 1].startsWith('neg') && before !== undefined && !reading.isFinding(before);
}

/** A "without" or a "with no" is an aside in its clause: "CT without contrast shows a mass". */
function leavesAside(way: Way): boolean {
  const { words, cue, entity } = way;
  if (!['without', 'w', 'absence'].includes(words[cue.first]) && words[cue.first - 1] !== 'with')
    return false;
  const isVerb = (word: string, at: number): boolean =>
    (VERBS.has(word) || ARRIVING.has(word)) && !['that', 'to', 'which'].includes(words[at - 1]);
  if (way.some(isVerb)) return true;
  const comma = way.places.find((at) => words[at] === ',');
  if (comma === undefined || way.hasOrAfter(comma)) return false;
  // "Asthma, migraine without aura, low back pain, and gout" is a list of what there is.
  const isInList = words.lastIndexOf(',', cue.first) >= 0 && words[cue.first - 1] !== ',';
  const lastAnd = words.lastIndexOf('and');
  const goesOn = lastAnd > comma && words[lastAnd - 1] === ',' && entity.end - way.itemStart > 1;
  return words[comma + 1] === 'and' || (isInList && goesOn);
}

/** "No wheeze, mild crackles", "no effusion, with 2+ edema" and "no fever, x-ray with pneumonia". */
function turnsPositive(way: Way): boolean {
  const { words } = way;
  const firstBreak = way.places.find((at) => way.isBreak(at)) ?? Infinity;
  return way.some((word, at) => {
    if (
      at > firstBreak &&
      (SHOWING.has(word) || (/^(?:with|consistent)$/.test(word) && TESTS.has(words[at - 1])))
    )
      return true;
    if (at === way.cue.end || (!way.isBreak(at) && word !== 'with' && word !== '(')) return false;
    const next = words[at + 1] === 'a' ? at + 2 : at + 1;
    if (word === ',' && words[next] === 'with') return true;
    const isGraded = /^\d/.test(words[next] ?? '') && words[next + 1] === '+';
    const opens =
      (word === 'with' ? AFFIRMING : OPENS_STATEMENT).has(words[next]) && !ANATOMY.has(words[next + 1]);
    return (opens || isGraded) && !way.hasOrAfter(next);
  });
}

/** "No allergies, history of asthma". After "no history of", the words only repeat what is denied. */
function opensHistory(way: Way): boolean {
  const { words, cue } = way;
  const isHistory = (at: number): boolean => HISTORY.test(words.slice(at, at + 3).join(' '));
  const firstItem = words.slice(cue.first, Math.max(cue.end, words.indexOf(',', cue.end)));
  if (firstItem.some((_, at) => isHistory(cue.first + at))) return false;
  return way.some((word, at) => word === ',' && isHistory(at + 1) && !way.hasOrAfter(at));
}

function isOccasion(way: Way): boolean {
  const { words, cue } = way;
  const isDeniedFor = (at: number): boolean =>
    DENIED_FOR.has(words[at - 1]) || words.slice(cue.first, at).includes('evidence');
  const opensOccasion = (word: string, at: number): boolean =>
    (OCCASIONS.has(word) && words[at - 1] !== 'the' && !words[at - 1].startsWith('suffer')) ||
    (word === 'prior' && words[at + 1] === 'to') ||
    (word === 'for' && !isDeniedFor(at));
  return way.some(opensOccasion, Math.max(way.itemStart, cue.end + 1));
}

/** "No relief with ibuprofen" and "no mass on CT" deny something else than the drug or the test. */
function deniesSomethingElse(way: Way): boolean {
  const { words, entityAt, isFinding } = way.reading;
  const isAfterFinding = entityAt
    .slice(way.cue.end, way.entity.first)
    .some((other) => other && isFinding(other));
  const isListed = way.itemStart === way.entity.first && way.hasOrAfter(way.itemStart - 1);
  if (isAfterFinding && !isListed) return true;
  return way.some((word, at) => PREPOSITIONS.has(word) && !CARE_WORDS.has(words[at - 1]), way.cue.end + 1);
}

/** "Do not take it with milk" and "has not missed his insulin" are about a drug that is taken. */
function isOtherAdvice({ words, cue, entity, reading }: Way): boolean {
  if (words[cue.first - 1] === 'do' && cue.first <= 2 && ONLY_SO.has(words[entity.end])) return true;
  return (
    endsInNot(words, cue) &&
    !reading.entityAt[cue.end] &&
    isWord(words[cue.end]) &&
    !GIVING.has(words[cue.end])
  );
}

export function negationReaches(way: Way): boolean {
  // Unlike "no", a bare "not" seldom opens a list.
  if (endsInNot(way.words, way.cue) && way.some((word, at) => word === ',' && !way.hasOrAfter(at)))
    return false;
  if (
    [belongsToWordBefore, leavesAside, entersClause, isSubject, turnsPositive, opensHistory].some((ends) =>
      ends(way),
    )
  )
    return false;
  return way.reading.isFinding(way.entity)
    ? !isTakenForGranted(way) && !isOccasion(way)
    : !deniesSomethingElse(way) && !isOtherAdvice(way);
}
