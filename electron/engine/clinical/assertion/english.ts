// Word lists that help to tell a new clause from the next item of a list.

import { wordSet } from '../../text/word-set.ts';

/** After one of these the count of words starts again, so that a cue reaches along a list. */
export const LIST_MARKS = wordSet(', or and nor / &');

export const AUXILIARIES = wordSet('is was are were has had does did will would can could should may might');

/** Verbs that make a clause. Those that also serve as adjectives, such as "noted", are left out. */
export const VERBS = AUXILIARIES.union(
  wordSet(`shows showed show reveals revealed reveal demonstrates demonstrated confirms confirmed grew suggests suggested indicates
    indicated remains remained remain persists persisted persist continues continued continue appears appeared seems seemed looks
    feels felt states stated says said reports notes describes endorses endorsed admits complains complained presents presented
    developed develops became becomes underwent received receives takes took uses needs requires required started began came raises caused
    went got gets measures improves worsens worsened radiates hurts suffers suffered sustained wants desires believes thinks`),
);

export const SUBJECTS = wordSet('he she they we i patient pt');

export const POSSESSIVES = wordSet("his her their your my 's");

/** What follows one of these is taken to exist: "no change in the effusion". */
export const DEFINITE = POSSESSIVES.union(wordSet('the this these'));

/** Words of degree or course, with which nobody denies a finding: "no wheeze, mild crackles". */
export const AFFIRMING =
  wordSet(`mild mildly moderate moderately slight slightly minimal minimally trace some small tiny few
  occasional scattered positive stable unchanged improving improved good normal soft only very still ongoing persistent residual
  possible possibly probable probably likely`);

export const PREPOSITIONS =
  wordSet(`of for in on at to by with from after before during since following until over under within
  without off per via despite prior upon into throughout`);

export const FEMALE_KIN = wordSet(
  'mother mom mum sister daughter aunt niece grandmother grandma granddaughter wife girlfriend stepmother fiancee mgm pgm',
);
export const MALE_KIN = wordSet(
  'father dad brother son uncle nephew grandfather grandpa grandson husband boyfriend stepfather stepson fiance mgf pgf',
);
export const KIN = FEMALE_KIN.union(MALE_KIN).union(
  wordSet(`sibling cousin grandparent parent spouse partner twin relative roommate housemate flatmate friend coworker co-worker
    colleague classmate neighbor neighbour donor grandchild teammate workmate schoolmate cellmate nanny babysitter carer caregiver`),
);

export const isWord = (word: string): boolean => word.length > 1 || /[\p{L}\d]/u.test(word);
