// The differences between a wording and a name that no amount of learning may excuse.
import { isNumber } from '../phrase.ts';
import { REAL_WORDS } from '../spelling.ts';
import { BEFORE_FRAGILE, CHANGERS, FRAGILE, NOT_THE_PROBLEM, OPPOSITES, SITES } from '../word-lists.ts';

const CONTRARY_PREFIXES = ['hyper hypo', 'micro macro', 'brady tachy', 'intra extra', 'pre post'].map(
  (pair) => pair.split(' '),
);
/** Besides those that the rules know. */
const CONTRARY_WORDS = [
  ...OPPOSITES,
  ...['maternal paternal', 'dominant recessive', 'male female'].map((pair) => pair.split(' ')),
];
const DENYING = /^(?:non|anti|pseudo|pre|un|an?)$/;

function areContrary(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return (
    (isNumber(a) && isNumber(b)) ||
    (REAL_WORDS.has(a) && REAL_WORDS.has(b) && a.slice(0, 2) === b.slice(0, 2)) ||
    (longer.endsWith(shorter) && DENYING.test(longer.slice(0, -shorter.length))) ||
    CONTRARY_PREFIXES.some((pair) => pair.every((prefix) => a.startsWith(prefix) || b.startsWith(prefix))) ||
    CONTRARY_WORDS.some((pair) => pair.includes(a) && pair.includes(b))
  );
}

/** Whether two words that look alike, or take each other's place, mean different things. */
export const areConfusable = (a: string, b: string): boolean => a !== b && areContrary(a, b);

/** `omitted` are the wording's words that the name has nothing like, and `added` the name's that the wording lacks. */
export function conflicts(name: string[], omitted: string[], added: string[]): boolean {
  const isFragile = name.some((word) => FRAGILE.has(word));
  const isOtherSite = added.some((word) => SITES.has(word));
  if (added.some((word) => CHANGERS.has(word) || word === 'without')) return true;
  return omitted.some(
    (word) =>
      CHANGERS.has(word) ||
      NOT_THE_PROBLEM.has(word) ||
      (isFragile && (name.length === 1 || BEFORE_FRAGILE.has(word))) ||
      (isOtherSite && SITES.has(word)) ||
      added.some((other) => areContrary(word, other)),
  );
}
