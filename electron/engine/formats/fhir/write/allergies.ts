// A note's allergens, and the reactions that it ties to each.
import { spanText, type Span } from '../../../text/document.ts';

/** They negate themselves, so they are no problem whatever a site's rules make of them. */
const NO_ALLERGY =
  /^(?:nk[dfm]?a|n\.k\.(?:d\.)?a\.?|(?:no\s+)?known\s.*allerg(?:y|ies)|no\s.*allerg(?:y|ies))$/is;
const NAMED_ALLERGY = /^(?:(.*?\S)\s+allerg(?:y|ies)|allerg(?:y|ies|ic)\s+to\s+(.+))$/is;
/** With these it is a diagnosis, or names no allergen. */
const NO_ALLERGEN =
  /^(?:(?:seasonal|environmental|nasal|perennial|chronic|mild|severe|bad|multiple|other|any|known|new|drugs?|medications?|medicines?|medical|foods?|and|or)\b[\s/,]*)+$/i;

const ENDS_STATEMENT = /[.;!?](?:\s|$)|[\r\n]/;
const WRAP = /(?<=[\p{Ll},(]) ?\r?\n(?=\p{Ll})/gu;
/** Between an allergen and its first reaction. */
const LEADS_TO_REACTION =
  /^\s*(?:[(:[|\t–—=>-]|,?\s*(?:(?:which|that|it|this|both|all|and)\s+)*(?:caus|gives?|gave|giving|produc|provok|result|le[ad]+s?\s+to|ma[dk]es?|reaction|with\b|manifest|(?:s?he\s+)?(?:gets|got|develop|had)))/i;
/** Between a reaction and its allergen. */
const LEADS_TO_ALLERGEN = /^\s*(?:with|from|to|on|after|due\s+to|caused\s+by)(?:\s+taking)?\s*$/i;
const JOINS = /^(?:[\s,/&]|\b(?:and|or|an?|some)\b)*$/i;
const LONGEST_GAP = 80;

export const isNoAllergy = (words: string): boolean => NO_ALLERGY.test(words);

/** The "penicillin" of the problem "penicillin allergy". */
export function allergenNamedIn(words: string): string | undefined {
  const [, before, after] = NAMED_ALLERGY.exec(words) ?? [];
  const allergen: string | undefined = before ?? after;
  return allergen && !NO_ALLERGEN.test(allergen) && !isNoAllergy(words) ? allergen : undefined;
}

/**
 * `allergens` and `problems` are in order. A reaction goes with the one allergen beside it: after a list such as
 * "sulfa and codeine (nausea)", the note does not say that it holds for the others.
 */
export function reactionsOf(text: string, allergens: Span[], problems: Span[]): Map<Span, Span[]> {
  const reactions = new Map<Span, Span[]>();
  if (allergens.length === 0) return reactions;
  const isAllergen = new Set(allergens);
  const all = [...new Set([...allergens, ...problems])].sort((a, b) => a.start - b.start);
  const taken = new Set<Span>();

  function fits(earlier: Span, later: Span, pattern: RegExp): boolean {
    if (later.start < earlier.end || later.start - earlier.end > LONGEST_GAP) return false;
    const gap = text
      .slice(earlier.end - 1, later.start + 1)
      .replace(WRAP, ' ')
      .slice(1, -1);
    return !ENDS_STATEMENT.test(gap) && pattern.test(gap);
  }

  function gather(at: number, step: 1 | -1, lead: RegExp): void {
    const own = reactions.getOrInsert(all[at], []);
    for (
      let next = at + step;
      all[next] && !isAllergen.has(all[next]) && !taken.has(all[next]);
      next += step
    ) {
      const [earlier, later] = step === 1 ? [all[next - 1], all[next]] : [all[next], all[next + 1]];
      if (!fits(earlier, later, next === at + step ? lead : JOINS)) return;
      // "Penicillin (hives), asthma" has closed its bracket, and so does not fit.
      if (all[next].assertion === 'absent' || /^allerg(?:y|ies|ic)$/i.test(spanText(text, all[next]))) return;
      taken.add(all[next]);
      if (step === 1) own.push(all[next]);
      else own.unshift(all[next]);
    }
  }

  const places = all.flatMap((span, at) => (isAllergen.has(span) ? at : []));
  for (const at of places) gather(at, -1, LEADS_TO_ALLERGEN);
  for (const at of places) gather(at, 1, LEADS_TO_REACTION);
  return reactions;
}
