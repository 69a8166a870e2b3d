// The scope of a relative's mention.
import { FEMALE_KIN, KIN, MALE_KIN, POSSESSIVES, PREPOSITIONS, SUBJECTS, VERBS } from '../english.ts';
import { wordSet } from '../../../text/word-set.ts';
import type { ScopePath } from './scope-path.ts';

/** Words that follow a relative who has an illness, unlike one who reports it or drives the patient in. */
const OF_A_RELATIVE =
  wordSet(`has had have having is was are were with w who whose died dies dying passed deceased dead expired
  alive living suffers suffered suffering suffer developed diagnosed dx underwent takes took uses received needed needs required gets got tested
  positive and or age aged at in of from s h hx history carries sustained contracted caught survived committed did does known
  being cannot lost came went shows ill sick unwell`);
const ADVERBS = wordSet(
  'currently recently also both all each too now still apparently reportedly probably possibly likely later',
);
const ASIDES = wordSet('although though when');

function isOnlyBystander({ words, cue, places, context }: ScopePath): boolean {
  const kin = words[cue.end - 1];
  if (!KIN.has(kin) && !KIN.has(kin.slice(0, -1)) && kin !== 'family') return false;
  const at = ADVERBS.has(words[cue.end]) ? cue.end + 1 : cue.end;
  const isVerb =
    /^\p{L}+$/u.test(words[at]) &&
    !context.entityAt[at] &&
    (places.length > 1 || /(?:s|ed)$/.test(words[at]));
  return isVerb && !OF_A_RELATIVE.has(words[at]) && !KIN.has(words[at]);
}

/** In "his mother is 80 and she has gout", she cannot be the patient. */
function pronounOfRelative({ words, cue }: ScopePath): string {
  const owner = words[cue.first - 1];
  const kin = words[cue.end - 1];
  if (owner === 'his' && FEMALE_KIN.has(kin)) return 'she';
  return owner === 'her' && MALE_KIN.has(kin) ? 'he' : 'they';
}

export function relativeReaches(path: ScopePath): boolean {
  if (isOnlyBystander(path)) return false;
  const { words, entity } = path;
  const own = pronounOfRelative(path);
  const isPatient = (word: string, at: number): boolean =>
    (SUBJECTS.has(word) && word !== own && words[at + 1] !== "'s") ||
    word === 'him' ||
    (word === 'her' && VERBS.has(words[at - 1])) ||
    (POSSESSIVES.has(word) && word !== "'s" && at === entity.first - 1 && !PREPOSITIONS.has(words[at - 1]));
  return !path.some((word, at) => isPatient(word, at) && !ASIDES.has(words[at - 1]));
}
