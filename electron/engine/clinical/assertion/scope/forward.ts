// Whether an entity after a cue is in the cue's scope, judged by the words between them.
import type { Assertion } from '../../../../contract/records.ts';
import type { TokenSpan } from '../../sentence-spans.ts';
import { VERBS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { Cue, CueContext } from '../cue-context.ts';
import { entersClause, isSubject, isPresupposed, passesLabel } from './clauses.ts';
import { negationReaches } from './negation.ts';
import { relativeReaches } from './relative.ts';
import { ScopePath } from './scope-path.ts';

/** These cues apply to one item of a list only. */
const ADJECTIVES =
  /^(?:poss|prob|likely|questionabl|presum|suspected|potential|apparent|query|perhaps|maybe|\?)/;
const RETURNING = wordSet('recurs recur returns return comes come develops reappears occurs happens');
/** "She gets headaches" is conditional only with one of these. */
const CONDITIONS = wordSet('if unless whenever after with from every each around');
const WITHIN_RELATIVES_STORY = wordSet(
  'but although though however still due secondary positive notable significant status s , and',
);
const BELIEVING = wordSet('believe think feel felt thought');

/** Scope ends that some cues pass: "her father is alive but has gout", and "I do not think it is due to gout". */
export function passesScopeEnd({ words }: CueContext, { group, first, end }: Cue, scopeEnd: number): boolean {
  if (group.assertion === 'associated_with_someone_else') return WITHIN_RELATIVES_STORY.has(words[scopeEnd]);
  return (
    ['due', 'secondary'].includes(words[scopeEnd]) &&
    words.slice(first, end).some((word) => BELIEVING.has(word))
  );
}

function doubtReaches(path: ScopePath): boolean {
  const { words, cue } = path;
  const isAdjective = cue.end === cue.first + 1 && ADJECTIVES.test(words[cue.first]);
  const leavesItem = (word: string, at: number): boolean =>
    (path.isBreak(at) && word !== 'and' && !path.hasOrAfter(at)) ||
    (word === 'with' && words[at - 1] !== 'consistent');
  if (isAdjective && !path.some((word) => word === ':') && path.some(leavesItem)) return false;
  return !entersClause(path) && !isSubject(path) && !isPresupposed(path);
}

/** The scope of "if" may span several clauses, but that of "screened for metal, and the film showed…" ends at the verb. */
function warningReaches(path: ScopePath): boolean {
  const { words, cue, entity } = path;
  const isPast = (word: string): boolean => word.endsWith('ed') && VERBS.has(word);
  if (words[cue.end - 1] === 'for' && path.some(isPast, path.itemStart + 1)) return false;
  return !isPresupposed(path) || RETURNING.has(words[entity.end]);
}

function conditionReaches(path: ScopePath): boolean {
  const { words, cue } = path;
  return !entersClause(path) && (words[cue.end - 1] !== 'gets' || words.some((word) => CONDITIONS.has(word)));
}

const REACHES: Record<Assertion, (path: ScopePath) => boolean> = {
  present: (path) => !entersClause(path),
  absent: negationReaches,
  possible: doubtReaches,
  conditional: conditionReaches,
  hypothetical: warningReaches,
  associated_with_someone_else: relativeReaches,
};

export function reachesForward(context: CueContext, cue: Cue, entity: TokenSpan): boolean {
  const path = new ScopePath(context, cue, entity);
  return !path.leavesBrackets && !passesLabel(path) && REACHES[cue.group.assertion](path);
}
