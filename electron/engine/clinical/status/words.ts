// Words that may stand between a cue and its entity without ending the cue's scope.

import { wordSet } from '../../text/word-set.ts';

const LIST_MARKS = wordSet(', and or nor / & + plus as including like versus vs (');
const FILLERS =
  wordSet(`a an the his her their your my its this these those that any all both some other another also
  well such further current home own 's`);
const DIRECTIONS =
  wordSet(`mg mcg g gm ml cc meq unit units iu % tab tabs tablet tablets cap caps capsule capsules puff puffs
  drop drops dose doses patch solution suspension injection inhaler cream ec er xl xr sr dr hcl oral orally po p.o. iv i.v. im sc
  sq subq mouth daily nightly weekly once twice times day bid b.i.d. tid t.i.d. qid q.i.d. qd q.d. qhs qam od bd tds qds
  nocte mane prn p.r.n. q h x hr every hours bedtime morning`);

export const isWord = (word: string): boolean =>
  (word[0] >= 'a' && word[0] <= 'z') || /[\p{L}\d]/u.test(word);
export const isListMark = (word: string): boolean => LIST_MARKS.has(word);
export const isFiller = (word: string): boolean => FILLERS.has(word) || !isWord(word);
/** A part of a dose, a form, a route or a schedule. */
export const isDirection = (word: string): boolean => DIRECTIONS.has(word) || /^(?:\.?|q\.?)\d/.test(word);
