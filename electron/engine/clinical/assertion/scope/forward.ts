// Whether a cue's meaning carries on to an entity after it, by the grammar of the words between.
import type { Assertion } from '../../../../contract/records.ts';
import type { Placed } from '../../placed.ts';
import { VERBS, wordSet } from '../english.ts';
import type { Cue, Reading } from '../reading.ts';
import { entersClause, isSubject, isTakenForGranted, passesLabel } from './clauses.ts';
import { negationReaches } from './negation.ts';
import { relativeReaches } from './relative.ts';
import { Way } from './way.ts';

/** These doubt one item of a list. */
const ADJECTIVES =
  /^(?:poss|prob|likely|questionabl|presum|suspected|potential|apparent|query|perhaps|maybe|\?)/;
const RETURNING = wordSet('recurs recur returns return comes come develops reappears occurs happens');
/** "She gets headaches" is on no condition without one of these. */
const CONDITIONS = wordSet('if unless whenever after with from every each around');
const WITHIN_RELATIVES_STORY = wordSet(
  'but although though however still due secondary positive notable significant status s , and',
);
const BELIEVING = wordSet('believe think feel felt thought');

/** Scope ends that some cues pass: "her father is alive but has gout", and "I do not think it is due to gout". */
export function passesScopeEnd({ words }: Reading, { group, first, end }: Cue, scopeEnd: number): boolean {
  if (group.assertion === 'associated_with_someone_else') return WITHIN_RELATIVES_STORY.has(words[scopeEnd]);
  return (
    ['due', 'secondary'].includes(words[scopeEnd]) &&
    words.slice(first, end).some((word) => BELIEVING.has(word))
  );
}

function doubtReaches(way: Way): boolean {
  const { words, cue } = way;
  const isAdjective = cue.end === cue.first + 1 && ADJECTIVES.test(words[cue.first]);
  const leavesItem = (word: string, at: number): boolean =>
    (way.isBreak(at) && word !== 'and' && !way.hasOrAfter(at)) ||
    (word === 'with' && words[at - 1] !== 'consistent');
  if (isAdjective && !way.some((word) => word === ':') && way.some(leavesItem)) return false;
  return !entersClause(way) && !isSubject(way) && !isTakenForGranted(way);
}

/** What follows an "if" may be several clauses, but "screened for metal, and the film showed…" is over. */
function warningReaches(way: Way): boolean {
  const { words, cue, entity } = way;
  const isPast = (word: string): boolean => word.endsWith('ed') && VERBS.has(word);
  if (words[cue.end - 1] === 'for' && way.some(isPast, way.itemStart + 1)) return false;
  return !isTakenForGranted(way) || RETURNING.has(words[entity.end]);
}

function conditionReaches(way: Way): boolean {
  const { words, cue } = way;
  return !entersClause(way) && (words[cue.end - 1] !== 'gets' || words.some((word) => CONDITIONS.has(word)));
}

const REACHES: Record<Assertion, (way: Way) => boolean> = {
  present: (way) => !entersClause(way),
  absent: negationReaches,
  possible: doubtReaches,
  conditional: conditionReaches,
  hypothetical: warningReaches,
  associated_with_someone_else: relativeReaches,
};

export function reachesForward(reading: Reading, cue: Cue, entity: Placed): boolean {
  const way = new Way(reading, cue, entity);
  return !way.leavesBrackets && !passesLabel(way) && REACHES[cue.group.assertion](way);
}
