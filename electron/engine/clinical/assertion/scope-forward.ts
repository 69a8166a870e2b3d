// Whether a cue's meaning carries on to an entity after it, by the grammar of the words between.
import type { Placed } from '../placed.ts';
import type { Cue } from './cues.ts';
import {
  AFFIRMING,
  AUXILIARIES,
  DEFINITE,
  FEMALE_KIN,
  isWord,
  KIN,
  LIST_MARKS,
  MALE_KIN,
  POSSESSIVES,
  PREPOSITIONS,
  SUBJECTS,
  VERBS,
  wordSet,
} from './english.ts';
import type { Reading } from './reading.ts';

/** What may stand between a cue and the colon that opens its list. */
const LEAD_WORDS =
  wordSet(`the following any all of these those symptoms symptom signs problems conditions history include includes
  included including such as are is for have has had experience develop notice you recent prior previous diagnosis diagnoses re`);
/** "No mass is seen" has not left the list, as "no fever, cough is worse" has. */
const PERCEIVED =
  wordSet(`seen noted identified present appreciated found detected evident demonstrated visualized visualised
  observed reported heard palpable palpated apparent elicited felt encountered suspected visible shown be been`);
const COURSES = wordSet('improving improved better worse stable unchanged ongoing persisting controlled');
/** What follows these is the occasion of what was denied: "no fever after the fall". */
const OCCASIONS = wordSet('after during following since before until when while whilst from');
/** "No concern for sepsis" denies it, and "no treatment for sepsis" does not. */
const DENIED_FOR =
  wordSet(`evidence concern concerns concerning suspicious suspicion worrisome positive significant notable remarkable
  diagnostic typical criteria findings signs suggestive specific characteristic convincing definitive`);
/** "No return of his pain" denies it, and "no relief of his pain" does not. */
const DENIED_OF = wordSet(
  'evidence recurrence return sign signs episode episodes any none visualization visualisation more',
);
const HAVING = wordSet(
  'have has had having get got experience experienced suggest take taking taken receive received use using',
);
/** The words whose preposition still leads to the care that was not given: "not started on heparin". */
const CARE_WORDS =
  wordSet(`any need needs indication indications indicated candidate role history hx use treated treatment started
  been be currently presently now longer plan plans want wish wishes like interested proceed placed put go able yet exposure
  allergic allergy allergies compliant adherent evidence requirement reason doses dose`);
/** "She gets headaches" is on no condition without one of these. */
const CONDITIONS = wordSet('if unless whenever after with from every each around');
const RETURNING = wordSet('recurs recur returns return comes come develops reappears occurs happens');
/** These doubt one item of a list. */
const ADJECTIVES =
  /^(?:poss|prob|likely|questionabl|presum|suspected|potential|apparent|query|perhaps|maybe|\?)/;

/** What a relative who has an illness does, unlike one who reports it or drives the patient in. */
const OF_A_RELATIVE =
  wordSet(`has had have having is was are were with w who died dies dying passed deceased dead expired alive living
  suffers suffered suffering suffer developed diagnosed dx underwent takes needed needs required gets got tested positive and or age
  aged at in of from 's s h hx history carries sustained contracted caught survived committed did does known being cannot
  lost came ill sick unwell went shows whose`);
const ADVERBS = wordSet(
  'currently recently also both all each too now still apparently reportedly probably possibly likely later',
);
const WEAK_SCOPE_ENDS = wordSet(
  'but although though however still due secondary positive notable significant status s , and',
);

/** "Her father is alive but has diabetes" is about him to its end. */
export const staysWithRelative = (scopeEnd: string): boolean => WEAK_SCOPE_ENDS.has(scopeEnd);

/** The words from a cue to an entity. */
class Way {
  readonly reading: Reading;
  readonly cue: Cue;
  readonly entity: Placed;
  /** The places of the words that are in no entity, nor in brackets that close on the way. */
  readonly places: number[] = [];
  /** The cue stands in brackets, and the entity after them. */
  readonly leavesBrackets: boolean = false;
  /** Where the entity's own item of the list starts. */
  readonly itemStart: number;

  constructor(reading: Reading, cue: Cue, entity: Placed) {
    [this.reading, this.cue, this.entity] = [reading, cue, entity];
    const { words, entityAt } = reading;
    const opened: number[] = [];
    for (let at = cue.end; at < entity.first; at++) {
      if (entityAt[at] || words[at] === '') continue;
      if (words[at] === '(') opened.push(this.places.length);
      if (words[at] !== ')') this.places.push(at);
      else if (opened.length > 0) this.places.length = opened.pop()!;
      else if (words.lastIndexOf('(', cue.first) >= 0) this.leavesBrackets = true;
    }
    this.itemStart = (this.places.findLast((at) => LIST_MARKS.has(words[at])) ?? cue.end - 1) + 1;
  }

  some(test: (word: string, at: number) => boolean, from = 0): boolean {
    return this.places.some((at) => at >= from && test(this.reading.words[at], at));
  }

  /** A comma, an "and" or a dash, after which a new clause can start. "Or" only ever goes on with the list. */
  isBreak(at: number): boolean {
    const { words, tokens } = this.reading;
    if (at <= this.cue.end) return false;
    if (words[at] === ',') return !['or', 'nor'].includes(words[at + 1]);
    return words[at] === 'and' || (/^[-–—]+$/.test(words[at]) && tokens[at + 1].start > tokens[at].end);
  }

  /** Whether an "or" after `at` shows that the list goes on. */
  hasOrAfter(at: number): boolean {
    const rest = this.reading.words.slice(at);
    const next = rest.find((word) =>
      ['or', 'nor', 'no', 'not', 'without', 'denies', 'but', ';'].includes(word),
    );
    return next === 'or' || next === 'nor';
  }
}

/** "Chest: no wheeze Abdomen: tender". */
function passesLabel(way: Way): boolean {
  const { words, tokens, entityAt } = way.reading;
  return way.some((word, colon) => {
    if (word !== ':') return false;
    let start = colon;
    while (start > way.cue.end && (LEAD_WORDS.has(words[start - 1]) || !isWord(words[start - 1]))) start--;
    if (start === way.cue.end) return false;
    const isCapital = (at: number): boolean => at >= way.cue.end && /^\p{Lu}/u.test(tokens[at].text);
    const isAfterEntity = entityAt.slice(way.cue.end, colon).some(Boolean);
    const isLabel = isCapital(colon - 1) || isCapital(colon - 2);
    return way.cue.group.assertion === 'associated_with_someone_else'
      ? isLabel && isAfterEntity
      : isLabel || isAfterEntity;
  });
}

/** "No fever, chest x-ray shows pneumonia". */
function entersClause(way: Way): boolean {
  const { words } = way.reading;
  const firstBreak = way.places.find((at) => way.isBreak(at)) ?? Infinity;
  const isOwnVerb = (word: string, at: number): boolean =>
    VERBS.has(word) && !['that', 'or', 'nor', 'to', 'any', 'no'].includes(words[at - 1]);
  return way.some((word, at) => isOwnVerb(word, at) && at > firstBreak) || way.some((word) => word === 'who');
}

/** "No fever, cough is worse". */
function isSubject(way: Way): boolean {
  const { words, entityAt } = way.reading;
  if (!way.isBreak(way.itemStart - 1)) return false;
  const next = words[way.entity.end];
  if (COURSES.has(next)) return !way.hasOrAfter(way.entity.end);
  if (!VERBS.has(next) || entityAt[way.entity.end]) return false;
  const hasVerbAlready = words.slice(0, way.itemStart).some((word) => VERBS.has(word) || /^deni/.test(word));
  const isPerceived = words.slice(way.entity.end, way.entity.end + 3).some((word) => PERCEIVED.has(word));
  return !isPerceived || (hasVerbAlready && AUXILIARIES.has(next));
}

/** "No wheeze, mild crackles" and "no effusion, with 2+ edema". */
function turnsPositive(way: Way): boolean {
  const { words } = way.reading;
  return way.some((word, at) => {
    if (!way.isBreak(at) && word !== 'with' && word !== '(') return false;
    if (at === way.cue.end) return false;
    const next = words[at + 1] === 'a' ? at + 2 : at + 1;
    if (word === ',' && words[next] === 'with') return true;
    const isGraded = /^\d/.test(words[next] ?? '') && words[next + 1] === '+';
    return (AFFIRMING.has(words[next]) || isGraded) && !way.hasOrAfter(next);
  });
}

/** "Nothing relieves her pain" takes the pain for granted. */
function isTakenForGranted(way: Way): boolean {
  const { words } = way.reading;
  let at = way.entity.first - (DEFINITE.has(words[way.entity.first]) ? 0 : 1);
  if (at < way.cue.end || !DEFINITE.has(words[at])) return false;
  if (words[at] === "'s") {
    if (!SUBJECTS.has(words[at - 1])) return false;
    at -= words[at - 2] === 'the' ? 2 : 1;
  }
  if (at <= way.cue.end)
    return way.cue.group.assertion === 'absent'
      ? words[at - 1] === 'that'
      : words[at] !== 'the' || words[at - 1] === 'if';
  if (words[at - 1] === 'of') return !DENIED_OF.has(words[at - 2]);
  return !HAVING.has(words[at - 1]) && !['or', 'nor'].includes(words[at - 1]);
}

function isOccasion(way: Way): boolean {
  const { words } = way.reading;
  return way.some(
    (word, at) =>
      at > way.cue.end &&
      words[at - 1] !== 'the' &&
      ((OCCASIONS.has(word) && !/^suffer/.test(words[at - 1])) ||
        (word === 'prior' && words[at + 1] === 'to') ||
        (word === 'for' && !DENIED_FOR.has(words[at - 1]))),
    way.itemStart,
  );
}

/** "No relief with ibuprofen" and "no mass on CT" deny something else than the drug or the test. */
function deniesSomethingElse(way: Way): boolean {
  const { words, entityAt, isFinding } = way.reading;
  const isAfterFinding = entityAt
    .slice(way.cue.end, way.entity.first)
    .some((other) => other && isFinding(other));
  if (isAfterFinding && !(way.itemStart === way.entity.first && way.hasOrAfter(way.itemStart - 1)))
    return true;
  return way.some(
    (word, at) =>
      PREPOSITIONS.has(word) && at > way.cue.end && words[at - 1] !== 'the' && !CARE_WORDS.has(words[at - 1]),
  );
}

function negationReaches(way: Way): boolean {
  const { words, isFinding } = way.reading;
  const last = words[way.cue.end - 1];
  // "HIV negative, hepatitis C".
  if ([',', 'and'].includes(words[way.cue.end]) && isWord(last)) return false;
  // "CT without contrast shows a mass".
  const isAside =
    ['without', 'w', 'absence'].includes(words[way.cue.first]) || words[way.cue.first - 1] === 'with';
  if (isAside && way.some((word, at) => VERBS.has(word) && !['that', 'to', 'which'].includes(words[at - 1])))
    return false;
  // "An aneurysm without thrombus, and atrial enlargement" is a list of what there is.
  const isInList = words.lastIndexOf(',', way.cue.first) >= 0 && words[way.cue.first - 1] !== ',';
  const firstComma = way.places.find((at) => words[at] === ',');
  if (isAside && firstComma && !way.hasOrAfter(firstComma)) {
    const lastAnd = words.lastIndexOf('and');
    if (words[firstComma + 1] === 'and' || (isInList && lastAnd > firstComma && words[lastAnd - 1] === ','))
      return false;
  }
  if (['not', 'never', "'t"].includes(last) && way.some((word, at) => word === ',' && !way.hasOrAfter(at)))
    return false;
  if (entersClause(way) || isSubject(way) || turnsPositive(way)) return false;
  return isFinding(way.entity) ? !isTakenForGranted(way) && !isOccasion(way) : !deniesSomethingElse(way);
}

function doubtReaches(way: Way): boolean {
  const { words } = way.reading;
  const isAdjective = way.cue.end === way.cue.first + 1 && ADJECTIVES.test(words[way.cue.first]);
  const leavesItem = (word: string, at: number): boolean =>
    (way.isBreak(at) && word !== 'and' && !way.hasOrAfter(at)) ||
    (word === 'with' && words[at - 1] !== 'consistent');
  if (isAdjective && !way.some((word) => word === ':') && way.some(leavesItem)) return false;
  return !entersClause(way) && !isSubject(way) && !isTakenForGranted(way);
}

function warningReaches(way: Way): boolean {
  const { words } = way.reading;
  // "Screened for metal, and the films showed no fragments". What follows an "if" may be several clauses.
  if (
    words[way.cue.end - 1] === 'for' &&
    way.some((word, at) => /..ed$/.test(word) && VERBS.has(word) && at > way.itemStart)
  )
    return false;
  return !isTakenForGranted(way) || RETURNING.has(words[way.entity.end]);
}

function relativeReaches(way: Way): boolean {
  const { words, entityAt } = way.reading;
  const { first, end } = way.cue;
  const kin = words[end - 1];
  const isKin = KIN.has(kin) || KIN.has(kin.slice(0, -1)) || kin === 'family';
  const verbAt = ADVERBS.has(words[end]) ? end + 1 : end;
  const next = words[verbAt];
  const isVerb =
    /^\p{L}+$/u.test(next) && !entityAt[verbAt] && (way.places.length > 1 || /(?:s|ed)$/.test(next));
  if (isKin && isVerb && !OF_A_RELATIVE.has(next) && !KIN.has(next)) return false;
  // In "his mother is 80 and she has gout", she cannot be the patient.
  const owner = words[first - 1];
  const same =
    owner === 'his' && FEMALE_KIN.has(kin) ? 'she' : owner === 'her' && MALE_KIN.has(kin) ? 'he' : 'they';
  const isPatient = (word: string, at: number): boolean =>
    (SUBJECTS.has(word) && word !== same && words[at + 1] !== "'s") ||
    word === 'him' ||
    (word === 'her' && VERBS.has(words[at - 1])) ||
    (POSSESSIVES.has(word) &&
      word !== "'s" &&
      at === way.entity.first - 1 &&
      !PREPOSITIONS.has(words[at - 1]));
  return !way.some(
    (word, at) => isPatient(word, at) && !['although', 'when', 'though'].includes(words[at - 1]),
  );
}

function conditionReaches(way: Way): boolean {
  const { words } = way.reading;
  return (
    !entersClause(way) && (words[way.cue.end - 1] !== 'gets' || words.some((word) => CONDITIONS.has(word)))
  );
}

export function reachesForward(reading: Reading, cue: Cue, entity: Placed): boolean {
  const way = new Way(reading, cue, entity);
  if (way.leavesBrackets || passesLabel(way)) return false;
  switch (cue.group.assertion) {
    case 'absent':
      return negationReaches(way);
    case 'possible':
      return doubtReaches(way);
    case 'hypothetical':
      return warningReaches(way);
    case 'associated_with_someone_else':
      return relativeReaches(way);
    default:
      return conditionReaches(way);
  }
}
