// The words that lead from a test's name to a number, or from one of its numbers to the next.
import { wordSet } from '../../text/word-set.ts';
import { ucumOf } from '../written-units.ts';
import { afterSpace, endOf, matchAt, MONTH, sticky, TIME_UNIT } from './patterns.ts';
import { quantityAt, type Quantity } from './quantities.ts';

export interface Lead {
  quantity: Quantity;
  /** In lower case, with signs. A phrase of time or circumstance is "now", "then" or "aside". */
  words: string[];
  /** From brackets, as in "Weight (kg): 80". */
  unit?: string;
  /** A dash stands straight before the number. It may only part it from its name. */
  isNegative?: 'surely' | 'perhaps';
}

export const VERBS =
  wordSet(`is was are were be been being equals equal equaled equalled measures measured measuring
  remains remained remain remaining stays stayed reads read runs ran running showed shows showing revealed reveals returned
  came found noted recorded documented reported calculated calculates estimated estimates reached reaching peaked averaged
  averages averaging achieved scored registered resulted hovering hovers appears appeared stabilized stabilised settled`);
export const CHANGES =
  wordSet(`increased increases increasing increase decreased decreases decreasing decrease improved
  improves improving rose rise risen rises rising fell fall fallen falls falling dropped drops dropping drop declined
  declining climbed climbing jumped bumped spiked spiking dipped drifted trended trending downtrending uptrending downtrended
  uptrended worsened worsening recovered normalized normalised corrected reduced went gone come up down changed lowered`);
export const RANGING = wordSet(
  'range ranges ranged ranging varies varied varying fluctuating fluctuated anywhere',
);
export const GOALS = wordSet('goal goals target targets aim');
export const QUALITIES =
  wordSet(`normal abnormal elevated raised high low stable unchanged preserved depressed diminished
  prolonged positive negative borderline therapeutic subtherapeutic supratherapeutic good excellent fine okay ok great poor
  acceptable adequate controlled uncontrolled regular irregular afebrile impaired hyperdynamic suppressed undetectable wnl
  better worse higher lower minimal unremarkable reassuring satisfactory steady maintained`);
const OTHERS =
  wordSet(`of at to from between a an the and but which that it its his her their has have had did does also
  still only just again then however about approximately approx around roughly nearly almost near close probably likely
  estimate visually mildly moderately severely markedly slightly significantly critically very quite somewhat fairly
  relatively well bit little back out level levels value values count counts result results reading readings score scores
  measurement rate total as done drawn obtained taken checked performed tested currently now today repeat repeated recheck
  rechecked subsequently later since further gradually steadily slowly eventually initially previously recently last latest
  most recent consistently usually typically generally mostly peak max maximum nadir average mean baseline here all both
  respectively actually otherwise overall apparently reportedly mid upper minus orally oral rectal rectally axillary
  tympanic temporal supine sitting seated standing lying resting fasting random manual manually serum plasma bilaterally
  always brisk reviewed grade preoperatively postoperatively already somewhere`);
const NOW_WORDS = wordSet('now today currently repeat repeated recheck rechecked subsequently latest');
const isLeading = (word: string): boolean =>
  [VERBS, OTHERS, CHANGES, QUALITIES, RANGING, GOALS].some((list) => list.has(word));

const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:19|20)\d\d\b`;
const DATE = String.raw`(?:\d{1,4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{2,4}\b|\d\d?/${YEAR}|
  (?:the )?${DAY}(?: of | |-)${MONTH}\b(?:(?:,? |-)${YEAR})?|
  ${MONTH}\b\.?(?: ${DAY}\b(?![./]\d|%))?(?:,? (?:of )?${YEAR})?)`;
const CLOCK = String.raw`(?:\d\d?:\d\d(?::\d\d)?(?:(?: )?[ap]\.?m\b\.?)?|\d\d?(?: )?[ap]\.?m\b\.?|0\d{3}\b|\d{4} h(?:ou)?rs\b)`;
const COUNT = String.raw`(?:\d+|an?|one|two|three|four|five|six|ten|(?:a )?few|several|a couple of)`;
const OWNER = '(?:(?:the|a|an|his|her|their|my|our|this|that) )?';
const NOW = sticky(String.raw`(?:
  this (?:morning|afternoon|evening|a\.?m|visit|time|admission)|at (?:this (?:time|point|visit)|present)|
  (?:on|at|by|upon|prior to|before) (?:the )?(?:(?:time|day) of )?(?:discharge|recheck|repeat|follow-?up))\b`);
const THEN = sticky(String.raw`(?:
  (?:on|in|from|dated|of|as of|since) ${DATE}|${DATE}|(?:in|from) ${YEAR}|
  ${YEAR}(?=(?: )?(?::|(?:was|showed|normal|negative)\b))|(?:on|dated) \d\d?/\d\d?\b(?![/.]\d)|(?:at )?${CLOCK}|
  (?:from )?(?:about )?${COUNT}(?: |-)${TIME_UNIT} (?:ago|earlier|prior|before)\b|(?:from )?yesterday\b|
  (?:from )?last (?:night|week|month|year|visit|time|check)\b|on (?:mon|tues|wednes|thurs|fri|satur|sun)day(?: (?:morning|afternoon|evening|night))?\b|
  (?:on|at|upon) (?:the )?(?:(?:time|day) of )?(?:admission|arrival|presentation|diagnosis|triage|baseline|birth)\b|
  at (?:that|the) time\b|(?:on|at) ${OWNER}(?:last|previous|prior) (?:visit|check)\b)`);
const SETTING = String.raw`(?:room air|ra|air|rest|stress|exercise|exertion|ambulation|home|night|bedtime|office|clinic|hospital|
  emergency (?:room|department)|er|ed|field|exam(?:ination)?|labs?|echo(?:cardiogra(?:m|phy))?|tte|tee|cath(?:eterization)?|
  ventriculogra(?:m|phy)|gated spect|spect|muga|mri|study|scan|test|procedure|surgery|case|operation|doppler|fick|
  thermodilution|simpson(?:'s)?(?: (?:biplane|method|rule))?|biplane|(?:visual )?estimat(?:e|ion)|fingerstick|pulse oximetry|cuff|
  nasal cannula|oxygen|treatment|therapy|transfusion|fluids|hydration|repletion|dialysis|(?:right|left|both|each) (?:arm|eye)s?)`;
const ASIDE = sticky(String.raw`(?:
  (?:on|at|in|by|with|during|after|before|for|throughout|via|per|following) ${OWNER}
  (?:(?:last|recent|most recent|prior|today's|peak|entire) )?${SETTING}\b|
  (?:at|after|over|within) (?:the (?:last|past|next) )?${COUNT}(?: |-)${TIME_UNIT}\b|${COUNT} ${TIME_UNIT} later\b|
  on \d(?:\.\d)?(?: )?(?:l|liters?|litres?)\b(?:/min)?(?: (?:of )?(?:nc|nasal cannula|oxygen|o2)\b)?|
  within (?:the )?normal (?:limits|range)\b|in the normal range\b|
  (?:not )?(?:at|above|below|within|over) (?:goal|target)(?=(?: )?(?:at\b|[,:(]))|
  (?:[/.]hemoglobin\.total )?(?:in|of) (?:(?:arterial|venous|capillary) )?(?:blood|serum|plasma|urine)(?:(?:,| or) (?:plasma|blood))*\b|
  /100 leukocytes\b|by [a-z][^:\n\d]{2,40}(?=:))`);
/** Any short phrase of time or manner, if a verb shows where it ends: "on Friday night was 187". */
const PHRASE = sticky(
  String.raw`(?:(?:on|at|during|since|after|before|by|in the|over the|prior to)(?: (?!(?:and|or|which|that|who|but|as|if|when|there|it|he|she)\b)[a-z'-]{1,15}){1,4}?(?= (?:is|was|were|are)\b)|
  by (?:[a-z]{2,12} ){0,2}(?:nurse|me|cuff|applanation)\b)`,
);
const NO_ASIDE = /goal|target|normal|predict|specimen|\b(?:room|bath|feet|foot|legs?) (?:is|was)/i;
const BRACKETS = /\(([^()\n]{1,60})\)|\[([^[\]\n]{1,60})\]/y;
const BEFORE_VALUE = sticky(String.raw`(?: )?(?:[:=]|(?:is|was|of) )?(?: )?[<>]?\d`);
const ARROW = /-{1,3}>|=>|[→⟶➔⇒]/y;
const SIGN = /[:=,;(@*↑↓]|[-–—−]{1,2}|\.{2,}/y;
const WORD = /[a-z]{1,20}(?![a-z\d/])/iy;
const LIST_NUMBER = /(\d\d?)[.)]\s+\p{L}/uy;
const MOST_WORDS = 14;
const PAST_A_NAME = 12;

/** A wrapped line can start with "80. Respirations" too, so the number before it must start an earlier line. */
function isListNumber(text: string, at: number): boolean {
  const number = Number(matchAt(LIST_NUMBER, text, at)?.[1]);
  if (!number || !/\n\s*$/.test(text.slice(Math.max(0, at - 10), at))) return false;
  const above = text.slice(Math.max(0, at - 1000), at);
  return number === 1 || new RegExp(`(?:^|\\s)${number - 1}[.)]\\s`).test(above);
}

function leadingWordOf(words: string[]): 'between' | 'from' | undefined {
  if (CHANGES.has(words.at(-1) ?? '')) return 'from';
  const last = words.findLast((word) => ['between', 'from', 'to'].includes(word));
  if (last === 'to') return undefined;
  return last && words.some((word) => RANGING.has(word))
    ? 'between'
    : (last as 'between' | 'from' | undefined);
}

/** Undefined if any other word comes first, or the number does not start before `limit`. */
export function leadAt(text: string, from: number, limit: number, before: string[] = []): Lead | undefined {
  const words = [...before];
  let unit: string | undefined;
  let at = afterSpace(text, from);
  const pass = (pattern: RegExp, word: string): boolean => {
    const end = endOf(pattern, text, at);
    if (end === undefined) return false;
    words.push(word);
    // A name inside brackets or a phrase, as in "saturation by pulse oximetry", is no next test.
    if (at < limit && limit < end) limit = end + PAST_A_NAME;
    at = end;
    return true;
  };
  for (; at < limit && words.length <= MOST_WORDS; at = afterSpace(text, at)) {
    // Only one line break is passed at a time, so this is a blank line.
    if (text[at] === '\n' || isListNumber(text, at)) return undefined;
    if (pass(ARROW, '→') || pass(NOW, 'now') || pass(THEN, 'then') || pass(ASIDE, 'aside')) continue;
    const quantity = quantityAt(text, at, leadingWordOf(words));
    if (quantity) {
      const sign = /(?:(?:[\s:=(][-−–]|minus\s)|(-|negative\s))$/i.exec(text.slice(Math.max(0, at - 9), at));
      return { quantity, words, unit, isNegative: sign ? (sign[1] ? 'perhaps' : 'surely') : undefined };
    }
    const brackets = matchAt(BRACKETS, text, at);
    const inside = brackets?.[1] ?? brackets?.[2] ?? '';
    const named = brackets ? ucumOf(inside) : undefined;
    if (brackets && (named || !/\d/.test(inside) || matchAt(BEFORE_VALUE, text, at + brackets[0].length))) {
      unit = inside.length > 1 || inside === '%' ? (named ?? unit) : unit;
      pass(BRACKETS, /goal|target|predicted|ref/i.test(inside) && !/\d/.test(inside) ? 'goal' : 'aside');
      continue;
    }
    const word = matchAt(WORD, text, at)?.[0].toLowerCase();
    if (
      word === 'in' &&
      pass(/in\s+(?=the\s+(?:(?:low|mid|high|upper|range)\b|\d+(?:['’′]?s| (?:to \d+ )?range)\b))/iy, 'at')
    )
      continue;
    if (word && words.length < 3 && !NO_ASIDE.test(text.substr(at, 45)) && pass(PHRASE, 'aside')) continue;
    if (word ? !isLeading(word) : !matchAt(SIGN, text, at)) return undefined;
    pass(word ? WORD : SIGN, word ? (NOW_WORDS.has(word) ? 'now' : word) : text[at]);
  }
  return undefined;
}

/** The words of the date or time that follows a number. */
export const momentAfter = (text: string, end: number): string =>
  matchAt(THEN, text, afterSpace(text, end))?.[0] ?? '';

/** The phrase of time that follows a number, if any. */
export function timeAfter(text: string, end: number): 'now' | 'then' | undefined {
  const at = afterSpace(text, end);
  if (matchAt(NOW, text, at) || matchAt(/(?:today|now|currently)\b/iy, text, at)) return 'now';
  return matchAt(THEN, text, at) || matchAt(/(?:previously|before|initially)\b/iy, text, at)
    ? 'then'
    : undefined;
}
