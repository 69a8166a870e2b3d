// Words that the classifier takes as alike, so that what it learns of one holds for the rest.
import { isDirection, isWord } from './words.ts';

/** Classes that say what is done, whether it is, and when. */
const INFORMATIVE: Record<string, string> = {
  will: 'will ll shall going',
  may: 'may might could can would possibly possible potential potentially perhaps eventually',
  should: 'should must need needs needing',
  if: 'if unless whether once pending',
  not: "not never 't cannot unable nor neither",
  no: 'no without nil denies denied deny none',
  was: 'was were had did',
  is: 'is are has have does',
  plan: `plan plans planned planning schedule scheduled scheduling arrange arranged book booked due await awaiting await
    upcoming anticipate anticipated refer referred referral referring set`,
  advise: `recommend recommends recommended recommending recommendation recommendations advise advised suggest suggested
    encourage encouraged instructed counseled told asked urged`,
  weigh: `consider considered considering consideration discuss discussed discussing discussion offer offered option options
    alternative alternatives risk risks benefit benefits explained candidate talked possibility`,
  wish: `wish wishes wished want wants wanted like desire desires desired agree agrees agreed agreeable elect elected elects
    opted interested request requests requested requesting consent consented proceed decided prefers willing`,
  order: 'order obtain check recheck repeat get send draw perform do undergo monitor follow',
  ordered: 'ordered ordering sent',
  start: 'start begin initiate add try prescribe give place put provide administer',
  starting: 'starting beginning initiating adding trying prescribing trial',
  started:
    'started began begun initiated added prescribed commenced placed switched changed restarted resumed',
  take: 'take use apply wear resume restart',
  keep: `continue continues continued continuing remain remains maintain maintained increase increased decrease decreased
    reduce reduced refill refilled renew compliant`,
  taking: 'taking takes using uses receiving receives wearing wears undergoing tolerating',
  took: 'took taken used received treated given gave required',
  tried: 'tried failed attempted trialed trialled',
  done: `underwent undergone performed done obtained drawn administered inserted applied injected introduced passed
    closed secured tolerated induced`,
  showed: `showed shows show showing shown revealed reveals reveal revealing demonstrated demonstrates confirmed found noted
    reviewed normal negative positive unremarkable elevated stable`,
  stop: `stop stopped stopping discontinue discontinued discontinuing discontinuation quit off weaned wean tapered ceased
    removed withdrawn completed finished`,
  hold: 'hold held holding withhold withheld paused suspended',
  refuse: `refuse refuses refused refusing decline declines declined avoid avoids avoided avoiding defer deferred
    contraindicated reluctant noncompliant missed forgot forgets forgetting ran cancelled canceled`,
  allergy: 'allergic allergy allergies intolerant intolerance reaction reactions anaphylaxis hives',
  causes: 'caused causes causing makes made',
  helps:
    'help helps helped helping helpful relief relieved improvement improved effective ineffective worked',
  history: 'history hx pmh pmhx psh known',
  former: 'previous previously prior past former formerly remote ever originally childhood child age',
  ago: 'ago earlier',
  years: 'year years yrs decades',
  post: 'post status following after since',
  died: 'died deceased',
  diagnosed: 'diagnosed hospitalized suffered sustained',
  now: 'now currently current today presently still ongoing',
  recent: 'recent recently yesterday new acute worsening',
  soon: 'tomorrow next future soon later',
  presents: 'presents presented presenting admitted comes complains complaining complaints here seen',
};

const OTHERS: Record<string, string> = {
  days: 'hour hours day days week weeks',
  months: 'month months',
  month: 'january february march april june july august september october november december',
  person: 'he she they patient pt',
  clinician: 'i we',
  kin: 'mother father sister brother aunt uncle grandmother grandfather parents family son daughter',
  turn: 'but however although though',
};

export const CLASSES = new Map(
  Object.entries({ ...OTHERS, ...INFORMATIVE }).flatMap(([name, words]) =>
    words.split(/\s+/).map((word) => [word, name] as const),
  ),
);

const DATE = /^(?:19|20)\d\d$|^\d\d?\/(?:\d\d?\/\d\d|\d\d)\d\d$/;
const PAST = new Set(['history', 'former', 'ago', 'years', 'died', 'diagnosed', 'kin']);

export const hintsAtPast = (word: string): boolean =>
  PAST.has(CLASSES.get(word) ?? '') || (word[0] <= '9' && DATE.test(word));

/** A short word that is in no class is a class of its own. */
export function classOf(word: string): string {
  const listed = CLASSES.get(word);
  if (listed) return listed;
  if (DATE.test(word)) return 'dated';
  if (/^\d/.test(word)) return 'number';
  if (isDirection(word)) return 'direction';
  if (word.length <= 4 || !isWord(word)) return word;
  return word.endsWith('ed') ? '-ed' : word.endsWith('ing') ? '-ing' : 'word';
}

export const isInformative = (wordClass: string): boolean =>
  wordClass === 'dated' || Object.hasOwn(INFORMATIVE, wordClass);
