// Orders that no single cue describes: a change from one drug to another, and a stop that is conditional or for a time.
import type { Status } from '../../../contract/records.ts';
import type { Mention } from './mentions.ts';
import { isDirection, isFiller } from './words.ts';
import { wordSet } from '../../text/word-set.ts';

const CHANGES =
  wordSet(`switch switched switching change changed changing transition transitioned transitioning convert
  converted swap swapped replace replaced replacing narrowed broadened escalated`);
const STARTS = wordSet(
  'start started begin began commence commenced initiate initiated add added use give gave take switch',
);
const TOWARDS = wordSet('to with by for');
const UNDECIDED = wordSet(
  'advised consider considering may might could would if discussed discuss not never recommend want wants like',
);
const CONDITIONS = wordSet('if should');
const LIMITS = wordSet('sbp systolic bp hr heart pulse map rr sedation loose diarrhea diarrhoea');
const UNTIL = wordSet('until till before prior pending');
const ASIDES = wordSet('immediately only one two three five seven hour days week weeks');
const IMPERATIVES = wordSet('stop discontinue hold withhold pause should restart resume');

export interface Change {
  status: Status;
  /** The place of the verb. */
  verb: number;
}

/** "Switch A to B", "A was replaced with B" and "stop A and start B", by the drugs' places among the mentions. */
export function changesOfDrug(
  words: string[],
  mentions: Mention[],
  cued: (Status | undefined)[],
): Map<number, Change> {
  const changes = new Map<number, Change>();
  const counts = (word: string): boolean => !isFiller(word) && !isDirection(word);
  for (let at = 1; at < mentions.length; at++) {
    const old = mentions[at - 1];
    const next = mentions[at];
    if (old.kind !== 'treatment' || next.kind !== 'treatment') continue;
    const starting =
      cued[at - 1] === 'stopped' || cued[at - 1] === 'held' ? successorVerb(words, old, next) : undefined;
    if (starting !== undefined) changes.set(at, { status: 'active', verb: starting });
    const gap = words.slice(old.outerEnd, next.first).filter(counts);
    if (!TOWARDS.has(gap.at(-1) ?? '')) continue;
    let first = at - 1;
    while (mentions[first].isListed) first--;
    const isBetween = gap.length <= 5 && CHANGES.has(gap.at(gap.at(-2) === 'over' ? -3 : -2) ?? '');
    const [from, to] = isBetween
      ? [old.outerEnd, next.first]
      : [mentions[first].first - 4, mentions[first].first];
    const verb = words.findLastIndex((word, place) => place >= from && place < to && CHANGES.has(word));
    if (verb < 0 || (!isBetween && gap.length > 1)) continue;
    // "Changed the dressing with gauze" replaces nothing.
    if (gap.at(-1) !== 'to' && !/^(?:replac|swap)/.test(words[verb])) continue;
    if (words.slice(0, verb).some((word) => UNDECIDED.has(word))) continue;
    for (let item = first; item < at; item++) changes.set(item, { status: 'stopped', verb });
    changes.set(at, {
      status: words.slice(Math.max(0, verb - 3), verb).includes('will') ? 'planned' : 'active',
      verb,
    });
  }
  return changes;
}

/** The place of the verb, if the mention is what takes over, as in "stop A and start B". */
function successorVerb(words: string[], before: Mention, { first }: Mention): number | undefined {
  const verb = words.findLastIndex(
    (word, at) => at < first && !isFiller(word) && word !== 'on' && word !== 'to',
  );
  const isUndecided = words.slice(0, first).some((word) => word === 'will' || UNDECIDED.has(word));
  return verb >= before.outerEnd && STARTS.has(words[verb]) && !isUndecided ? verb : undefined;
}

/**
 * What a cue's status comes to when the order is qualified. In "hold metoprolol if the pulse is under 55" the drug is
 * being taken, and in "stop aspirin a week before surgery" it is only held.
 */
export function qualified(
  status: Status,
  words: string[],
  cue: { first: number; end: number },
  { outerEnd }: Mention,
): Status {
  const own = words.slice(cue.first, cue.end);
  const isStop = (status === 'stopped' || status === 'held') && own.some((word) => IMPERATIVES.has(word));
  if (!isStop && !(status === 'not-taken' && own.includes('take'))) return status;
  const [next, second] = words
    .slice(Math.max(outerEnd, cue.end))
    .filter(
      (word) =>
        LIMITS.has(word) || word === ';' || !(isFiller(word) || isDirection(word) || ASIDES.has(word)),
    );
  const clause = words.slice(words.lastIndexOf(';', cue.first) + 1, cue.first);
  const isConditional =
    clause.includes('if') || CONDITIONS.has(next) || (next === 'for' && LIMITS.has(second));
  // "Do not take it with milk" is advice on a drug that is taken.
  if (isStop ? isConditional : words[cue.first - 1] === 'do' && (next === 'with' || next === 'if'))
    return 'active';
  return UNTIL.has(next === 'for' ? second : next) ? 'held' : status;
}
